package value

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"jishi/vm/value/decimal"
)

// maxPrecision bounds the digits that a format may ask for.
const maxPrecision = 10_000

// A formatSpec is [[fill]align][sign][#][0][width][grouping][.precision][verb].
type formatSpec struct {
	fill                        string
	align, sign, grouping, verb byte // 0 if absent
	alternate, zero             bool
	width, precision            int // -1 if absent
}

// Format returns v laid out by spec, the part of a placeholder after the colon,
// as Python's format does. What is no number is formatted as its top form.
func (rt *Runtime) Format(v Value, spec string) (string, error) {
	if spec == "" {
		return rt.ToText(v)
	}
	f, ok := rt.formats.parse(spec)
	if !ok {
		return "", ValueErrorf("看不懂格式「%s」", spec).WithHint("格式依次是：填充与对齐、正负号、宽度、千分位、.小数位、类型，例如 >10,.2f")
	}
	if err := rt.ReserveText(int64(max(f.width, 0)) * int64(max(len(f.fill), 1))); err != nil {
		return "", err
	}
	var text string
	var err error
	switch v.Kind() {
	case KindInt, KindBigInt:
		if text, ok = f.integer(v); ok || strings.IndexByte("eEfFgG%", f.verb) < 0 {
			break
		}
		fallthrough
	case KindFloat:
		var x float64
		x, err = AsFloat(v)
		text, ok = f.float(x)
	case KindDecimal:
		text, ok = f.decimal(v.Decimal())
	default:
		if text, err = rt.ToText(v); err == nil {
			text, ok = f.text(text)
		}
	}
	if err == nil && !ok {
		err = ValueErrorf("格式「%s」不能用在「%s」上", spec, v.TypeName())
	}
	return text, err
}

// recentFormats holds the last spec met with each of some hashes, since a loop uses the same few.
type recentFormats [16]struct {
	spec string
	formatSpec
}

func (r *recentFormats) parse(spec string) (formatSpec, bool) {
	recent := &r[(len(spec)+int(spec[0])+3*int(spec[len(spec)/2])+7*int(spec[len(spec)-1]))%len(r)]
	if recent.spec != spec {
		spec = strings.Clone(spec) // it may be part of a long template
		f, ok := parseFormat(spec)
		if !ok {
			return f, false
		}
		recent.spec, recent.formatSpec = spec, f
	}
	return recent.formatSpec, true
}

func parseFormat(s string) (f formatSpec, ok bool) {
	take := func(choices string) (c byte) {
		if s != "" && strings.IndexByte(choices, s[0]) >= 0 {
			c, s = s[0], s[1:]
		}
		return c
	}
	number := func() int {
		end := leadingDigits(s)
		if end == 0 {
			return -1
		}
		n, _ := strconv.ParseInt(s[:end], 10, 32) // too long a number gives the largest
		s = s[end:]
		return int(n)
	}
	const aligns = "<>^="
	if _, size := utf8.DecodeRuneInString(s); size < len(s) && strings.IndexByte(aligns, s[size]) >= 0 {
		f.fill, s = s[:size], s[size:]
	}
	f.align, f.sign = take(aligns), take("+- ")
	f.alternate, f.zero = take("#") != 0, take("0") != 0
	f.width, f.grouping, f.precision = number(), take(",_"), -1
	if take(".") != 0 {
		if f.precision = number(); f.precision < 0 {
			return f, false
		}
	}
	f.verb = take("sdnbocxXeEfFgG%")
	if f.zero && f.fill == "" {
		f.fill = "0"
	}
	return f, s == ""
}

func (f *formatSpec) text(s string) (string, bool) {
	if f.verb != 0 && f.verb != 's' || f.sign != 0 || f.grouping != 0 || f.alternate || f.align == '=' {
		return "", false
	}
	kept := 0
	for at := range s {
		if kept == f.precision {
			s = s[:at]
			break
		}
		kept++
	}
	return f.pad("", s, cmp.Or(f.align, '<')), true
}

func (f *formatSpec) integer(v Value) (string, bool) {
	base, prefix, groupSize := 10, "", 3
	switch f.verb {
	case 0, 'd', 'n':
	case 'b':
		base, prefix, groupSize = 2, "0b", 4
	case 'o':
		base, prefix, groupSize = 8, "0o", 4
	case 'x', 'X':
		base, prefix, groupSize = 16, "0"+string(f.verb), 4
	case 'c':
		r, _ := AsIndex(v)
		return f.number(false, "", string(rune(r)), 0), uint(r) <= utf8.MaxRune && f.sign == 0 && f.grouping == 0 && f.precision < 0
	default:
		return "", false
	}
	if f.precision >= 0 || f.grouping == ',' && base != 10 {
		return "", false
	}
	var digits string
	if v.IsInt() {
		digits = strconv.FormatInt(v.Int(), base)
	} else {
		digits = v.BigInt().Text(base)
	}
	if !f.alternate {
		prefix = ""
	}
	digits, negative := strings.CutPrefix(digits, "-")
	return f.number(negative, prefix, digits, groupSize), true
}

// takesFraction reports whether f suits a 小数 or a 精确小数.
func (f *formatSpec) takesFraction() bool {
	return f.precision <= maxPrecision && (f.verb == 0 || strings.IndexByte("eEfFgGn%", f.verb) >= 0)
}

