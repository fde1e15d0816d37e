// Package arg converts the arguments of module functions, in the four ways that
// the modules share: as text, as integer, as number and as an iterable.
package arg

import (
	"errors"
	"math"

	"jishi/vm/value"
)

// Integer takes v as a 整数 of any size: a 小数 is truncated, a 布尔 is 1 or 0,
// and a text is parsed.
func Integer(rt *value.Runtime, v value.Value) (value.Value, error) {
	switch v.Kind() {
	case value.KindInt, value.KindBigInt:
		return v, nil
	case value.KindBool, value.KindFloat, value.KindDecimal, value.KindText:
		return rt.ToInt(v)
	}
	return value.Value{}, value.TypeErrorf("需要一个整数，但得到了「%s」", rt.Show(v))
}

// Int is [Integer] for a count or a position, cut down by [Clamp].
func Int(rt *value.Runtime, v value.Value) (int, error) {
	n, err := Integer(rt, v)
	if err != nil {
		return 0, err
	}
	return Clamp(n), nil
}

// MaxInt is beyond any real count, and small enough to add or double safely.
const MaxInt = math.MaxInt >> 3

// Clamp returns the 整数 n, brought within ±[MaxInt].
func Clamp(n value.Value) int {
	index, _ := value.AsIndex(n)
	return min(max(index, -MaxInt), MaxInt)
}

// IsNumeric reports whether v is a number of any kind, 布尔 and 精确小数 included.
func IsNumeric(v value.Value) bool { return value.IsNumber(v) || v.Is(value.KindDecimal) }

// IsReal reports whether v is a 整数 or a 小数. A 布尔 or a 精确小数 is not.
func IsReal(v value.Value) bool { return v.IsFloat() || value.IsInteger(v) }

// Number takes a 整数, a 小数 or a 布尔 as a float.
func Number(rt *value.Runtime, v value.Value) (float64, error) {
	if value.IsNumber(v) {
		return value.AsFloat(v)
	}
	return 0, value.TypeErrorf("需要一个数字，但得到了「%s」", rt.Show(v))
}

// Items returns the elements of the iterable v, which was passed to function.
// They are for reading, and may change under a callback into the program.
func Items(rt *value.Runtime, v value.Value, function string) ([]value.Value, error) {
	if !v.Iterable() {
		return nil, value.TypeErrorf("「%s」不能当「%s」的内容用", rt.Show(v), function)
	}
	return rt.Items(v)
}

// A Reader converts several arguments in a row. After a failure it converts no
// more and gives zeros, so Err is checked once.
type Reader struct {
	rt  *value.Runtime
	Err error
}

// NewReader returns a Reader that has not failed yet.
func NewReader(rt *value.Runtime) *Reader { return &Reader{rt: rt} }

// Text is the function [Text].
func (r *Reader) Text(v value.Value) (s string) {
	if r.Err == nil {
		s, r.Err = Text(r.rt, v)
	}
	return s
}

// Int is the function [Int].
func (r *Reader) Int(v value.Value) (n int) {
	if r.Err == nil {
		n, r.Err = Int(r.rt, v)
	}
	return n
}

// Catchable returns the exception that err is, or nil if no program can catch err.
func Catchable(err error) *value.Exception {
	e, _ := errors.AsType[*value.Exception](err)
	return e
}

// Reword returns reworded in place of err, unless err is one that no program can
// catch and must therefore go on as it is.
func Reword(err error, reworded *value.Exception) error {
	if Catchable(err) != nil {
		return reworded
	}
	return err
}
