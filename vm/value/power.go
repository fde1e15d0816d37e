package value

import "math"

// pow is math.Pow, correctly rounded in all but the rarest cases. Go's own can be
// several units off in the last place, which shows as soon as 1.05 ** 10 is printed.
func pow(x, y float64) float64 {
	const maxMultiplied = 64
	switch {
	case y == 2:
		return x * x
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	case x == 0 || !isFinite(x) || !isFinite(y) || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	case x < 0 && math.Abs(y) < maxExactInt && int64(y)%2 != 0:
		return -pow(-x, y)
	}
	mantissa, exponent := math.Frexp(math.Abs(x))
	if halves := int(2 * y); math.Abs(y) <= maxMultiplied && float64(halves) == 2*y {
		return halfPower(mantissa, exponent, halves)
	}
	if mantissa < math.Sqrt2/2 {
		mantissa, exponent = 2*mantissa, exponent-1
	}
	// One step of Newton's method doubles the digits of the logarithm.
	rough := math.Log(mantissa)
	correction := expm1(extended{hi: -rough}).mul(extended{hi: mantissa}).add(extended{hi: mantissa - 1})
	log := timesLn2(float64(exponent)).add(extended{hi: rough}).add(correction)
	if product := log.hi * y; math.Abs(product) > 1000 {
		return math.Exp(product) // zero or infinite
	}
	product := log.mul(extended{hi: y})
	twos := math.RoundToEven(product.hi / math.Ln2)
	return expm1(product.add(timesLn2(-twos))).add(extended{hi: 1}).ldexp(int(twos))
}

// halfPower raises mantissa * 2**exponent to the power halves / 2.
func halfPower(mantissa float64, exponent, halves int) float64 {
	if exponent%2 != 0 {
		mantissa, exponent = 2*mantissa, exponent-1
	}
	count, power := max(halves, -halves), extended{hi: 1}
	if count%2 != 0 {
		root := math.Sqrt(mantissa)
		power = normalised(root, math.FMA(-root, root, mantissa)/(2*root))
	}
	for rest, base := count/2, (extended{hi: mantissa}); rest > 0; rest, base = rest>>1, base.mul(base) {
		if rest&1 == 1 {
			power = power.mul(base)
		}
	}
	if halves < 0 {
		rough := 1 / power.hi
		power = normalised(rough, rough*(math.FMA(-rough, power.hi, 1)-rough*power.lo))
	}
	return power.ldexp(exponent / 2 * halves)
}

// An extended is the number hi + lo, where hi is the nearest float: about 106 bits.
type extended struct{ hi, lo float64 }

// normalised takes a large and a small part.
func normalised(large, small float64) extended {
	hi := large + small
	return extended{hi, small - (hi - large)}
}

func (a extended) add(b extended) extended {
	sum := a.hi + b.hi
	fromB := sum - a.hi
	return normalised(sum, (a.hi-(sum-fromB))+(b.hi-fromB)+(a.lo+b.lo))
}

func (a extended) mul(b extended) extended {
	product := float64(a.hi * b.hi) // the conversion forbids fusing it into a later sum
	return normalised(product, math.FMA(a.hi, b.hi, -product)+(a.hi*b.lo+a.lo*b.hi))
}

// scaled multiplies by a power of two.
func (a extended) scaled(by float64) extended { return extended{a.hi * by, a.lo * by} }

// ldexp returns the float nearest to a times 2**n. A subnormal one has fewer digits than
// hi, which may then lie halfway between two.
func (a extended) ldexp(n int) float64 {
	const smallestNormal, halfSmallest = 0x1p-1022, -1075
	f := math.Ldexp(a.hi, n)
	if f <= smallestNormal {
		if lost := a.hi - math.Ldexp(f, -n); math.Abs(lost) == math.Ldexp(1, halfSmallest-n) && lost*a.lo > 0 {
			f += math.Copysign(math.SmallestNonzeroFloat64, lost)
		}
	}
	return f
}

func timesLn2(n float64) extended {
	const hi = 0x1.62e42fefa39efp-1
	return extended{hi, math.Ln2 - hi}.mul(extended{hi: n})
}

// expm1 returns e**x - 1 for |x| below a half: the series for x/64, squared six times.
func expm1(x extended) extended {
	const halvings = 6
	x = x.scaled(1.0 / (1 << halvings))
	r := x.hi
	tail := r * r * r * (1.0/6 + r*(1.0/24+r*(1.0/120+r*(1.0/720+r*(1.0/5040+r/40320)))))
	sum := x.add(x.mul(x).scaled(0.5)).add(extended{hi: tail})
	for range halvings {
		sum = sum.scaled(2).add(sum.mul(sum))
	}
	return sum
}

// fmod is math.Mod, which works bit by bit, with a short way for a modest quotient.
func fmod(x, y float64) float64 {
	if quotient := math.Trunc(x / y); math.Abs(quotient) < maxExactInt && isFinite(y) {
		// The remainder is exact, and has the wrong sign only if the division rounded up.
		if remainder := math.FMA(-quotient, y, x); remainder == 0 || (remainder < 0) == (x < 0) {
			return remainder
		}
	}
	return math.Mod(x, y)
}
