package value

import (
	"math"
	"strings"

	"jishi/bytecode/source"
	"jishi/vm/value/decimal"
)

type operator uint8

const (
	opAdd operator = iota
	opSub
	opMul
	opDiv
	opFloorDiv
	opMod
	opPow
)

func (op operator) String() string { return [...]string{"+", "-", "*", "/", "//", "%", "**"}[op] }

// A rank orders the kinds by generality: the higher one of two operands decides
// how they are combined.
type rank uint8

const (
	rankInt rank = iota
	rankBigInt
	rankFloat
	rankOther
	rankDecimal // converts whatever it meets
)

func rankOf(v Value) rank {
	switch v.Kind() {
	case KindInt, KindBool:
		return rankInt
	case KindBigInt:
		return rankBigInt
	case KindFloat:
		return rankFloat
	case KindDecimal:
		return rankDecimal
	}
	return rankOther
}

// Add returns a + b.
func (rt *Runtime) Add(a, b Value) (Value, error) { return rt.AddInto(nil, a, b) }

// Sub returns a - b.
func (rt *Runtime) Sub(a, b Value) (Value, error) { return rt.SubInto(nil, a, b) }

// Mul returns a * b.
func (rt *Runtime) Mul(a, b Value) (Value, error) { return rt.MulInto(nil, a, b) }

// AddInto is Add, but may keep a big integer in into.
func (rt *Runtime) AddInto(into *Scratch, a, b Value) (Value, error) {
	if oneIsBig(a, b) {
		return rt.addIntegers(into, a, b, false), nil
	} else if a.Is(KindText) && b.Is(KindText) {
		return rt.Concat(a.Text(), b.Text())
	}
	return rt.arithmetic(opAdd, a, b)
}

// SubInto is the same for Sub.
func (rt *Runtime) SubInto(into *Scratch, a, b Value) (Value, error) {
	if oneIsBig(a, b) {
		return rt.addIntegers(into, a, b, true), nil
	}
	return rt.arithmetic(opSub, a, b)
}

// MulInto is the same for Mul.
func (rt *Runtime) MulInto(into *Scratch, a, b Value) (Value, error) {
	if oneIsBig(a, b) {
		return rt.multiplyIntegers(into, a, b)
	}
	return rt.arithmetic(opMul, a, b)
}

// Div returns a / b.
func (rt *Runtime) Div(a, b Value) (Value, error) { return rt.divide(opDiv, a, b) }

// FloorDiv returns a // b.
func (rt *Runtime) FloorDiv(a, b Value) (Value, error) { return rt.divide(opFloorDiv, a, b) }

// Mod returns a % b.
func (rt *Runtime) Mod(a, b Value) (Value, error) { return rt.divide(opMod, a, b) }

// Pow returns a ** b.
func (rt *Runtime) Pow(a, b Value) (Value, error) { return rt.arithmetic(opPow, a, b) }

// Neg returns -v.
func (rt *Runtime) Neg(v Value) (Value, error) {
	switch rankOf(v) {
	case rankInt, rankBigInt:
		return rt.Sub(Int(0), v)
	case rankFloat:
		return Float(-v.Float()), nil
	case rankDecimal:
		return decimalResult(decimal.Neg(v.Decimal()))
	}
	return Value{}, TypeErrorf("「%s」不能取负号", rt.Show(v))
}

// divide tests for a zero divisor before it looks at the types.
func (rt *Runtime) divide(op operator, a, b Value) (Value, error) {
	if oneIsBig(a, b) && b.n != 0 && op != opDiv {
		return rt.divideIntegers(a, b, op == opMod), nil
	} else if rankOf(b) <= rankFloat && !Truth(b) {
		return Value{}, zeroDivisionError()
	}
	return rt.arithmetic(op, a, b)
}

func (rt *Runtime) arithmetic(op operator, a, b Value) (Value, error) {
	switch max(rankOf(a), rankOf(b)) {
	case rankInt:
		if result := smallArithmetic(op, a.Int(), b.Int()); result.IsSet() {
			return result, nil
		}
		fallthrough
	case rankBigInt:
		return rt.bigArithmetic(op, a, b)
	case rankFloat:
		return floatArithmetic(op, a, b)
	case rankDecimal:
		return decimalArithmetic(op, a, b)
	}
	switch {
	case op == opAdd && (isSequence(a) || b.Is(KindBytes)):
		return rt.join(a, b)
	case op == opMul && isSequence(a):
		return rt.repeat(a, b)
	case op == opMul && isSequence(b):
		return rt.repeat(b, a)
	}
	return Value{}, TypeErrorf("「%s」和「%s」不能做「%s」运算", a.TypeName(), b.TypeName(), op)
}

func zeroDivisionError() error { return Errorf(source.ZeroDivision, "") }

