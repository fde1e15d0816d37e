package value

import (
	"math"
	"math/big"
	"math/bits"
)

// maxIntBits bounds the result of a product, power or shift, at about six
// million digits. One multiplication cannot be interrupted, and takes about a
// second at this size.
const maxIntBits = 20_000_000

// maxExactInt is the end of the run of integers that a float64 holds exactly.
const maxExactInt = 1 << 53

// ReserveInt is [Runtime.Reserve] for an integer of that many bits.
func (rt *Runtime) ReserveInt(bitCount float64) error {
	if bitCount > maxIntBits {
		return ValueErrorf("数字太大，超出可表示范围（整数最多 %d 个二进制位）", maxIntBits)
	}
	return rt.Reserve(int64(bitCount)/8, 1)
}

// smallArithmetic returns an unset value if 64 bits do not suffice. A divisor is not 0.
func smallArithmetic(op operator, x, y int64) Value {
	switch op {
	case opAdd:
		if sum := x + y; (sum > x) == (y > 0) {
			return Int(sum)
		}
	case opSub:
		if difference := x - y; (difference < x) == (y > 0) {
			return Int(difference)
		}
	case opMul:
		if product, ok := multiply(x, y); ok {
			return Int(product)
		}
	case opDiv:
		if -maxExactInt <= min(x, y) && max(x, y) <= maxExactInt {
			return Float(float64(x) / float64(y))
		}
	case opFloorDiv:
		if x%y != 0 && (x < 0) != (y < 0) {
			return Int(x/y - 1)
		} else if x != math.MinInt64 {
			return Int(x / y)
		}
	case opMod:
		remainder := x % y
		if remainder != 0 && (remainder < 0) != (y < 0) {
			remainder += y
		}
		return Int(remainder)
	case opPow:
		return smallPower(x, y)
	}
	return Value{}
}

func multiply(x, y int64) (product int64, ok bool) {
	high, low := bits.Mul64(uint64(x), uint64(y))
	return int64(low), int64(high)-(x>>63)&y-(y>>63)&x == int64(low)>>63
}

func smallPower(base, exponent int64) Value {
	power, ok := int64(1), exponent >= 0
	for ; ok && exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			power, ok = multiply(power, base)
		}
		if ok && exponent > 1 {
			base, ok = multiply(base, base)
		}
	}
	if !ok {
		return Value{}
	}
	return Int(power)
}

// bigArithmetic takes any two integers. A divisor is not 0.
func (rt *Runtime) bigArithmetic(op operator, a, b Value) (Value, error) {
	switch op {
	case opAdd, opSub:
		return rt.addIntegers(nil, a, b, op == opSub), nil
	case opMul:
		return rt.multiplyIntegers(nil, a, b)
	case opFloorDiv, opMod:
		return rt.divideIntegers(a, b, op == opMod), nil
	case opDiv:
		return bigQuotient(a.BigInt(), b.BigInt())
	}
	return rt.bigPower(a, b)
}

// oneIsBig reports whether a and b are integers, not both of 64 bits.
func oneIsBig(a, b Value) bool {
	return a.Is(KindBigInt) && (b.IsInt() || b.Is(KindBigInt)) || a.IsInt() && b.Is(KindBigInt)
}

func (rt *Runtime) bigPower(a, b Value) (Value, error) {
	x, y := a.BigInt(), b.BigInt()
	if y.Sign() < 0 {
		return floatArithmetic(opPow, a, b)
	}
	if x.CmpAbs(big.NewInt(1)) > 0 {
		exponent, _ := y.Float64()
		if err := rt.ReserveInt(log2(x) * exponent); err != nil {
			return Value{}, err
		}
	}
	return BigInt(new(big.Int).Exp(x, y, nil)), nil
}

// log2 returns the logarithm of the magnitude of x, which is not 0.
func log2(x *big.Int) float64 {
	if x.IsInt64() {
		return math.Log2(math.Abs(float64(x.Int64())))
	}
	return float64(x.BitLen())
}

// bigQuotient returns x / y, correctly rounded.
func bigQuotient(x, y *big.Int) (Value, error) {
	const floatBits = 53
	var dividend, divisor, quotient big.Float
	f, _ := quotient.SetPrec(floatBits).Quo(dividend.SetInt(x), divisor.SetInt(y)).Float64()
	if !isFinite(f) {
		return Value{}, overflowError()
	}
	return Float(f), nil
}
