package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/value"
)

func predicate(test func(string) bool) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		s, err := arg.Text(rt, args[0])
		return value.Bool(test(s)), err
	}
}

// all returns the test that a text is not empty and wholly of a class.
func all(class func(rune) bool) func(string) bool {
	return func(s string) bool {
		for _, r := range s {
			if !class(r) {
				return false
			}
		}
		return s != ""
	}
}

func onlyCase(wanted, other func(rune) bool) func(string) bool {
	return func(s string) bool {
		return strings.ContainsFunc(s, wanted) && !strings.ContainsFunc(s, other) && !strings.ContainsFunc(s, unicode.IsTitle)
	}
}

func isLetter(r rune) bool { return '一' <= r && r <= '龥' || unicode.IsLetter(r) }

func isUpper(r rune) bool { return unicode.IsUpper(r) || unicode.Is(unicode.Other_Uppercase, r) }

func isLower(r rune) bool { return unicode.IsLower(r) || unicode.Is(unicode.Other_Lowercase, r) }

func isDigit(r rune) bool {
	return '0' <= r && r <= '9' || r >= utf8.RuneSelf && (unicode.IsDigit(r) || otherDigits.has(r))
}

// spans is a set of code points: ranges, both ends included, in ascending order.
type spans [][2]rune

func (s spans) has(r rune) bool {
	for _, span := range s {
		if r <= span[1] {
			return r >= span[0]
		}
	}
	return false
}

// otherDigits have Unicode's Numeric_Type Digit, such as ² and ①. Go has no table of them.
var otherDigits = spans{
	{0x00B2, 0x00B3}, {0x00B9, 0x00B9}, {0x1369, 0x1371}, {0x19DA, 0x19DA}, {0x2070, 0x2070},
	{0x2074, 0x2079}, {0x2080, 0x2089}, {0x2460, 0x2468}, {0x2474, 0x247C}, {0x2488, 0x2490},
	{0x24EA, 0x24EA}, {0x24F5, 0x24FD}, {0x24FF, 0x24FF}, {0x2776, 0x277E}, {0x2780, 0x2788},
	{0x278A, 0x2792}, {0x10A40, 0x10A43}, {0x10E60, 0x10E68}, {0x11052, 0x1105A}, {0x1F100, 0x1F10A},
}

func capitalize(rt *value.Runtime, args []value.Value) (value.Value, error) {
	s, err := arg.Text(rt, args[0])
	_, size := utf8.DecodeRuneInString(s)
	return value.Str(cases.Title(language.Und).String(s[:size]) + cases.Lower(language.Und).String(s[size:])), err
}
