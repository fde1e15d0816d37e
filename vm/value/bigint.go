package value

import (
	"cmp"
	"math/big"
	"unsafe"
)

// A KindBigInt is a header followed by its magnitude, in memory that the collector
// does not scan. The Value's n counts the words, and has the number's sign.

// A magnitude has its lowest word first, and no zero word last.
type magnitude = []big.Word

// A word holds any KindInt. Nothing here works with words of 32 bits.
const _ big.Word = 1 << 63

// newBigInt returns a header with room for that many words after it.
func (p *pool) newBigInt(words int) *header {
	h := (*header)(p.take(8 * uintptr(1+words)))
	h.kind = KindBigInt
	return h
}

// words returns the first n words after the header of a KindBigInt.
func (h *header) words(n int) magnitude {
	return (*[1 << 30]big.Word)(unsafe.Add(unsafe.Pointer(h), unsafe.Sizeof(*h)))[:n:n]
}

// integer returns the number whose words follow h, of KindInt if it fits.
func integer(h *header, z magnitude, negative bool) Value {
	n := len(z)
	for n > 1 && z[n-1] == 0 {
		n--
	}
	v := Value{unsafe.Pointer(h), uint64(n)}
	if n == 1 && (z[0] < 1<<63 || negative && z[0] == 1<<63) {
		v = Value{unsafe.Pointer(&intTag), uint64(z[0])}
	}
	if negative {
		v.n = -v.n
	}
	return v
}

// BigInt returns n as a 整数, of KindInt if it fits.
func BigInt(n *big.Int) Value { return new(pool).bigInt(n) }

func (p *pool) bigInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	h := p.newBigInt(len(n.Bits()))
	z := h.words(len(n.Bits()))
	copy(z, n.Bits())
	return integer(h, z, n.Sign() < 0)
}

// BigInt returns the content of any integer or 布尔. The caller must not change it.
func (v Value) BigInt() *big.Int {
	return v.setBigInt(new(big.Int), new([1]big.Word))
}

func (v Value) setBigInt(z *big.Int, spare *[1]big.Word) *big.Int {
	if z.SetBits(v.magnitude(spare)); v.Int() < 0 {
		z.Neg(z)
	}
	return z
}

// magnitude returns the words of any integer or 布尔, in spare if it has none. 0 has one word.
func (v Value) magnitude(spare *[1]big.Word) magnitude {
	size := big.Word(max(v.Int(), -v.Int()))
	if *(*Kind)(v.p) != KindBigInt {
		spare[0] = size
		return spare[:]
	}
	return (*header)(v.p).words(int(size))
}

// compareIntegers takes any two integers or 布尔.
func compareIntegers(a, b Value) Order {
	var spare [2][1]big.Word
	if (a.Int() < 0) != (b.Int() < 0) {
		return Order(cmp.Compare(a.Int(), b.Int()))
	} else if a.Int() < 0 {
		a, b = b, a
	}
	return Order(compareMagnitudes(a.magnitude(&spare[0]), b.magnitude(&spare[1])))
}

func compareMagnitudes(x, y magnitude) int {
	if len(x) != len(y) {
		return cmp.Compare(len(x), len(y))
	}
	i := len(x) - 1
	for i > 0 && x[i] == y[i] {
		i--
	}
	return cmp.Compare(x[i], y[i])
}
