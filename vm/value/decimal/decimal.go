// Package decimal is the arithmetic of 精确小数: the General Decimal Arithmetic
// specification with 28 digits and rounding half to even, as Python's decimal
// module has it by default, for finite numbers only.
//
// It stands in for cockroachdb/apd, whose package initialisation takes a
// millisecond from every program, a fifth of the whole start-up.
package decimal

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"
)

const (
	// Precision is the number of significant digits in the result of an operation.
	Precision = 28
	// MaxExponent bounds the place of a result's first digit, on both sides of the point.
	MaxExponent = 100_000
)

// A Number is a coefficient times a power of ten. It remembers trailing zeros
// and the sign of zero, and never changes.
type Number struct {
	negative    bool
	exponent    int
	coefficient *big.Int // not negative
}

// FromInt returns n exactly.
func FromInt(n *big.Int) Number { return Number{n.Sign() < 0, 0, new(big.Int).Abs(n)} }

// Parse reads ASCII digits with an optional sign, point and exponent, exactly.
func Parse(s string) (x Number, ok bool) {
	if at := strings.IndexAny(s, "eE"); at >= 0 {
		exponent, err := strconv.ParseInt(s[at+1:], 10, 32)
		if err != nil {
			return x, false
		}
		s, x.exponent = s[:at], int(exponent)
	}
	if s, x.negative = strings.CutPrefix(s, "-"); !x.negative {
		s = strings.TrimPrefix(s, "+")
	}
	whole, fraction, _ := strings.Cut(s, ".")
	digits := whole + fraction
	if len(digits) > MaxExponent || strings.ContainsAny(digits, "+-") {
		return x, false
	}
	x.exponent -= len(fraction)
	x.coefficient, ok = new(big.Int).SetString(digits, 10)
	return x, ok && x.inRange()
}

// Negative reports whether x has a minus sign, which a zero can have too.
func (x Number) Negative() bool { return x.negative }

// IsZero reports whether x is zero.
func (x Number) IsZero() bool { return x.coefficient.Sign() == 0 }

// Abs returns x without its sign, not rounded.
func (x Number) Abs() Number { return Number{false, x.exponent, x.coefficient} }

// Shift returns x times ten to the power of places.
func (x Number) Shift(places int) Number {
	return Number{x.negative, x.exponent + places, x.coefficient}
}

// Digits returns the number of digits in the coefficient.
func (x Number) Digits() int {
	if x.coefficient.IsUint64() {
		digits := 1
		for n := x.coefficient.Uint64(); n >= 10; n /= 10 {
			digits++
		}
		return digits
	}
	const digitsPerBit = math.Ln2 / math.Ln10
	bits := float64(x.coefficient.BitLen())
	digits := int((bits-1)*digitsPerBit) + 1
	if digits <= int(bits*digitsPerBit) && x.coefficient.Cmp(powerOfTen(digits)) >= 0 {
		digits++
	}
	return digits
}

// place returns the exponent of the first digit.
func (x Number) place() int { return x.exponent + x.Digits() - 1 }

func (x Number) inRange() bool {
	place := x.place()
	return -MaxExponent <= place && place <= MaxExponent
}

func powerOfTen(n int) *big.Int {
	const largestIn64Bits = 19
	if n <= largestIn64Bits {
		return new(big.Int).SetUint64(uint64(math.Pow10(n)))
	}
	power := powerOfTen(n / 2)
	if power = new(big.Int).Mul(power, power); n%2 == 1 {
		power.Mul(power, big.NewInt(10))
	}
	return power
}

// scaled returns the coefficient that x has with an exponent no higher than its own.
func (x Number) scaled(exponent int) *big.Int {
	if exponent == x.exponent {
		return x.coefficient
	}
	scale := powerOfTen(x.exponent - exponent)
	return scale.Mul(scale, x.coefficient)
}

// A Rounding says where a number goes that lies between two others.
type Rounding uint8

// The roundings.
const (
	HalfEven Rounding = iota
	HalfAwayFromZero
	TowardZero
)

// Rescale returns x with its last digit at the place given, padded or rounded.
func (x Number) Rescale(exponent int, rounding Rounding) Number {
	if exponent <= x.exponent {
		return Number{x.negative, exponent, x.scaled(exponent)}
	}
	unit := powerOfTen(exponent - x.exponent)
	kept, dropped := new(big.Int).QuoRem(x.coefficient, unit, new(big.Int))
	half := dropped.Lsh(dropped, 1).Cmp(unit)
	if rounding != TowardZero && (half > 0 || half == 0 && (rounding == HalfAwayFromZero || kept.Bit(0) == 1)) {
		kept.Add(kept, big.NewInt(1))
	}
	return Number{x.negative, exponent, kept}
}

// Round returns x with at most that many significant digits.
func (x Number) Round(digits int) Number {
	// Rounding 9.99… up adds a digit, a zero, which a second round drops.
	for extra := x.Digits() - digits; extra > 0; extra = x.Digits() - digits {
		x = x.Rescale(x.exponent+extra, HalfEven)
	}
	return x
}

// Int returns the integer part of x.
func (x Number) Int() *big.Int {
	n := x.Rescale(0, TowardZero).coefficient
	if x.negative {
		return new(big.Int).Neg(n)
	}
	return n
}

// Float returns the nearest float, which may be infinite.
func (x Number) Float() float64 {
	f, _ := strconv.ParseFloat(x.Scientific(), 64)
	return f
}

func (x Number) sign() int {
	if x.negative {
		return -x.coefficient.Sign()
	}
	return x.coefficient.Sign()
}

// Compare returns -1, 0 or 1 as x is less than, equal to or more than y.
func Compare(x, y Number) int {
	if x.sign() != y.sign() || x.IsZero() {
		return cmp.Compare(x.sign(), y.sign())
	}
	if order := cmp.Compare(x.place(), y.place()); order != 0 {
		return order * x.sign()
	}
	exponent := min(x.exponent, y.exponent)
	return x.scaled(exponent).Cmp(y.scaled(exponent)) * x.sign()
}

// String returns the display form: positional, unless that would need zeros
// that x does not have, or more than five after the point.
func (x Number) String() string {
	if x.exponent <= 0 && x.place() >= -6 {
		return x.Positional()
	}
	return x.Scientific()
}

// Positional returns x in the form 1234.50.
func (x Number) Positional() string {
	places := max(-x.exponent, 0)
	digits := x.scaled(-places).String()
	digits = strings.Repeat("0", max(places+1-len(digits), 0)) + digits
	return x.withPoint(digits, len(digits)-places)
}

// Scientific returns x in the form 1.23450E+3.
func (x Number) Scientific() string {
	mark := "E+"
	if x.place() < 0 {
		mark = "E"
	}
	return x.withPoint(x.coefficient.String(), 1) + mark + strconv.Itoa(x.place())
}

func (x Number) withPoint(digits string, at int) string {
	if at < len(digits) {
		digits = digits[:at] + "." + digits[at:]
	}
	if x.negative {
		return "-" + digits
	}
	return digits
}
