package value

import (
	"encoding/binary"
	"unsafe"
)

// recentWords holds the last tiny text made with each of some hashes. Words and
// fields repeat, and one that is found here takes no new memory.
type recentWords [1024]struct {
	hash uint32
	text *Text
}

// Word is [Runtime.Str] for a piece cut from a line, which is likely to have been met before.
func (rt *Runtime) Word(s string) Value {
	if len(s) > maxTinyText || isChar(s) {
		return rt.Str(s)
	}
	low, high := padded(s)
	size := uint32(len(s))
	hash := hashWords(low, high, size)
	recent := &rt.words[hash%uint32(len(rt.words))]
	if recent.hash == hash {
		if l, h := recent.text.words(); l == low && h == high && recent.text.size == size {
			return recent.text.Value()
		}
	}
	t := rt.pool.newTiny(size).fill(low, high)
	t.hash, recent.hash, recent.text = hash, hash, t
	return t.Value()
}

// padded returns s padded with zeros, by loads that overlap.
func padded(s string) (low, high uint64) {
	switch b, n := unsafe.Slice(unsafe.StringData(s), len(s)), uint(len(s)); {
	case n >= 8:
		return binary.LittleEndian.Uint64(b), binary.LittleEndian.Uint64(b[n-8:]) >> (8 * (16 - n))
	case n >= 4:
		return uint64(binary.LittleEndian.Uint32(b)) | uint64(binary.LittleEndian.Uint32(b[n-4:]))<<(8*(n-4)&63), 0
	case n > 0:
		return uint64(b[0]) | uint64(b[n/2])<<(8*(n/2)&63) | uint64(b[n-1])<<(8*(n-1)&63), 0
	}
	return 0, 0
}
