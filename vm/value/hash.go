package value

import (
	"hash/maphash"
	"math"
	"math/big"
	"math/bits"
)

// Tables keep insertion order, so no hash is ever visible to a program: it may
// depend on a random seed or an address without making runs differ.
var (
	hashSeed  = maphash.MakeSeed()
	tinySeeds = [2]uint64{maphash.String(hashSeed, "0"), maphash.String(hashSeed, "1")}
)

// Hashable reports whether v may be a dict key or a set member.
func (v Value) Hashable() bool { return !unhashableKinds.has(v) }

// Hash returns the hash of t, which is never 0.
func (t *Text) Hash() uint32 {
	switch {
	case t.hash != 0:
	case t.IsTiny():
		t.hash = t.hashTiny()
	default:
		t.hash = uint32(maphash.String(hashSeed, t.String())) | 1<<31
	}
	return t.hash
}

// goldenRatio is an odd factor that mixes all bits into the high ones.
const goldenRatio = 0x9E3779B97F4A7C15

// hashBits spreads keys of any stride. One multiplication leaves some in clusters.
func hashBits(n uint64) uint32 {
	n *= goldenRatio
	return uint32((n ^ n>>32) * goldenRatio >> 32)
}

// A hash says where a key is sought in an index.
type hash struct {
	home uint32 // the first place
	bits uint32 // well mixed
}

// stride is the distance between places. Being odd, it reaches them all.
func (h hash) stride() uint32 { return bits.RotateLeft32(h.bits, 16) | 1 }

func (h hash) tag() uint64 { return uint64(uint8(h.bits >> 16)) }

func scattered(bits uint32) hash { return hash{bits, bits} }

// hashInt keeps neighbouring integers side by side, so that a run of them never
// collides and stays in the cache.
func hashInt(n uint64) hash { return hash{uint32(n), hashBits(n)} }

// hashKey gives equal keys equal hashes.
func hashKey(v Value) hash {
	switch v.Kind() {
	case KindText:
		return scattered(v.Text().Hash())
	case KindInt, KindBool:
		return hashInt(v.n)
	case KindFloat:
		if whole := wholeNumber(v); whole != v {
			return hashKey(whole)
		}
	case KindBigInt:
		var h uint64
		for _, word := range v.magnitude(nil) {
			h = h*1_000_003 + uint64(word)
		}
		return scattered(hashBits(h))
	case KindBytes:
		return scattered(uint32(maphash.String(hashSeed, v.Bytes())))
	case KindNative:
		if state, ok := StateOf[Ordinal](v); ok {
			return scattered(hashBits(uint64(state.Ordinal())))
		}
	}
	return scattered(hashBits(uint64(uintptr(v.p)) + v.n))
}

// wholeNumber returns the integer that a 布尔 or a whole 小数 equals, and otherwise v.
func wholeNumber(v Value) Value {
	if v.IsBool() {
		return Int(v.Int())
	}
	if f := v.Float(); v.IsFloat() && f == math.Trunc(f) && !math.IsInf(f, 0) {
		if math.Abs(f) < 1<<63 {
			return Int(int64(f))
		}
		n, _ := big.NewFloat(f).Int(nil)
		return BigInt(n)
	}
	return v
}

// sameKey reports whether two values that are not identical are one key.
func sameKey(a, b Value) bool {
	switch a.Kind() {
	case KindText:
		return b.Is(KindText) && a.Text().Equal(b.Text())
	case KindBytes:
		return b.Is(KindBytes) && a.Bytes() == b.Bytes()
	case KindNative:
		return compareOrdinals(a, b) == Tied
	case KindInt:
		return !b.IsInt() && a == wholeNumber(b)
	case KindBool, KindFloat, KindBigInt:
		a, b = wholeNumber(a), wholeNumber(b)
		return a == b || a.Is(KindBigInt) && b.Is(KindBigInt) && compareIntegers(a, b) == Tied
	}
	return false
}
