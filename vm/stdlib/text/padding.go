package text

import (
	"strings"
	"unicode/utf8"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/value"
)

// The language fixes these ranges, so that programs lay text out alike everywhere.
var (
	zeroWidth   = spans{{0x0300, 0x036F}, {0x0483, 0x0489}, {0x200B, 0x200F}, {0xFE00, 0xFE0F}}
	doubleWidth = spans{
		{0x1100, 0x115F}, {0x2E80, 0x303E}, {0x3041, 0x4DBF}, {0x4E00, 0xA4CF}, {0xAC00, 0xD7A3},
		{0xF900, 0xFAFF}, {0xFE30, 0xFE6F}, {0xFF00, 0xFF60}, {0xFFE0, 0xFFE6}, {0x1F300, 0x1F64F},
		{0x1F900, 0x1F9FF}, {0x20000, 0x2FFFD}, {0x30000, 0x3FFFD},
	}
)

// columnsOf returns how many columns of a terminal s takes.
func columnsOf(s string) int {
	columns := 0
	for _, r := range s {
		if doubleWidth.has(r) {
			columns += 2
		} else if !zeroWidth.has(r) {
			columns++
		}
	}
	return columns
}

func displayWidth(rt *value.Runtime, args []value.Value) (value.Value, error) {
	s, err := arg.Text(rt, args[0])
	return value.Int(int64(columnsOf(s))), err
}

// An alignment says how many of n fill characters go on the left of a field.
type alignment func(n, width int) int

func alignLeft(int, int) int       { return 0 }
func alignRight(n, _ int) int      { return n }
func alignCentre(n, width int) int { return n/2 + n&width&1 }

func padder(align alignment) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		r := arg.NewReader(rt)
		s, width, fill := r.Text(args[0]), r.Int(args[1]), r.Text(args[2])
		if r.Err != nil {
			return value.Value{}, r.Err
		}
		if utf8.RuneCountInString(fill) != 1 {
			return value.Value{}, value.TypeErrorf("填充字符要传一个字符，收到 '%s'", fill)
		}
		n := max(width-columnsOf(s), 0) / max(columnsOf(fill), 1)
		if err := rt.ReserveText(int64(len(s) + n*len(fill))); err != nil {
			return value.Value{}, err
		}
		left := align(n, width)
		return rt.Pad(s, fill, left, n-left), nil
	}
}

func padWithZeros(rt *value.Runtime, args []value.Value) (value.Value, error) {
	r := arg.NewReader(rt)
	s, length := r.Text(args[0]), r.Int(args[1])
	if r.Err != nil {
		return value.Value{}, r.Err
	}
	zeros := max(length-utf8.RuneCountInString(s), 0)
	if err := rt.ReserveText(int64(len(s) + zeros)); err != nil {
		return value.Value{}, err
	}
	if s != "" && (s[0] == '+' || s[0] == '-') {
		return rt.Str(s[:1] + strings.Repeat("0", zeros) + s[1:]), nil
	}
	return rt.Pad(s, "0", zeros, 0), nil
}