func overflowError() error { return ValueErrorf("数字太大，超出可表示范围") }

func floatArithmetic(op operator, a, b Value) (Value, error) {
	x, err := AsFloat(a)
	if err != nil {
		return Value{}, err
	}
	y, err := AsFloat(b)
	if err != nil {
		return Value{}, err
	}
	switch op {
	case opAdd:
		return Float(x + y), nil
	case opSub:
		return Float(x - y), nil
	case opMul:
		return Float(x * y), nil
	case opDiv:
		return Float(x / y), nil
	case opPow:
		return floatPower(x, y)
	}
	quotient, remainder := floatDivMod(x, y)
	if op == opMod {
		return Float(remainder), nil
	}
	return Float(quotient), nil
}

// floatDivMod gives a whole quotient and a remainder with the sign of y.
func floatDivMod(x, y float64) (quotient, remainder float64) {
	remainder = fmod(x, y)
	quotient = (x - remainder) / y
	if remainder == 0 {
		remainder = math.Copysign(0, y)
	} else if (y < 0) != (remainder < 0) {
		remainder += y
		quotient--
	}
	if quotient == 0 {
		return math.Copysign(0, x/y), remainder
	}
	// The division above is exact but for rounding, so the nearest integer is meant.
	whole := math.Floor(quotient)
	if quotient-whole > 0.5 {
		whole++
	}
	return whole, remainder
}

func floatPower(x, y float64) (Value, error) {
	power := pow(x, y)
	switch {
	case !isFinite(x) || !isFinite(y) || isFinite(power):
		return Float(power), nil
	case x == 0:
		return Value{}, zeroDivisionError()
	case math.IsNaN(power):
		return Value{}, ValueErrorf("负数不能做小数次方（结果不是实数）")
	}
	return Value{}, overflowError()
}

func isFinite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }

func isSequence(v Value) bool { return v.Is(KindList) || v.Is(KindText) || v.Is(KindBytes) }

// join is + with a sequence, other than for two texts.
func (rt *Runtime) join(a, b Value) (Value, error) {
	switch {
	case a.Is(KindList) && b.Is(KindList):
		left, right := a.List().items, b.List().items
		sum, items, err := rt.MakeList(len(left)+len(right), 0)
		if err == nil {
			copyValues(items, left)
			copyValues(items[len(left):], right)
		}
		return sum, err
	case a.Is(KindBytes) && b.Is(KindBytes):
		if err := rt.ReserveText(int64(len(a.Bytes()) + len(b.Bytes()))); err != nil {
			return Value{}, err
		}
		return Bytes(a.Bytes() + b.Bytes()), nil
	case a.Is(KindBytes):
		return Value{}, TypeErrorf("字节不能和「%s」拼接", b.TypeName())
	case b.Is(KindBytes):
		return Value{}, TypeErrorf("「%s」不能和字节拼接", a.TypeName())
	}
	err := TypeErrorf("「%s」只能和「%[1]s」相加，不能和「%s」相加", a.TypeName(), b.TypeName())
	if a.Is(KindText) {
		err.Hint = "先用 文本(值) 把它转成文本"
	}
	return Value{}, err
}

func (rt *Runtime) repeat(sequence, times Value) (Value, error) {
	count, ok := AsIndex(times)
	if sequence.Is(KindBytes) && !IsInteger(times) {
		return Value{}, TypeErrorf("字节只能乘整数（表示重复几遍），不能乘「%s」", times.TypeName())
	} else if !ok {
		return Value{}, TypeErrorf("序列只能乘整数，不能乘「%s」", times.TypeName())
	}
	// Any higher count is refused alike, and this one cannot overflow the size.
	count = min(max(count, 0), math.MaxInt32)
	switch sequence.Kind() {
	case KindList:
		list, items, err := rt.MakeList(count*sequence.List().Len(), 0)
		if pattern := sequence.List().items; len(pattern) == 1 && len(items) <= 64 {
			for i := range items {
				items[i] = pattern[0]
			}
		} else {
			fillWith(items, pattern)
		}
		return list, err
	case KindText:
		if err := rt.ReserveText(int64(count * len(sequence.Str()))); err != nil {
			return Value{}, err
		}
		text, data := rt.pool.newText(count * len(sequence.Str()))
		fillWith(data, data[:copy(data, sequence.Str())])
		return text.Value(), nil
	}
	if err := rt.ReserveText(int64(count * len(sequence.Bytes()))); err != nil {
		return Value{}, err
	}
	return Bytes(strings.Repeat(sequence.Bytes(), count)), nil
}

// fillWith repeats pattern all through s.
func fillWith[T any](s, pattern []T) {
	for done := copy(s, pattern); done < len(s); {
		done += copy(s[done:], s[:done])
	}
}
