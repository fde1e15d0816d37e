package value

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// edgyInteger is made of the words at which carries and borrows happen.
func edgyInteger(r *rand.Rand) *big.Int {
	words := make([]big.Word, []int{1, 1, 2, 2, 3, r.IntN(3 * maxShortWords)}[r.IntN(6)])
	for i := range words {
		words[i] = []big.Word{0, 0, 1, 8, 10, 1 << 63, 1<<63 - 1, math.MaxUint64, big.Word(r.Uint64())}[r.IntN(9)]
	}
	n := new(big.Int).SetBits(words)
	if r.IntN(3) == 0 {
		n.Neg(n)
	}
	return n
}

func floorDivision(x, y *big.Int) (quotient, remainder *big.Int) {
	quotient, remainder = new(big.Int).DivMod(x, y, new(big.Int))
	if y.Sign() < 0 && remainder.Sign() != 0 {
		return quotient.Sub(quotient, big.NewInt(1)), remainder.Add(remainder, y)
	}
	return quotient, remainder
}

func TestIntegersAgreeWithMathBig(t *testing.T) {
	r, rt := seeded(), &Runtime{}
	rt.OpenPool()
	for range 30_000 {
		x, y := edgyInteger(r), edgyInteger(r)
		a, b := BigInt(x), BigInt(y)
		check := func(op operator, operate func(a, b Value) (Value, error), want *big.Int) {
			got, err := operate(a, b)
			if err != nil || got.BigInt().Cmp(want) != 0 || got.IsInt() != want.IsInt64() || hashKey(got) != hashKey(BigInt(want)) {
				t.Fatalf("%v %s %v = %s (%v), want %v", x, op, y, Preview(got, 2000), err, want)
			}
		}
		check(opAdd, rt.Add, new(big.Int).Add(x, y))
		check(opSub, rt.Sub, new(big.Int).Sub(x, y))
		check(opMul, rt.Mul, new(big.Int).Mul(x, y))
		if y.Sign() != 0 {
			quotient, remainder := floorDivision(x, y)
			check(opFloorDiv, rt.FloorDiv, quotient)
			check(opMod, rt.Mod, remainder)
		}
		order, _ := Compare(a, b)
		if equal, _ := Equal(a, b); int(order) != x.Cmp(y) || equal != (order == Tied) {
			t.Fatalf("%v and %v: order %d, equal %v", x, y, order, equal)
		}
		digits, _ := rt.ToText(a)
		if read, err := rt.ToInt(Str(digits)); digits != x.String() || err != nil || read.BigInt().Cmp(x) != 0 || read.IsInt() != x.IsInt64() {
			t.Fatalf("%v is written as %s, and read back as %s (%v)", x, digits, Preview(read, 2000), err)
		}
		if a.BigInt().Cmp(x) != 0 || b.BigInt().Cmp(y) != 0 {
			t.Fatalf("%v or %v has changed", x, y)
		}
	}
}
