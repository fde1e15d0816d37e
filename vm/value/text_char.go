package value

import (
	"unicode/utf8"
	"unsafe"
)

// charCache holds the one-character texts of the Basic Multilingual Plane, so that
// walking a text allocates nothing. A page is made when one of its characters is met.
type charCache [0x10000 / charsPerPage]*[charsPerPage]tinyText

// charsPerPage is how many characters differ only in their last byte.
const charsPerPage = 64

// Char returns the text that holds only r.
func (rt *Runtime) Char(r rune) Value {
	if uint32(r) > 0xFFFF {
		return measuredText(string(r)).Value()
	}
	page := &rt.chars[r/charsPerPage]
	if *page == nil {
		*page = new([charsPerPage]tinyText)
		for i := range *page {
			char := &(*page)[i]
			char.kind, char.size = KindText, uint32(utf8.EncodeRune(char.bytes[:], r&^(charsPerPage-1)+rune(i)))
			char.measure()
			char.Hash()
		}
	}
	return (*page)[r%charsPerPage].Value()
}

// KnownChar is Char for the character that starts at p, if that is ASCII or, like
// Chinese, takes three bytes. It returns nil otherwise, or if the page is missing.
func (rt *Runtime) KnownChar(p *byte) *Text {
	page, last := uint(*p)/charsPerPage, *p
	if last >= utf8.RuneSelf {
		if last>>4 != 0b1110 {
			return nil
		}
		bytes := (*[3]byte)(unsafe.Pointer(p))
		page, last = uint(last&0x0F)<<6|uint(bytes[1]&0x3F), bytes[2]
	}
	if chars := rt.chars[page]; chars != nil {
		return &chars[last%charsPerPage].Text
	}
	return nil
}

// firstChar returns the first character of s, which is valid UTF-8 and not empty.
func (rt *Runtime) firstChar(s string) Value {
	if char := rt.KnownChar(unsafe.StringData(s)); char != nil {
		return char.Value()
	}
	r, _ := utf8.DecodeRuneInString(s)
	return rt.Char(r)
}

// Literal returns the text of a constant, with what makes comparing it quick.
func (rt *Runtime) Literal(s string) Value {
	if isChar(s) {
		return rt.firstChar(s)
	}
	return measuredText(s).Value()
}

func isChar(s string) bool { return s != "" && runeSize(s[0]) == len(s) }

func measuredText(s string) *Text {
	t := Str(s).Text()
	t.measure()
	t.Hash()
	return t
}
