package value

import (
	"unsafe"

	"jishi/vm/value/decimal"
)

type decimalObject struct {
	header
	number decimal.Number
}

// Decimal returns x as a 精确小数.
func Decimal(x decimal.Number) Value {
	return Value{p: unsafe.Pointer(&decimalObject{header{kind: KindDecimal}, x})}
}

// Decimal returns the content of a 精确小数.
func (v Value) Decimal() decimal.Number { return (*decimalObject)(v.p).number }

// ToDecimal converts v as the built-in 精确 does.
func ToDecimal(v Value) (x decimal.Number, err error) {
	ok := false
	switch v.Kind() {
	case KindDecimal:
		return v.Decimal(), nil
	case KindInt, KindBigInt:
		return decimal.FromInt(v.BigInt()), nil
	case KindFloat:
		if x, ok = decimal.Parse(FormatFloat(v.Float())); !ok {
			err = TypeErrorf("「%s」不能变成精确小数（不是有限数）", FormatFloat(v.Float()))
		}
	case KindText:
		if x, ok = decimal.Parse(plainNumber(v.Str())); !ok {
			err = TypeErrorf("不能把「%s」当作精确小数", v.Str())
		}
	case KindBool:
		err = TypeErrorf("布尔值「%s」不能当精确小数", boolText(v))
	default:
		err = TypeErrorf("不能把「%s」转成精确小数", v.TypeName())
	}
	return x, err
}

func decimalArithmetic(op operator, a, b Value) (Value, error) {
	x, err := ToDecimal(a)
	if err != nil {
		return Value{}, err
	}
	y, err := ToDecimal(b)
	if err != nil {
		return Value{}, err
	}
	switch op {
	case opAdd:
		x, err = decimal.Add(x, y)
	case opSub:
		x, err = decimal.Sub(x, y)
	case opMul:
		x, err = decimal.Mul(x, y)
	case opDiv:
		x, err = decimal.Div(x, y)
	case opFloorDiv:
		x, _, err = decimal.DivMod(x, y)
	case opMod:
		_, x, err = decimal.DivMod(x, y)
	case opPow:
		x, err = decimal.Pow(x, y)
	}
	return decimalResult(x, err)
}

func decimalResult(x decimal.Number, err error) (Value, error) {
	switch err {
	case nil:
		return Decimal(x), nil
	case decimal.ErrZeroDivision:
		return Value{}, zeroDivisionError()
	case decimal.ErrUndefined:
		return Value{}, ValueErrorf("精确小数的「**」运算对这两个数没有定义")
	}
	return Value{}, ValueErrorf("结果超出了精确小数能表示的范围")
}
