package value

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"strings"
	"unsafe"
)

// Most keys, words and fields fit in two machine words. Such a tiny text is
// padded with zeros to that size, so joining, comparing and hashing it need no
// loop, no call and no branch that depends on its length.
const maxTinyText = 16

type tinyText struct {
	Text
	bytes [maxTinyText]byte
}

// newTiny is newShortText for a size that is known to be tiny.
func (p *pool) newTiny(size uint32) *tinyText {
	t := (*tinyText)(p.take(unsafe.Sizeof(tinyText{})))
	t.kind, t.size = KindText, size
	return t
}

// Lead returns the first eight bytes of t as a number. Two that differ order their texts.
func (t *Text) Lead() uint64 { return binary.BigEndian.Uint64((*[8]byte)(t.data())[:]) }

// IsTiny reports whether t may be given to SameTiny.
func (t *Text) IsTiny() bool { return t.size <= maxTinyText }

func (t *Text) words() (low, high uint64) {
	bytes := &(*tinyText)(unsafe.Pointer(t)).bytes
	return binary.LittleEndian.Uint64(bytes[:8]), binary.LittleEndian.Uint64(bytes[8:])
}

func (t *tinyText) fill(low, high uint64) *Text {
	binary.LittleEndian.PutUint64(t.bytes[:8], low)
	binary.LittleEndian.PutUint64(t.bytes[8:], high)
	return &t.Text
}

// SameTiny reports whether t, which is tiny, equals u.
func (t *Text) SameTiny(u *Text) bool {
	return t.size == u.size && (*tinyText)(unsafe.Pointer(t)).bytes == (*tinyText)(unsafe.Pointer(u)).bytes
}

// Has reports whether part occurs in t. Mostly one character is sought among a few.
func (t *Text) Has(part *Text) bool {
	if part.size != 1 {
		return strings.Contains(t.String(), part.String())
	}
	c := *part.byteAt(0)
	if !t.IsTiny() || c == 0 {
		return strings.IndexByte(t.String(), c) >= 0
	}
	low, high := t.words()
	return matchingBytes(low, uint64(c))|matchingBytes(high, uint64(c)) != 0
}

// join fills in sum, which has the size of a and b together.
func (sum *tinyText) join(a, b *Text) *Text {
	aLow, aHigh := a.words()
	bLow, bHigh := b.words()
	// A count that wraps round is too large, and a shift by it gives 0.
	shift := uint(a.size) * 8
	return sum.fill(aLow|bLow<<shift, aHigh|bHigh<<shift|bLow>>(64-shift)|bLow<<(shift-64))
}

func (t *Text) hashTiny() uint32 {
	low, high := t.words()
	return hashWords(low, high, t.size)
}

func hashWords(low, high uint64, size uint32) uint32 {
	high, low = bits.Mul64(low^tinySeeds[0], high^tinySeeds[1])
	return hashBits(low^high+uint64(size)) | 1<<31
}

func compareTiny(a, b *Text) Order {
	aLow, aHigh := a.words()
	bLow, bHigh := b.words()
	x, y := uint64(a.size), uint64(b.size)
	if aLow != bLow {
		x, y = bits.ReverseBytes64(aLow), bits.ReverseBytes64(bLow)
	} else if aHigh != bHigh {
		x, y = bits.ReverseBytes64(aHigh), bits.ReverseBytes64(bHigh)
	}
	return Order(cmp.Compare(x, y))
}
