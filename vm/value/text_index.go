package value

import (
	"unicode/utf8"
	"unsafe"
)

// An offsetCache holds where the code points start in the short texts of mixed width
// that were last indexed. Such a text has no room for that itself.
type offsetCache [8]struct {
	text    *Text
	known   int
	offsets [maxShortText]uint8
}

func (c *offsetCache) offset(t *Text, i int) int {
	e := &c[hashBits(uint64(uintptr(unsafe.Pointer(t))))%uint32(len(c))]
	if e.text != t {
		e.text, e.known = t, 0
	}
	if i > e.known {
		s, at := t.String(), int(e.offsets[e.known])
		for next := e.known + 1; next <= i; next++ {
			at += runeSize(s[at])
			e.offsets[next] = uint8(at)
		}
		e.known = i
	}
	return int(e.offsets[i])
}

// offset returns the byte offset of code point i, for 0 <= i <= Len, in
// amortised constant time.
func (rt *Runtime) offset(t *Text, i int) int {
	switch {
	case i == t.Len():
		return int(t.size)
	case t.width != mixedWidth:
		return i * int(t.width)
	case !t.long:
		return rt.offsets.offset(t, i)
	case int(t.runes)-i <= maxShortText && t.size > 1<<16:
		// A look at the tail is not worth an index of the whole.
		s, at := t.String(), int(t.size)
		for left := int(t.runes) - i; left > 0; {
			if at--; utf8.RuneStart(s[at]) {
				left--
			}
		}
		return at
	}
	l := (*longText)(unsafe.Pointer(t))
	if l.shared == nil {
		l.shared = &textBuffer{}
	}
	if i >= len(l.shared.offsets) {
		l.shared.index(l.s, min(2*i+16, int(t.runes)))
	}
	return int(l.shared.offsets[i])
}

// IndexAt returns the number of code points before a byte offset.
func (t *Text) IndexAt(offset int) int {
	if t.width != 0 && t.width != mixedWidth {
		return offset / int(t.width)
	}
	continuations, _ := countBytes(t.String()[:offset])
	return offset - continuations
}

// index extends the offsets to the first n code points of s.
func (b *textBuffer) index(s string, n int) {
	at := 0
	if known := len(b.offsets); known > 0 {
		at = int(b.offsets[known-1])
		at += runeSize(s[at])
	}
	for len(b.offsets) < n {
		b.offsets = append(b.offsets, uint32(at))
		at += runeSize(s[at])
	}
}

// runeSize returns the length of the UTF-8 sequence that starts with lead.
func runeSize(lead byte) int { return int(uint64(0x4322_1111_1111_1111) >> (lead >> 4 * 4) & 7) }

// Substring returns the code points from i up to j, for 0 <= i <= j <= Len.
func (rt *Runtime) Substring(t *Text, i, j int) Value {
	start, end := i*int(t.width), j*int(t.width)
	if t.width == 0 || t.width == mixedWidth {
		start, end = rt.offset(t, i), rt.offset(t, j)
	}
	part := rt.Str(t.String()[start:end])
	if t.width != mixedWidth && j > i+1 {
		part.Text().width, part.Text().runes = t.width, uint32(j-i)
	}
	return part
}

// CharAt returns code point i, for 0 <= i < Len.
func (rt *Runtime) CharAt(t *Text, i int) Value {
	at := i * int(t.width)
	if t.width == 0 || t.width == mixedWidth {
		if l := t.asLong(); l != nil && l.shared != nil && i < len(l.shared.offsets) {
			at = int(l.shared.offsets[i])
		} else {
			at = rt.offset(t, i)
		}
	}
	return rt.firstChar(t.String()[at:])
}

// HasEven reports whether t has a code point i, and all of the same known size.
func (t *Text) HasEven(i uint64) bool { return i < uint64(t.runes) && t.width != mixedWidth }

// EvenAt returns where code point i starts in a text that HasEven it.
func (t *Text) EvenAt(i uint64) *byte { return t.byteAt(i * uint64(t.width)) }

func (t *Text) asLong() *longText {
	if !t.long {
		return nil
	}
	return (*longText)(unsafe.Pointer(t))
}
