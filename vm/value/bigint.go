package value

import (
	"cmp"
	"math/big"
	"math/bits"
	"slices"
	"unsafe"
)

// A KindBigInt is a header followed by its magnitude, in memory that the collector
// does not scan. The Value's n counts the words, and has the number's sign.

// A magnitude has its lowest word first, and no zero word last.
type magnitude = []big.Word

// A word holds any KindInt. Nothing here works with words of 32 bits.
const _ big.Word = 1 << 63

// maxShortWords is how far the loops here are quicker than the call of math/big's.
const maxShortWords = 12

// newBigInt returns a header, and room for that many words after it.
func (p *pool) newBigInt(words int) (*header, magnitude) {
	h := (*header)(p.words(1 + words))
	h.kind = KindBigInt
	return h, unsafe.Slice((*big.Word)(unsafe.Pointer(h)), 1+words)[1:]
}

// integer returns the number whose words follow h, of KindInt if it fits.
func integer(h *header, z magnitude, negative bool) Value {
	n := len(z)
	for n > 1 && z[n-1] == 0 {
		n--
	}
	sign := int64(1)
	if negative {
		sign = -1
	}
	if n == 1 && (z[0] < 1<<63 || z[0] == 1<<63 && negative) {
		return Int(sign * int64(z[0]))
	}
	return Value{unsafe.Pointer(h), uint64(sign * int64(n))}
}

// BigInt returns n as a 整数, of KindInt if it fits.
func BigInt(n *big.Int) Value { return new(pool).bigInt(n) }

func (p *pool) bigInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	h, z := p.newBigInt(len(n.Bits()))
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
	return unsafe.Slice((*big.Word)(unsafe.Add(v.p, unsafe.Sizeof(header{}))), uint32(size))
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

// shortArithmetic takes any two integers. It returns an unset value where math/big
// is the quicker way. A divisor is not 0.
func (p *pool) shortArithmetic(op operator, a, b Value) Value {
	var spare [2][1]big.Word
	x, y := a.magnitude(&spare[0]), b.magnitude(&spare[1])
	xNegative, yNegative := a.Int() < 0, b.Int() < 0
	switch {
	case op == opMod && b.IsInt() && !yNegative:
		remainder := divideByWord(nil, x, y[0])
		if xNegative && remainder != 0 {
			remainder = y[0] - remainder
		}
		return Int(int64(remainder))
	case max(len(x), len(y)) > maxShortWords:
	case op == opAdd || op == opSub:
		return p.add(x, y, xNegative, yNegative != (op == opSub))
	case op == opMul && len(x)*len(y) <= 3*maxShortWords:
		h, z := p.newBigInt(len(x) + len(y))
		multiplyMagnitudes(z, x, y)
		return integer(h, z, xNegative != yNegative)
	case xNegative || yNegative:
	case op == opFloorDiv && len(y) == 1:
		h, z := p.newBigInt(len(x))
		divideByWord(z, x, y[0])
		return integer(h, z, false)
	case op == opMod && len(y) == 1:
		h, z := p.newBigInt(1)
		z[0] = divideByWord(nil, x, y[0])
		return integer(h, z, false)
	case op == opMod && isPowerOfTwo(y): // as in a hash or generator of 64 bits
		h, z := p.newBigInt(len(y))
		copy(z, x)
		z[len(y)-1] &= y[len(y)-1] - 1
		return integer(h, z, false)
	}
	return Value{}
}

func isPowerOfTwo(x magnitude) bool {
	last := len(x) - 1
	return x[last]&(x[last]-1) == 0 && slices.Max(x[:last]) == 0
}

func (p *pool) add(x, y magnitude, xNegative, yNegative bool) Value {
	if len(x) < len(y) || xNegative != yNegative && compareMagnitudes(x, y) < 0 {
		x, y, xNegative, yNegative = y, x, yNegative, xNegative
	}
	// To subtract is to add the complement and one.
	var flip, carry uint
	if xNegative != yNegative {
		flip, carry = ^flip, 1
	}
	h, z := p.newBigInt(len(x) + 1)
	for i, word := range x {
		other := flip
		if i < len(y) {
			other ^= uint(y[i])
		}
		var sum uint
		sum, carry = bits.Add(uint(word), other, carry)
		z[i] = big.Word(sum)
	}
	z[len(x)] = big.Word(carry &^ flip)
	return integer(h, z, xNegative)
}

// multiplyMagnitudes sets z, which is all zeros, to x times y.
func multiplyMagnitudes(z, x, y magnitude) {
	for j, factor := range y {
		row, carry := z[j:][:len(x)+1], uint(0)
		for i, word := range x {
			high, low := bits.Mul(uint(word), uint(factor))
			low, c := bits.Add(low, uint(row[i]), 0)
			high, _ = bits.Add(high, 0, c)
			low, c = bits.Add(low, carry, 0)
			carry, _ = bits.Add(high, 0, c)
			row[i] = big.Word(low)
		}
		row[len(x)] = big.Word(carry)
	}
}

// divideByWord returns the remainder, and stores the quotient in z unless that is nil.
func divideByWord(z, x magnitude, divisor big.Word) big.Word {
	var quotient, remainder uint
	for i := len(x) - 1; i >= 0; i-- {
		if quotient, remainder = bits.Div(remainder, uint(x[i]), uint(divisor)); z != nil {
			z[i] = big.Word(quotient)
		}
	}
	return big.Word(remainder)
}