func (f *formatSpec) float(x float64) (string, bool) {
	if !f.takesFraction() {
		return "", false
	}
	size, precision, suffix := math.Abs(x), f.precision, ""
	if precision < 0 {
		precision = 6
	}
	if f.verb == '%' {
		size, suffix = size*100, "%"
	}
	var body string
	switch {
	case !isFinite(size):
		return f.number(x < 0, "", FormatFloat(size)+suffix, 0), true
	case f.verb == 0 && f.precision < 0:
		body = FormatFloat(size)
	case f.verb == 'f' || f.verb == 'F' || f.verb == '%':
		body = strconv.FormatFloat(size, 'f', precision, 64)
	case f.verb == 'e' || f.verb == 'E':
		body = strconv.FormatFloat(size, 'e', precision, 64)
	default:
		body = f.general(size, max(precision, 1))
	}
	return f.fraction(math.Signbit(x), body+suffix), true
}

// fraction is number for a 小数 or a 精确小数, where # asks for a point in any case.
func (f *formatSpec) fraction(negative bool, body string) string {
	if f.alternate && !strings.Contains(body, ".") {
		body = body[:leadingDigits(body)] + "." + body[leadingDigits(body):]
	}
	return f.number(negative, "", body, 3)
}

// general rounds to significant digits and picks the form that suits the size.
// Without a verb, a whole number keeps its ".0", which takes one of the digits.
func (f *formatSpec) general(size float64, digits int) string {
	body, exponentText, _ := strings.Cut(strconv.FormatFloat(size, 'e', digits-1, 64), "e")
	exponent, _ := strconv.Atoi(exponentText)
	positional := exponent >= -4 && (exponent < digits-1 || exponent == digits-1 && f.verb != 0)
	if positional {
		body = strconv.FormatFloat(size, 'f', digits-1-exponent, 64)
	}
	if !f.alternate && strings.Contains(body, ".") {
		body = strings.TrimSuffix(strings.TrimRight(body, "0"), ".")
	}
	switch {
	case !positional:
		return body + "e" + exponentText
	case f.verb == 0 && !strings.Contains(body, "."):
		return body + ".0"
	}
	return body
}

// decimal rounds the number's own digits, half to even.
func (f *formatSpec) decimal(x decimal.Number) (string, bool) {
	if !f.takesFraction() {
		return "", false
	}
	size, body := x.Abs(), ""
	switch f.verb {
	case '%', 'f', 'F':
		if f.verb == '%' {
			size, body = size.Shift(2), "%"
		}
		if f.precision >= 0 {
			size = size.Rescale(-f.precision, decimal.HalfEven)
		}
		body = size.Positional() + body
	case 'e', 'E':
		if f.precision >= 0 {
			size = size.Round(f.precision + 1)
		}
		digits, exponent, _ := strings.Cut(size.Scientific(), "E")
		if missing := f.precision + 1 - size.Digits(); missing > 0 && size.Digits() == 1 {
			digits += "." + strings.Repeat("0", missing)
		} else if missing > 0 {
			digits += strings.Repeat("0", missing)
		}
		body = digits + "e" + exponent
	default:
		if f.precision >= 0 {
			size = size.Round(max(f.precision, 1))
		}
		if body = size.String(); f.verb != 0 {
			body = strings.ToLower(body)
		}
	}
	return f.fraction(x.Negative(), body), true
}

// number adds the sign, the grouping and the padding to an unsigned body.
func (f *formatSpec) number(negative bool, prefix, body string, groupSize int) string {
	if negative {
		prefix = "-" + prefix
	} else if f.sign == '+' || f.sign == ' ' {
		prefix = string(f.sign) + prefix
	}
	align := cmp.Or(f.align, '>')
	if f.zero && f.align == 0 {
		align = '='
	}
	if f.grouping != 0 && groupSize > 0 {
		end, width := len(body), 0
		if groupSize == 3 {
			end = leadingDigits(body)
		}
		if f.fill == "0" && align == '=' {
			width = f.width - len(prefix) - len(body[end:])
		}
		body = groupDigits(body[:end], f.grouping, groupSize, width) + body[end:]
	}
	if 'A' <= f.verb && f.verb <= 'Z' {
		body = strings.ToUpper(body)
	}
	return f.pad(prefix, body, align)
}

// groupDigits separates digits into groups, after adding zeros to reach width.
func groupDigits(digits string, separator byte, groupSize, width int) string {
	if needed := width - (width-1)/(groupSize+1); needed > len(digits) {
		digits = strings.Repeat("0", needed-len(digits)) + digits
	}
	grouped := make([]byte, 0, len(digits)+len(digits)/groupSize)
	for i := range len(digits) {
		if i > 0 && (len(digits)-i)%groupSize == 0 {
			grouped = append(grouped, separator)
		}
		grouped = append(grouped, digits[i])
	}
	return string(grouped)
}

func (f *formatSpec) pad(prefix, body string, align byte) string {
	if f.width <= 0 {
		return prefix + body
	}
	missing := max(f.width-len(prefix)-utf8.RuneCountInString(body), 0)
	fill := func(n int) string { return strings.Repeat(cmp.Or(f.fill, " "), n) }
	switch align {
	case '<':
		return prefix + body + fill(missing)
	case '^':
		return fill(missing/2) + prefix + body + fill(missing-missing/2)
	case '=':
		return prefix + fill(missing) + body
	}
	return fill(missing) + prefix + body
}
