package value

import (
	"math/big"
	"strings"
	"unsafe"

	"github.com/cockroachdb/apd/v3"
)

// DecimalDigits is the number of significant digits in a computed 精确小数.
const DecimalDigits = 28

type decimal struct {
	header
	d apd.Decimal
}

// Decimal returns a copy of d, which must be finite, as a 精确小数.
func Decimal(d *apd.Decimal) Value {
	object := &decimal{header: header{kind: KindDecimal}}
	object.d.Set(d)
	return Value{p: unsafe.Pointer(object)}
}

// Decimal returns the content of a 精确小数. The caller must not change it.
func (v Value) Decimal() *apd.Decimal { return &(*decimal)(v.p).d }

// DecimalContext returns the rules of 精确小数 arithmetic.
func DecimalContext() *apd.Context {
	return &apd.Context{
		Precision: DecimalDigits, Rounding: apd.RoundHalfEven,
		MaxExponent: apd.MaxExponent, MinExponent: apd.MinExponent, Traps: apd.DefaultTraps,
	}
}

// ToDecimal converts v as the built-in 精确 does.
func ToDecimal(v Value) (Value, error) {
	var d apd.Decimal
	switch v.Kind() {
	case KindDecimal:
		return v, nil
	case KindInt:
		return Decimal(d.SetInt64(v.Int())), nil
	case KindBigInt:
		d.Coeff.SetMathBigInt(new(big.Int).Abs(v.BigInt()))
		d.Negative = v.BigInt().Sign() < 0
		return Decimal(&d), nil
	case KindBool:
		return Value{}, TypeErrorf("布尔值「%s」不能当精确小数", boolText(v))
	case KindFloat:
		if _, _, err := d.SetString(FormatFloat(v.Float())); err != nil || d.Form != apd.Finite {
			return Value{}, TypeErrorf("「%s」不能变成精确小数（不是有限数）", FormatFloat(v.Float()))
		}
		return Decimal(&d), nil
	case KindText:
		if s := plainNumber(v.Str()); len(s) <= apd.MaxExponent && isNumeral(s) {
			if _, _, err := d.SetString(s); err == nil {
				return Decimal(&d), nil
			}
		}
		return Value{}, TypeErrorf("不能把「%s」当作精确小数", v.Str())
	}
	return Value{}, TypeErrorf("不能把「%s」转成精确小数", v.TypeName())
}

func decimalArithmetic(op operator, a, b Value) (_ Value, err error) {
	if a, err = ToDecimal(a); err != nil {
		return Value{}, err
	}
	if b, err = ToDecimal(b); err != nil {
		return Value{}, err
	}
	x, y, c := a.Decimal(), b.Decimal(), DecimalContext()
	if op >= opDiv && op <= opMod && y.IsZero() || op == opPow && x.IsZero() && y.Sign() < 0 {
		return Value{}, zeroDivisionError()
	}
	var z apd.Decimal
	var condition apd.Condition
	switch op {
	case opAdd:
		condition, err = c.Add(&z, x, y)
	case opSub:
		condition, err = c.Sub(&z, x, y)
	case opMul:
		condition, err = c.Mul(&z, x, y)
	case opDiv:
		condition, err = decimalQuotient(&z, x, y)
	case opFloorDiv:
		condition, err = c.QuoInteger(&z, x, y)
	case opMod:
		condition, err = c.Rem(&z, x, y)
	case opPow:
		condition, err = decimalPower(&z, x, y)
	}
	if condition.InvalidOperation() {
		return Value{}, ValueErrorf("精确小数的「%s」运算对这两个数没有定义", op)
	}
	return decimalResult(&z, err)
}

func decimalResult(z *apd.Decimal, err error) (Value, error) {
	if err != nil || z.Form != apd.Finite {
		return Value{}, ValueErrorf("结果超出了精确小数能表示的范围")
	}
	return Decimal(z), nil
}

func negateDecimal(v Value) (Value, error) {
	var z apd.Decimal
	_, err := DecimalContext().Neg(&z, v.Decimal())
	return decimalResult(&z, err)
}

// decimalQuotient drops the zeros with which apd pads an exact quotient, down
// to the exponent that the operands suggest.
func decimalQuotient(z, x, y *apd.Decimal) (apd.Condition, error) {
	condition, err := DecimalContext().Quo(z, x, y)
	if err != nil {
		return condition, err
	}
	if condition.Inexact() {
		// Rounding 9.99… up leaves apd with a digit too many.
		return DecimalContext().Round(z, z)
	}
	ideal, padded := x.Exponent-y.Exponent, z.Exponent
	if z.IsZero() {
		z.Exponent = ideal
		return condition, nil
	}
	if z.Reduce(z); z.Exponent > ideal {
		return DecimalContext().Quantize(z, z, max(ideal, padded))
	}
	return condition, nil
}

// decimalPower works out a modest whole power exactly and rounds it once.
func decimalPower(z, x, y *apd.Decimal) (apd.Condition, error) {
	const maxExactDigits = 20_000
	if x.IsZero() && y.IsZero() {
		return apd.InvalidOperation, nil
	}
	n, err := y.Int64()
	size := max(x.NumDigits(), int64(x.Exponent), int64(-x.Exponent))
	if limit := maxExactDigits / size; err != nil || n > limit || n < -limit || x.IsZero() {
		return DecimalContext().Pow(z, x, y)
	}
	count := max(n, -n)
	power := apd.Decimal{Negative: x.Negative && count%2 == 1, Exponent: x.Exponent * int32(count)}
	power.Coeff.Exp(&x.Coeff, apd.NewBigInt(count), nil)
	if n < 0 {
		return decimalQuotient(z, apd.New(1, 0), &power)
	}
	return DecimalContext().Round(z, &power)
}

// truncateDecimal returns the integer part of d.
func truncateDecimal(d *apd.Decimal) Value {
	whole, _, _ := strings.Cut(d.Text('f'), ".")
	n, _ := parseInt(whole)
	return n
}

func appendDecimal(dst []byte, d *apd.Decimal) []byte {
	if d.Exponent <= 0 && d.NumDigits()+int64(d.Exponent) > -6 {
		return d.Append(dst, 'f')
	}
	return d.Append(dst, 'E')
}
