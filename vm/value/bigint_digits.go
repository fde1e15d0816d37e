package value

import (
	"math/big"
	"math/bits"
	"slices"
	"strconv"
)

// Digits are converted a word's worth at a time. For long numbers math/big has a better way.
const (
	wordDigits = 18
	wordBase   = 1e18
)

// appendBigInt appends the decimal digits of v, with its sign.
func appendBigInt(out []byte, v Value) []byte {
	x := v.magnitude(nil)
	if len(x) > maxShortWords {
		return v.BigInt().Append(out, 10)
	}
	var room, groupRoom [maxShortWords + 2]big.Word
	rest, groups := append(room[:0], x...), groupRoom[:0]
	for len(rest) > 1 {
		if groups = append(groups, divideByWord(rest, rest, wordBase)); rest[len(rest)-1] == 0 {
			rest = rest[:len(rest)-1]
		}
	}
	if v.Int() < 0 {
		out = append(out, '-')
	}
	out = strconv.AppendUint(out, uint64(rest[0]), 10)
	for _, group := range slices.Backward(groups) {
		// The leading 1 keeps the zeros, and lands on the last digit so far.
		last := len(out) - 1
		digit := out[last]
		out = strconv.AppendUint(out[:last], uint64(wordBase+group), 10)
		out[last] = digit
	}
	return out
}

// parseDigits takes ASCII digits. It works in halves, or the time would be quadratic.
func parseDigits(digits string) *big.Int {
	if half := len(digits) / 2; half > 2000 {
		n := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(len(digits)-half)), nil)
		return n.Add(n.Mul(n, parseDigits(digits[:half])), parseDigits(digits[half:]))
	}
	z := make(magnitude, 0, len(digits)/wordDigits+1)
	for size := (len(digits)-1)%wordDigits + 1; digits != ""; digits, size = digits[size:], wordDigits {
		carry := uint(PlainInt(digits[:size]).Int())
		for i, word := range z {
			high, low := bits.Mul(uint(word), wordBase)
			low, carry = bits.Add(low, carry, 0)
			z[i], carry = big.Word(low), high+carry
		}
		if carry != 0 {
			z = append(z, big.Word(carry))
		}
	}
	return new(big.Int).SetBits(z)
}
