package regex

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The letters that stand for control characters after a backslash, and those characters.
const (
	controlNames = "afnrtv"
	controls     = "\a\f\n\r\t\v"
)

// classMembers returns what stands between brackets for the class that a backslash
// and letter name, or "". regexp2's own \w and \s differ a little from Python's.
// The common Chinese characters are letters anyway, but a range is quicker to test.
func classMembers(letter byte, ascii bool) string {
	i := strings.IndexByte("dDwWsS", letter)
	switch {
	case i < 0:
		return ""
	case ascii:
		return [...]string{`0-9`, `\x00-/:-\x{10FFFF}`, `0-9A-Z_a-z`, "\\x00-/:-@\\[-\\^`{-\\x{10FFFF}", `\t-\r\x20`, `\x00-\x08\x0E-\x1F!-\x{10FFFF}`}[i]
	}
	return [...]string{
		`\d`, `\D`,
		`\p{L}\p{N}_一-鿿`, `\p{M}\p{Z}\p{S}\p{C}\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po}‿⁀⁔︳︴﹍-﹏＿`,
		`\s\x1C-\x1F`, `\x00-\x08\x0E-\x1B!-\x84\x86-\x9F\xA1-\u167F\u1681-\u1FFF\u200B-\u2027\u202A-\u202E\u2030-\u205E\u2060-\u2FFF\u3001-\x{10FFFF}`,
	}[i]
}

// escape translates what follows a backslash outside brackets.
func (t *translator) escape() error {
	if t.rest == "" {
		return patternError("反斜杠后面没有东西")
	}
	letter := t.rest[0]
	if members := classMembers(letter|0x20, t.flags.ascii); members != "" && isASCIILetter(rune(letter)) {
		t.rest = t.rest[1:]
		if unicode.IsUpper(rune(letter)) {
			members = "^" + members
		}
		t.write("[" + members + "]")
		return nil
	}
	if anchor := t.anchor(letter); anchor != "" {
		t.rest = t.rest[1:]
		t.write(anchor)
		return nil
	}
	if number, rest, ok := cutGroupNumber(t.rest); ok {
		t.rest = rest
		return t.reference(`\k<%d>`, number)
	}
	r, err := t.escapedRune()
	t.write(quote(r))
	return err
}

func (t *translator) anchor(letter byte) string {
	word := "[" + classMembers('w', t.flags.ascii) + "]"
	switch letter {
	case 'A':
		return `\A`
	case 'Z', 'z':
		return `\z`
	case 'b':
		// Beside \w+ only the other side is in doubt, which halves the time of \b\w+\b.
		if strings.HasPrefix(t.rest, `b\w+`) {
			return "(?<!" + word + ")"
		}
		if strings.HasSuffix(t.out.String(), word+"+") {
			return "(?!" + word + ")"
		}
		return fmt.Sprintf(`(?:(?<=%s)(?!%[1]s)|(?<!%[1]s)(?=%[1]s))`, word)
	case 'B':
		return fmt.Sprintf(`(?:(?<=%s)(?=%[1]s)|(?<!%[1]s)(?!%[1]s))`, word)
	}
	return ""
}

// escapedRune reads the one character that follows a backslash or is named there.
func (t *translator) escapedRune() (rune, error) {
	if r, rest, ok := cutOctal(t.rest); ok {
		t.rest = rest
		return r, nil
	}
	r := t.next()
	if i := strings.IndexRune(controlNames, r); i >= 0 {
		return rune(controls[i]), nil
	}
	if i := strings.IndexRune("xuU", r); i >= 0 {
		digits := t.rest[:min(2<<i, len(t.rest))]
		n, err := strconv.ParseUint(digits, 16, 32)
		switch {
		case err != nil || len(digits) < 2<<i:
			return 0, patternError("十六进制转义位数不够")
		case n > utf8.MaxRune:
			return 0, patternError("转义的码点超出了范围")
		}
		t.rest = t.rest[len(digits):]
		return rune(n), nil
	}
	if isASCIILetter(r) || '0' <= r && r <= '9' {
		return 0, patternError(fmt.Sprintf("不认识的转义 `\\%c`", r))
	}
	return r, nil
}

// quote returns r as it stands for itself, inside brackets or outside.
func quote(r rune) string {
	if unicode.IsLetter(r) {
		return string(r)
	}
	return fmt.Sprintf(`\x{%X}`, r)
}

func isASCIILetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

// leading returns the start of s, of at most n bytes, that is made of digits.
func leading(s, digits string, n int) string {
	head := s[:min(n, len(s))]
	return head[:len(head)-len(strings.TrimLeft(head, digits))]
}

// cutOctal takes a character's code off what follows a backslash: up to three
// octal digits that start with 0, or exactly three.
func cutOctal(s string) (r rune, rest string, ok bool) {
	digits := leading(s, "01234567", 3)
	n, err := strconv.ParseUint(digits, 8, 8)
	return rune(n), s[len(digits):], err == nil && (digits[0] == '0' || len(digits) == 3)
}

// cutGroupNumber takes one or two digits that are no octal code off s.
func cutGroupNumber(s string) (number, rest string, ok bool) {
	_, _, octal := cutOctal(s)
	number = leading(s, decimalDigits, 2)
	return number, s[len(number):], number != "" && !octal
}

const decimalDigits = "0123456789"
