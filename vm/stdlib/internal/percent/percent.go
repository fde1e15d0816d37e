// Package percent converts the %XX escapes of URLs as programs expect: net/url
// can neither be told which characters to keep nor pass over a malformed escape.
package percent

import (
	"strconv"
	"strings"
)

// Encode escapes every byte of s but ASCII letters, digits, "-._~" and those in keep.
func Encode(s, keep string) string {
	const digits = "0123456789ABCDEF"
	keep += "-._~"
	var out strings.Builder
	out.Grow(len(s))
	for _, c := range []byte(s) {
		if 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || strings.IndexByte(keep, c) >= 0 {
			out.WriteByte(c)
		} else {
			out.Write([]byte{'%', digits[c>>4], digits[c&15]})
		}
	}
	return out.String()
}

// Decode undoes the escapes in s, and leaves a malformed one as it is. The result
// may not be UTF-8.
func Decode(s string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(s, "%")
		if out.WriteString(before); !found {
			return out.String()
		}
		c, ok := Escaped(after)
		if s = after; ok {
			out.WriteByte(c)
			s = after[2:]
		} else {
			out.WriteByte('%')
		}
	}
}

// Escaped returns the byte that a percent sign stands for, given what follows it.
func Escaped(after string) (c byte, ok bool) {
	n, err := strconv.ParseUint(after[:min(2, len(after))], 16, 8)
	return byte(n), err == nil && len(after) >= 2
}
