package value

import "unicode/utf8"

// charCache holds the one-character texts of the Basic Multilingual Plane that
// a program has met, so that walking a text allocates nothing.
type charCache struct {
	pages [256]*[256]*Text
	bytes [256]*Text // those of one byte again, for one load less
}

func (c *charCache) get(r rune) *Text {
	if page := c.pages[uint8(r>>8)]; r <= 0xFFFF && page != nil {
		return page[uint8(r)]
	}
	return nil
}

// Char returns the text that holds only r.
func (rt *Runtime) Char(r rune) Value {
	if t := rt.chars.get(r); t != nil {
		return t.Value()
	}
	return rt.newChar(r)
}

// firstChar returns the first character of s, which is valid UTF-8, and its size.
func (rt *Runtime) firstChar(s string) (char Value, size int) {
	var r rune
	if lead := s[0]; lead < utf8.RuneSelf {
		r, size = rune(lead), 1
	} else if lead>>4 == 0b1110 { // Chinese is as common here as ASCII
		r, size = rune(lead&0x0F)<<12|rune(s[1]&0x3F)<<6|rune(s[2]&0x3F), 3
	} else {
		r, size = utf8.DecodeRuneInString(s)
	}
	if t := rt.chars.get(r); t != nil {
		return t.Value(), size
	}
	return rt.newChar(r), size
}

func (rt *Runtime) newChar(r rune) Value {
	t := measuredText(string(r))
	if page := &rt.chars.pages[uint8(r>>8)]; r <= 0xFFFF {
		if *page == nil {
			*page = new([256]*Text)
		}
		(*page)[uint8(r)] = t
	}
	if r < utf8.RuneSelf {
		rt.chars.bytes[r] = t
	}
	return t.Value()
}

// Literal returns the text of a constant, with what makes comparing it quick.
func (rt *Runtime) Literal(s string) Value {
	if r, size := utf8.DecodeRuneInString(s); size == len(s) && size > 0 {
		return rt.Char(r)
	}
	return measuredText(s).Value()
}

func measuredText(s string) *Text {
	t := Str(s).Text()
	t.measure()
	t.Hash()
	return t
}
