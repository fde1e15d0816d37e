package decimal

import "math/big"

const (
	maxExactDigits = 20_000 // of a whole power that is worked out in full
	workingBits    = 256    // for any other power
)

// Pow returns x ** y.
func Pow(x, y Number) (Number, error) {
	n, one := y.Int(), FromInt(big.NewInt(1))
	whole := Compare(FromInt(n), y) == 0
	negative := x.negative && whole && n.Bit(0) == 1
	switch {
	case x.IsZero() && y.IsZero(), x.sign() < 0 && !whole:
		return x, ErrUndefined
	case x.IsZero() && y.negative:
		return x, ErrZeroDivision
	case x.IsZero():
		return Number{negative, 0, x.coefficient}, nil
	case whole && n.CmpAbs(big.NewInt(int64(maxExactDigits/x.Digits()))) <= 0:
		count := new(big.Int).Abs(n)
		power := Number{negative, x.exponent * int(count.Int64()), new(big.Int).Exp(x.coefficient, count, nil)}
		if y.negative {
			return Div(one, power)
		}
		return finish(power)
	}
	// The whole part of the common logarithm is the exponent; the rest gives the digits.
	ln10, log := ln(number(10)), ln(newFloat().SetInt(x.coefficient))
	log.Quo(log, ln10).Add(log, number(x.exponent))
	times, _ := newFloat().SetString(y.Scientific())
	place, _ := log.Mul(log, times).Int64()
	if place > MaxExponent || place < -MaxExponent {
		return x, ErrRange
	}
	log.Sub(log, number(int(place))).Mul(log, ln10)
	digits, _ := Parse(exp(log).Text('e', 2*Precision))
	return finish(Number{negative, digits.exponent + int(place), digits.coefficient})
}

func newFloat() *big.Float { return new(big.Float).SetPrec(workingBits) }

func number(n int) *big.Float { return newFloat().SetInt64(int64(n)) }

// ln takes a positive number.
func ln(x *big.Float) *big.Float {
	mantissa := newFloat()
	twos := x.MantExp(mantissa)
	halves := lnSeries(newFloat().SetFloat64(0.5))
	return halves.Mul(halves, number(-twos)).Add(halves, lnSeries(mantissa))
}

// lnSeries is 2·atanh((x-1)/(x+1)), which gains three bits a term for x from a half to 1.
func lnSeries(x *big.Float) *big.Float {
	power := newFloat().Sub(x, number(1))
	power.Quo(power, newFloat().Add(x, number(1)))
	sum, square := newFloat(), newFloat().Mul(power, power)
	for term := range workingBits / 3 {
		sum.Add(sum, newFloat().Quo(power, number(2*term+1)))
		power.Mul(power, square)
	}
	return sum.Add(sum, sum)
}

// exp is the Taylor series, for |x| up to ln 10.
func exp(x *big.Float) *big.Float {
	sum, term := number(1), number(1)
	for n := 1; n < workingBits/3; n++ {
		sum.Add(sum, term.Mul(term, x).Quo(term, number(n)))
	}
	return sum
}
