package value

import (
	"math"
	"math/big"
	"testing"
)

func TestSmallArithmeticAgreesWithBig(t *testing.T) {
	rt := &Runtime{}
	edges := []int64{math.MinInt64, math.MinInt64 + 1, -1 << 53, -1 << 32, -3037000500, -7, -2, -1, 0,
		1, 2, 3, 63, 64, 3037000499, 1 << 31, 1<<53 + 1, math.MaxInt64}
	for op := opAdd; op <= opPow; op++ {
		for _, x := range edges {
			for _, y := range edges {
				if op >= opDiv && y == 0 || op == opPow && (y < 0 || y > 64) {
					continue
				}
				got, _ := rt.arithmetic(op, Int(x), Int(y))
				if want, err := rt.bigArithmetic(op, Int(x), Int(y)); err != nil || !Same(got, want) {
					t.Errorf("%d %s %d = %s, want %s (%v)", x, op, y, Preview(got, 0), Preview(want, 0), err)
				}
			}
		}
	}
}

// The exponent is a number of quarters, so that square roots give the exact answer.
func TestPowIsCorrectlyRounded(t *testing.T) {
	r := seeded()
	for range 2000 {
		x, quarters := math.Exp(r.NormFloat64()*2), r.IntN(801)-400
		root, exact := big.NewFloat(x).SetPrec(200), big.NewFloat(1).SetPrec(200)
		root.Sqrt(root).Sqrt(root)
		for range max(quarters, -quarters) {
			exact.Mul(exact, root)
		}
		if quarters < 0 {
			exact.Quo(big.NewFloat(1), exact)
		}
		y := float64(quarters) / 4
		if want, _ := exact.Float64(); pow(x, y) != want {
			t.Errorf("pow(%v, %v) = %v, want %v", x, y, pow(x, y), want)
		}
	}
}

func TestFmodIsExact(t *testing.T) {
	r := seeded()
	for range 5000 {
		y := float64(r.IntN(41)-20)/10 + 0.01
		x := y * math.Round(r.NormFloat64()*math.Pow10(r.IntN(20)))
		if got, want := fmod(x, y), math.Mod(x, y); got != want {
			t.Errorf("fmod(%v, %v) = %v, want %v", x, y, got, want)
		}
	}
}
