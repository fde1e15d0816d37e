package value

import (
	"encoding/binary"
	"math/bits"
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
	bytes   []byte     // empty unless the texts came from Concat
	offsets []uint32   // where each code point starts, as far as anyone has asked
	batch   []longText // the texts of the latest additions, and room for more
}

const (
	textHeaderSize = int(unsafe.Sizeof(Text{}))
	maxShortText   = 128 - textHeaderSize
	mixedWidth     = 0xFF
)

// newShortText returns a text of the given size, whose room is to be filled in.
func (p *pool) newShortText(size int) *Text {
	t := (*Text)(p.take(uintptr(textHeaderSize+7+max(size, maxTinyText)) &^ 7))
	t.kind, t.size = KindText, uint32(size)
	return t
}

// room returns the bytes of a short text.
func (t *Text) room() []byte {
	return (*[maxShortText]byte)(unsafe.Add(unsafe.Pointer(t), textHeaderSize))[:t.size:t.size]
}

func (t *longText) init(s string, shared *textBuffer) *Text {
	t.kind, t.long, t.size, t.s, t.shared = KindText, true, uint32(len(s)), s, shared
	return &t.Text
}

func newLongText(s string) *Text { return new(longText).init(s, nil) }

// newText is newShortText for any size.
func (p *pool) newText(size int) (*Text, []byte) {
	if size <= maxShortText {
		t := p.newShortText(size)
		return t, t.room()
	}
	data := make([]byte, size)
	return newLongText(unsafe.String(&data[0], size)), data
}

// Str returns s, which must be valid UTF-8, as a 文本.
func Str(s string) Value {
	if len(s) > maxShortText {
		return newLongText(s).Value()
	}
	return StrOf(unsafe.Slice(unsafe.StringData(s), len(s)))
}

// StrOf is Str for a buffer that the caller goes on using.
func StrOf(b []byte) Value {
	t, data := new(pool).newText(len(b))
	copy(data, b)
	return t.Value()
}

// Str is the function [Str], and quicker.
func (rt *Runtime) Str(s string) Value {
	if len(s) > maxShortText {
		return Str(s)
	}
	return rt.shortStr(s)
}

// StrOf is the function [StrOf], and quicker. It lets b stay on Go's stack.
func (rt *Runtime) StrOf(b []byte) Value {
	if len(b) > maxShortText {
		return StrOf(b)
	}
	return rt.shortStr(unsafe.String(unsafe.SliceData(b), len(b)))
}

// shortStr keeps no hold on s.
func (rt *Runtime) shortStr(s string) Value {
	switch {
	case len(s) > maxTinyText:
		t := rt.pool.newShortText(len(s))
		copy(t.room(), s)
		return t.Value()
	case isChar(s):
		return rt.firstChar(s)
	}
	low, high := padded(s)
	return rt.pool.newTiny(uint32(len(s))).fill(low, high).Value()
}

// Text returns the object behind a 文本.
func (v Value) Text() *Text { return (*Text)(v.p) }

// Str returns the content of a 文本.
func (v Value) Str() string { return (*Text)(v.p).String() }

// Value returns t as a Value.
func (t *Text) Value() Value { return Value{p: unsafe.Pointer(t)} }

func (t *Text) String() string { return unsafe.String((*byte)(t.data()), t.size) }

func (t *Text) data() unsafe.Pointer {
	if t.long {
		return unsafe.Pointer(unsafe.StringData((*longText)(unsafe.Pointer(t)).s))
	}
	return unsafe.Add(unsafe.Pointer(t), textHeaderSize)
}

func (t *Text) byteAt(i uint64) *byte { return (*byte)(unsafe.Add(t.data(), i)) }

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

// IsEmpty reports whether t has no code points.
func (t *Text) IsEmpty() bool { return t.size == 0 }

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
	s := t.String()
	if !t.long {
		s = unsafe.String(unsafe.StringData(s), (len(s)+7)&^7) // the padding is zeros, which count for nothing
	}
	continuations, hasFourByteRune := countBytes(s)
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
