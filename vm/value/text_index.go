package value

import (
	"unicode/utf8"
	"unsafe"
)

// An offsetCache holds where the code points start in the short texts of mixed width
// that were last indexed. Such a text has no room for that itself.
type offsetCache [8]shortOffsets

type shortOffsets struct {
	text    *Text
	known   int
	offsets [maxShortText]uint8
}

func (c *offsetCache) of(t *Text) *shortOffsets {
	return &c[uint64(uintptr(unsafe.Pointer(t)))*goldenRatio>>61]
}

func (c *offsetCache) offset(t *Text, i int) int {
	e := c.of(t)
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
	known := len(b.offsets)
	if n > cap(b.offsets) {
		b.offsets = append(make([]uint32, 0, max(n, 2*known)), b.offsets...)
	}
	// Counting the bytes that start one needs no branch, and no load that waits for another.
	offsets := b.offsets[:n]
	for ; known < n; at++ {
		offsets[known] = uint32(at)
		if utf8.RuneStart(s[at]) {
			known++
		}
	}
	b.offsets = offsets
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
	var at int
	if e := rt.offsets.of(t); e.text == t && i <= e.known { // offset's commonest case, without the call
		at = int(e.offsets[i])
	} else {
		at = rt.offset(t, i)
	}
	if char := rt.KnownChar(t.byteAt(uint64(at))); char != nil { // firstChar's own first step, without the call
		return char.Value()
	}
	return rt.firstChar(t.String()[at:])
}

// EvenAt returns where code point i starts, for 0 <= i < KnownLen, or nil if their sizes differ.
func (t *Text) EvenAt(i uint64) *byte {
	if t.width == mixedWidth {
		return nil
	}
	return t.byteAt(i * uint64(t.width))
}

// IndexedAt is EvenAt for a long text, as far as its offsets have been worked out.
func (t *Text) IndexedAt(i uint64) *byte {
	if t.long {
		if l := (*longText)(unsafe.Pointer(t)); l.shared != nil && i < uint64(len(l.shared.offsets)) {
			return (*byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(l.s)), l.shared.offsets[i]))
		}
	}
	return nil
}
