package value

import (
	"cmp"
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Truth reports whether v counts as true.
func Truth(v Value) bool {
	switch v.Kind() {
	case KindBool, KindInt:
		return v.n != 0
	case KindNone, KindUnset:
		return false
	case KindFloat:
		return v.Float() != 0
	case KindText:
		return v.Text().size > 0
	case KindList:
		return v.List().Len() > 0
	case KindDict, KindSet:
		return v.Table().Len() > 0
	case KindBytes:
		return v.Bytes() != ""
	case KindDecimal:
		return !v.Decimal().IsZero()
	}
	return true
}

// IsNumber reports whether v is a 整数, a 小数 or a 布尔: what [AsFloat] takes. A
// 精确小数 is not among them.
func IsNumber(v Value) bool { return rankOf(v) <= rankFloat }

// IsInteger reports whether v is a 整数 of any size. A 布尔 is not.
func IsInteger(v Value) bool { return v.IsInt() || v.Is(KindBigInt) }

// AsFloat returns the float nearest to a value that [IsNumber].
func AsFloat(v Value) (float64, error) {
	switch v.Kind() {
	case KindFloat:
		return v.Float(), nil
	case KindInt, KindBool:
		return float64(v.Int()), nil
	case KindBigInt:
		if f, _ := v.BigInt().Float64(); isFinite(f) {
			return f, nil
		}
		return 0, overflowError()
	}
	return 0, TypeErrorf("「%s」不是数字", v.TypeName())
}

// AsIndex returns a 整数 or 布尔 as a position or count. One beyond the range of
// int becomes its nearest end, which lies outside every sequence.
func AsIndex(v Value) (n int, ok bool) {
	switch v.Kind() {
	case KindInt, KindBool:
		return int(min(max(v.Int(), -math.MaxInt), math.MaxInt)), true
	case KindBigInt:
		return cmp.Compare(v.Int(), 0) * math.MaxInt, true
	}
	return 0, false
}

// IsSpace reports whether the language takes r for white space.
func IsSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return '\t' <= r && r <= '\r' || 0x1C <= r && r <= ' '
	}
	return r <= '\u3000' && unicode.IsSpace(r)
}

// ToInt converts v as the built-in 整数 does.
func (rt *Runtime) ToInt(v Value) (Value, error) {
	switch v.Kind() {
	case KindInt, KindBigInt:
		return v, nil
	case KindBool:
		return Int(v.Int()), nil
	case KindDecimal:
		return BigInt(v.Decimal().Int()), nil
	case KindFloat:
		if f := v.Float(); isFinite(f) {
			return wholeNumber(Float(math.Trunc(f))), nil
		} else if math.IsInf(f, 0) {
			return Value{}, overflowError()
		}
	case KindText:
		if n := PlainInt(v.Str()); n.IsSet() {
			return n, nil
		}
		s := plainNumber(v.Str())
		if err := rt.ReserveInt(float64(len(s)) * (math.Ln10 / math.Ln2)); err != nil {
			return Value{}, err
		}
		if n, ok := parseInt(s); ok {
			return n, nil
		}
	default:
		return Value{}, TypeErrorf("「%s」不能转成整数", rt.Show(v))
	}
	return Value{}, ValueErrorf("「%s」不能转成整数", rt.Show(v))
}

// ToFloat converts v as the built-in 小数 does.
func (rt *Runtime) ToFloat(v Value) (Value, error) {
	switch {
	case IsNumber(v):
		f, err := AsFloat(v)
		return Float(f), err
	case v.Is(KindDecimal):
		return Float(v.Decimal().Float()), nil
	case !v.Is(KindText):
		return Value{}, TypeErrorf("「%s」不能转成小数", rt.Show(v))
	}
	if f, ok := parseFloat(plainNumber(v.Str())); ok {
		return Float(f), nil
	}
	return Value{}, ValueErrorf("「%s」不能转成小数", rt.Show(v))
}

// RepeatCount returns how often 循环 v 次 runs.
func (rt *Runtime) RepeatCount(v Value) (uint64, error) {
	n, err := rt.ToInt(v)
	if err != nil {
		return 0, TypeErrorf("「%s」不是有效的循环次数", rt.Show(v))
	}
	count, _ := AsIndex(n)
	return uint64(max(count, 0)), nil
}

// plainNumber rewrites a number as people type it for Go's parsers: without the
// space around it or single underscores between digits, and in ASCII digits. It
// returns "" for a misplaced underscore.
func plainNumber(s string) string {
	plain := true
	for i := range len(s) {
		plain = plain && s[i] > ' ' && s[i] < utf8.RuneSelf && s[i] != '_'
	}
	if plain {
		return s
	}
	s = strings.Map(asciiDigit, strings.TrimFunc(s, IsSpace))
	for i := range len(s) {
		if s[i] == '_' && (i == 0 || i == len(s)-1 || !isDigit(s[i-1]) || !isDigit(s[i+1])) {
			return ""
		}
	}
	return strings.ReplaceAll(s, "_", "")
}

// asciiDigit relies on Unicode's promise that decimal digits come in runs from 0 to 9.
func asciiDigit(r rune) rune {
	if r < utf8.RuneSelf || !unicode.IsDigit(r) {
		return r
	}
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return '0' + (r-first)%10
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// leadingDigits returns the length of the run of ASCII digits that starts s.
func leadingDigits(s string) int {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}

func withoutSign(s string) string {
	if s != "" && (s[0] == '+' || s[0] == '-') {
		return s[1:]
	}
	return s
}

// PlainInt reads what is only ASCII digits, too few to overflow. It returns an unset
// value for anything else.
func PlainInt(s string) Value {
	if s == "" || len(s) > 18 {
		return Value{}
	}
	var n int64
	for i := range len(s) {
		if !isDigit(s[i]) {
			return Value{}
		}
		n = n*10 + int64(s[i]-'0')
	}
	return Int(n)
}

func parseInt(s string) (Value, bool) {
	digits := withoutSign(s)
	if digits == "" || leadingDigits(digits) < len(digits) {
		return Value{}, false
	}
	if n := PlainInt(digits); n.IsSet() && s[0] == '-' {
		return Int(-n.Int()), true
	} else if n.IsSet() {
		return n, true
	}
	n := parseDigits(digits)
	if s[0] == '-' {
		n.Neg(n)
	}
	return BigInt(n), true
}

func parseFloat(s string) (float64, bool) {
	if strings.EqualFold(withoutSign(s), "nan") {
		return math.NaN(), true
	}
	f, err := strconv.ParseFloat(s, 64)
	return f, (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.ContainsAny(s, "xX")
}
