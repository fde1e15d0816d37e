package value

import (
	"math/big"
	"math/bits"
	"slices"
)

// divideIntegers returns a // b, or a % b. b is not 0.
func (rt *Runtime) divideIntegers(a, b Value, wantRemainder bool) Value {
	s := &rt.operands
	if a.Int()|b.Int() >= 0 {
		if result := rt.pool.divideMagnitudes(a.magnitude(&s.spare[0]), b.magnitude(&s.spare[1]), wantRemainder); result.IsSet() {
			return result
		}
	}
	x, y := a.setBigInt(&s.x, &s.spare[0]), b.setBigInt(&s.y, &s.spare[1])
	if s.quotient.QuoRem(x, y, &s.remainder); s.remainder.Sign() == -y.Sign() {
		s.quotient.Sub(&s.quotient, big.NewInt(1))
		s.remainder.Add(&s.remainder, y)
	}
	if wantRemainder {
		return rt.pool.bigInt(&s.remainder)
	}
	return rt.pool.bigInt(&s.quotient)
}

// divideMagnitudes returns an unset value where math/big is the quicker way.
func (p *pool) divideMagnitudes(x, y magnitude, wantRemainder bool) Value {
	switch last := len(y) - 1; {
	case last == 0 && wantRemainder && y[0] <= 1<<63:
		return Int(int64(remainderByWord(x, uint(y[0]))))
	case last == 0 && !wantRemainder && y[0]&(y[0]-1) == 0:
		h := p.newBigInt(len(x))
		shiftRight(h.words(len(x)), x, uint(bits.TrailingZeros(uint(y[0]))))
		return integer(h, h.words(len(x)), false)
	case last == 0 && !wantRemainder:
		h := p.newBigInt(len(x))
		divideByWord(h.words(len(x)), x, y[0])
		return integer(h, h.words(len(x)), false)
	case last > 0 && wantRemainder && y[last]&(y[last]-1) == 0 && slices.Max(y[:last]) == 0:
		// A power of two, as in a hash or a generator of 64 bits.
		h := p.newBigInt(len(y))
		z := h.words(len(y))
		copy(z, x)
		z[last] &= y[last] - 1
		return integer(h, z, false)
	case last > 0 && len(y) <= len(x) && len(x) <= maxShortWords:
		return p.divideLong(x, y, wantRemainder)
	}
	return Value{}
}

// divideLong is Knuth's algorithm D, for a divisor of two words or more, and no more than x has.
func (p *pool) divideLong(x, y magnitude, wantRemainder bool) Value {
	var restRoom, divisorRoom, quotientRoom [maxShortWords + 1]big.Word
	n, shift := len(y), uint(bits.LeadingZeros(uint(y[len(y)-1])))
	rest, divisor, result := restRoom[:len(x)+1], divisorRoom[:n+1], quotientRoom[:len(x)-n+1]
	shiftLeft(rest, x, shift)
	shiftLeft(divisor, y, shift)
	for i := len(result) - 1; i >= 0; i-- {
		// With the divisor's top bit set, this guess is at most two too high.
		part, guess := rest[i:i+n+1], ^uint(0)
		if part[n] < divisor[n-1] {
			var left uint
			guess, left = bits.Div(uint(part[n]), uint(part[n-1]), uint(divisor[n-1]))
			// One more word of each tells most of the wrong ones.
			high, low := bits.Mul(guess, uint(divisor[n-2]))
			_, tooHigh := bits.Sub(uint(part[n-2]), low, 0)
			_, tooHigh = bits.Sub(left, high, tooHigh)
			guess -= tooHigh
		}
		for part[n] -= subtractMultiple(part, divisor[:n], guess); part[n] != 0; guess-- {
			part[n] += addMultiple(part, divisor[:n], 1)
		}
		result[i] = big.Word(guess)
	}
	if wantRemainder {
		result = rest[:n]
		shiftRight(result, result, shift)
	}
	h := p.newBigInt(len(result))
	z := h.words(len(result))
	copy(z, result)
	return integer(h, z, false)
}

// shiftLeft sets z, which is one word longer than x, for a shift of less than a word.
// Counts that are plainly below 64 spare Go its checks.
func shiftLeft(z, x magnitude, shift uint) {
	var carry big.Word
	for i, word := range x {
		z[i], carry = word<<(shift%64)|carry, word>>1>>(^shift%64)
	}
	z[len(x)] = carry
}

// shiftRight sets z, which is as long as x, for a shift of less than a word.
func shiftRight(z, x magnitude, shift uint) {
	last := len(x) - 1
	for i := range last {
		z[i] = x[i]>>(shift%64) | x[i+1]<<1<<(^shift%64)
	}
	z[last] = x[last] >> shift
}

// subtractMultiple is addMultiple for subtracting, and returns the borrow.
func subtractMultiple(z, x magnitude, factor uint) big.Word {
	var borrow uint
	z = z[:len(x)]
	for i, word := range x {
		high, low := bits.Mul(uint(word), factor)
		low, carry := bits.Add(low, borrow, 0)
		low, b := bits.Sub(uint(z[i]), low, 0)
		z[i], borrow = big.Word(low), high+carry+b
	}
	return big.Word(borrow)
}

// divideByWord stores the quotient in z, and returns the remainder.
func divideByWord(z, x magnitude, divisor big.Word) big.Word {
	var quotient, remainder uint
	for i := len(x) - 1; i >= 0; i-- {
		quotient, remainder = bits.Div(remainder, uint(x[i]), uint(divisor))
		z[i] = big.Word(quotient)
	}
	return big.Word(remainder)
}

// remainderByWord takes a divisor of at most 2**63.
func remainderByWord(x magnitude, divisor uint) uint {
	if divisor&(divisor-1) == 0 {
		return uint(x[0]) & (divisor - 1)
	}
	var quotient [3]big.Word
	if len(x) <= len(quotient) {
		return uint(divideByWord(quotient[:], x, big.Word(divisor)))
	}
	var high, low uint
	// Multiplying by what one and two words leave over is three times as quick as dividing.
	oneWord := bits.Rem(1, 0, divisor)
	twoWords := bits.Rem(oneWord, 0, divisor)
	for _, word := range slices.Backward(x) {
		lowHigh, lowLow := bits.Mul(low, oneWord)
		highHigh, highLow := bits.Mul(high, twoWords)
		sum, carry := bits.Add(lowLow, uint(word), 0)
		lowHigh, _ = bits.Add(lowHigh, 0, carry)
		low, carry = bits.Add(sum, highLow, 0)
		high, _ = bits.Add(lowHigh, highHigh, carry)
	}
	return bits.Rem(high, low, divisor)
}
