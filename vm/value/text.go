package value

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
	"unsafe"
)

// MaxTextSize is the most bytes that a text may hold. Code that builds a text
// from a program's input asks [Runtime.ReserveText] first.
const MaxTextSize = 1 << 30

// A Text is an immutable run of code points, held as valid UTF-8.
//
// The bytes of a short text follow it in one allocation that holds no pointer,
// so the collector never scans it. A long text is the start of a longText.
type Text struct {
	kind  Kind
	long  bool
	width uint8  // bytes per code point if all agree, else mixedWidth; 0 until measured
	hash  uint32 // 0 until computed
	size  uint32 // in bytes
	runes uint32 // valid once measured
}

type longText struct {
	Text
	s      string
	shared *textBuffer // nil until needed
}

// A textBuffer is shared by long texts that are prefixes of one another. Bytes
// are only ever added to it, which makes 文 = 文 + 字 in a loop linear.
type textBuffer struct {
	bytes   []byte   // empty unless the texts came from Concat
	offsets []uint32 // where each code point starts, as far as anyone has asked
}

const (
	textHeaderSize = int(unsafe.Sizeof(Text{}))
	maxShortText   = 128 - textHeaderSize
	mixedWidth     = 0xFF
)

// newShortText returns a text of the given size and its bytes, to be filled in.
func newShortText(size int) (*Text, []byte) {
	block := make([]byte, textHeaderSize+max(size, maxTinyText))
	t := (*Text)(unsafe.Pointer(unsafe.SliceData(block)))
	t.kind, t.size = KindText, uint32(size)
	return t, block[textHeaderSize:][:size][:size]
}

func newLongText(s string, shared *textBuffer) *Text {
	return &(&longText{Text{kind: KindText, long: true, size: uint32(len(s))}, s, shared}).Text
}

// newText is newShortText for any size.
func newText(size int) (*Text, []byte) {
	if size <= maxShortText {
		return newShortText(size)
	}
	data := make([]byte, size)
	return newLongText(unsafe.String(&data[0], size), nil), data
}

// Str returns s, which must be valid UTF-8, as a 文本.
func Str(s string) Value {
	if len(s) > maxShortText {
		return newLongText(s, nil).Value()
	}
	t, data := newShortText(len(s))
	copy(data, s)
	return t.Value()
}

// StrOf is Str for a buffer that the caller goes on using.
func StrOf(b []byte) Value {
	if len(b) > maxShortText {
		return Str(string(b))
	}
	t, data := newShortText(len(b))
	copy(data, b)
	return t.Value()
}

// Text returns the object behind a 文本.
func (v Value) Text() *Text { return (*Text)(v.p) }

// Str returns the content of a 文本.
func (v Value) Str() string { return (*Text)(v.p).String() }

// Value returns t as a Value.
func (t *Text) Value() Value { return Value{p: unsafe.Pointer(t)} }

func (t *Text) String() string {
	if t.long {
		return (*longText)(unsafe.Pointer(t)).s
	}
	return unsafe.String((*byte)(unsafe.Add(unsafe.Pointer(t), textHeaderSize)), t.size)
}

// Equal reports whether t and u hold the same code points.
func (t *Text) Equal(u *Text) bool {
	if t.IsTiny() {
		return t.SameTiny(u)
	}
	return t.size == u.size && t.String() == u.String()
}

// Len returns the number of code points.
func (t *Text) Len() int {
	if t.width == 0 {
		t.measure()
	}
	return int(t.runes)
}

// KnownLen returns Len if that has been counted and is not 0, and otherwise 0.
func (t *Text) KnownLen() int { return int(t.runes) }

// countBytes looks at valid UTF-8 eight bytes at a time.
func countBytes(s string) (continuations int, hasFourByteRune bool) {
	const high = 0x8080808080808080
	data := unsafe.Slice(unsafe.StringData(s), len(s))
	var fourByteLeads uint64
	count := func(w uint64) {
		continuations += bits.OnesCount64(w &^ (w << 1) & high)
		fourByteLeads |= w & (w << 1) & (w << 2) & (w << 3) & high
	}
	for ; len(data) >= 8; data = data[8:] {
		count(binary.LittleEndian.Uint64(data))
	}
	var tail uint64
	for _, b := range data {
		tail = tail<<8 | uint64(b)
	}
	count(tail)
	return continuations, fourByteLeads != 0
}

func (t *Text) measure() {
	continuations, hasFourByteRune := countBytes(t.String())
	t.runes = t.size - uint32(continuations)
	switch {
	case continuations == 0:
		t.width = 1
	case t.size == 3*t.runes && !hasFourByteRune:
		t.width = 3
	default:
		t.width = mixedWidth
	}
}

// Offset returns the byte offset of code point i, for 0 <= i <= Len, in
// amortised constant time.
func (t *Text) Offset(i int) int {
	switch {
	case i == t.Len():
		return int(t.size)
	case t.width != mixedWidth:
		return i * int(t.width)
	case !t.long:
		s, at := t.String(), 0
		for ; i > 0; i-- {
			at += runeSize(s[at])
		}
		return at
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

// Slice returns the code points from i up to j, for 0 <= i <= j <= Len.
func (t *Text) Slice(i, j int) Value {
	part := Str(t.String()[t.Offset(i):t.Offset(j)])
	if t.width != mixedWidth && j > i {
		part.Text().width, part.Text().runes = t.width, uint32(j-i)
	}
	return part
}

// At returns code point i, for 0 <= i < Len.
func (t *Text) At(i int) rune {
	if t.width == 1 {
		return rune(t.String()[i])
	}
	r, _ := utf8.DecodeRuneInString(t.String()[t.Offset(i):])
	return r
}

// charAt is Char of At, for a measured text, with the common cases spelt out.
func (rt *Runtime) charAt(t *Text, i int) Value {
	s, at := t.String(), i*int(t.width)
	if t.width == mixedWidth {
		if l := t.asLong(); l != nil && l.shared != nil && i < len(l.shared.offsets) {
			at = int(l.shared.offsets[i])
		} else {
			at = t.Offset(i)
		}
	}
	char, _ := rt.firstChar(s[at:])
	return char
}

func (t *Text) asLong() *longText {
	if !t.long {
		return nil
	}
	return (*longText)(unsafe.Pointer(t))
}
