package value

import (
	"math/big"
	"math/bits"
)

// These take any two integers or 布尔. Short ones are worked on here, since getting
// in and out of math/big costs more than the work.
const maxShortWords = 10

// bigOperands saves the calls of math/big their allocations.
type bigOperands struct {
	x, y, z, quotient, remainder big.Int
	spare                        [2][1]big.Word
}

// ViaBig returns what operate gives for a and b, which is expected to take about that many bits.
func (rt *Runtime) ViaBig(operate func(z, x, y *big.Int) *big.Int, a, b Value, bitCount int) Value {
	return rt.viaBig(nil, operate, a, b, bitCount/bits.UintSize+2)
}

// viaBig returns what operate gives for a and b, which takes at most that many words.
func (rt *Runtime) viaBig(into *Scratch, operate func(z, x, y *big.Int) *big.Int, a, b Value, words int) Value {
	s, h := &rt.operands, into.room(&rt.pool, words)
	room := h.words(words)
	z := operate(s.z.SetBits(room[:0]), a.setBigInt(&s.x, &s.spare[0]), b.setBigInt(&s.y, &s.spare[1]))
	if 2*len(z.Bits()) < words || &z.Bits()[0] != &room[0] { // a short result must not hold on to all the room
		return rt.pool.bigInt(z)
	}
	return integer(h, z.Bits(), z.Sign() < 0)
}

// addIntegers returns a + b, or a - b.
func (rt *Runtime) addIntegers(into *Scratch, a, b Value, subtract bool) Value {
	var spare [2][1]big.Word
	x, y := a.magnitude(&spare[0]), b.magnitude(&spare[1])
	if words := max(len(x), len(y)); words > maxShortWords && subtract {
		return rt.viaBig(into, (*big.Int).Sub, a, b, words+1)
	} else if words > maxShortWords {
		return rt.viaBig(into, (*big.Int).Add, a, b, words+1)
	}
	negative := a.Int() < 0
	opposed := negative != (b.Int() < 0) != subtract
	if len(x) < len(y) || opposed && compareMagnitudes(x, y) < 0 {
		x, y, negative = y, x, negative != opposed
	}
	h := into.room(&rt.pool, len(x)+1)
	z := h.words(len(x) + 1)
	if opposed {
		subtractMagnitudes(z, x, y)
	} else {
		addMagnitudes(z, x, y)
	}
	return integer(h, z, negative)
}

// addMagnitudes sets z to x + y, where x is not the shorter.
func addMagnitudes(z, x, y magnitude) {
	var word, carry uint
	low, lowSum := x[:len(y)], z[:len(y)]
	for i := range y {
		word, carry = bits.Add(uint(low[i]), uint(y[i]), carry)
		lowSum[i] = big.Word(word)
	}
	for i := len(y); i < len(x); i++ {
		word, carry = bits.Add(uint(x[i]), 0, carry)
		z[i] = big.Word(word)
	}
	z[len(x)] = big.Word(carry)
}

// subtractMagnitudes sets z to x - y, where x is not the smaller.
func subtractMagnitudes(z, x, y magnitude) {
	var word, borrow uint
	low, lowRest := x[:len(y)], z[:len(y)]
	for i := range y {
		word, borrow = bits.Sub(uint(low[i]), uint(y[i]), borrow)
		lowRest[i] = big.Word(word)
	}
	for i := len(y); i < len(x); i++ {
		word, borrow = bits.Sub(uint(x[i]), 0, borrow)
		z[i] = big.Word(word)
	}
}

func (rt *Runtime) multiplyIntegers(into *Scratch, a, b Value) (Value, error) {
	var spare [2][1]big.Word
	x, y := a.magnitude(&spare[0]), b.magnitude(&spare[1])
	words := len(x) + len(y)
	if len(x)*len(y) > 2*maxShortWords {
		if err := rt.ReserveInt(float64(bitLen(x) + bitLen(y))); err != nil {
			return Value{}, err
		}
		return rt.viaBig(into, (*big.Int).Mul, a, b, words), nil
	}
	if len(x) < len(y) {
		x, y = y, x
	}
	h := into.room(&rt.pool, words)
	z := h.words(words)
	for i, factor := range y {
		z[i+len(x)] = addMultiple(z[i:], x, factor)
	}
	return integer(h, z, a.Int()^b.Int() < 0), nil
}

// BitLen returns the number of bits in the magnitude of an integer.
func BitLen(v Value) int { return bitLen(v.magnitude(new([1]big.Word))) }

func bitLen(x magnitude) int { return (len(x)-1)*bits.UintSize + bits.Len(uint(x[len(x)-1])) }

// addMultiple adds x times factor to as many words of z, and returns the carry.
func addMultiple(z, x magnitude, factor big.Word) big.Word {
	var carry uint
	z = z[:len(x)]
	for i, word := range x {
		high, low := bits.Mul(uint(word), uint(factor))
		low, c := bits.Add(low, uint(z[i]), 0)
		high, _ = bits.Add(high, 0, c)
		low, c = bits.Add(low, carry, 0)
		carry, _ = bits.Add(high, 0, c)
		z[i] = big.Word(low)
	}
	return big.Word(carry)
}
