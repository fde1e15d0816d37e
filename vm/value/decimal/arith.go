package decimal

import (
	"errors"
	"math/big"
)

// The ways in which an operation fails.
var (
	ErrRange        = errors.New("decimal: result out of range")
	ErrZeroDivision = errors.New("decimal: division by zero")
	ErrUndefined    = errors.New("decimal: no such number")
)

// finish turns an exact result into that of an operation.
func finish(x Number) (Number, error) {
	if x = x.Round(Precision); x.inRange() {
		return x, nil
	}
	if x.IsZero() {
		x.exponent = min(max(x.exponent, -MaxExponent), MaxExponent)
		return x, nil
	}
	return x, ErrRange
}

// Neg returns -x, where that of a zero has no sign.
func Neg(x Number) (Number, error) {
	return finish(Number{x.sign() > 0, x.exponent, x.coefficient})
}

// Add returns x + y.
func Add(x, y Number) (Number, error) {
	exponent, sum := min(x.exponent, y.exponent), new(big.Int)
	if x.negative == y.negative {
		return finish(Number{x.negative, exponent, sum.Add(x.scaled(exponent), y.scaled(exponent))})
	}
	sum.Sub(x.scaled(exponent), y.scaled(exponent))
	negative := sum.Sign() != 0 && sum.Sign() < 0 != x.negative
	return finish(Number{negative, exponent, sum.Abs(sum)})
}

// Sub returns x - y.
func Sub(x, y Number) (Number, error) { return Add(x, Number{!y.negative, y.exponent, y.coefficient}) }

// Mul returns x * y.
func Mul(x, y Number) (Number, error) {
	return finish(Number{x.negative != y.negative, x.exponent + y.exponent, new(big.Int).Mul(x.coefficient, y.coefficient)})
}

// Div returns x / y. An exact quotient has the exponent nearest to that of x
// less that of y.
func Div(x, y Number) (Number, error) {
	if y.IsZero() {
		return x, ErrZeroDivision
	}
	ideal, ten := x.exponent-y.exponent, big.NewInt(10)
	extra := max(Precision+1+y.Digits()-x.Digits(), 0)
	quotient, remainder := new(big.Int).QuoRem(x.scaled(x.exponent-extra), y.coefficient, new(big.Int))
	if remainder.Sign() != 0 {
		// One more digit tells the rounding that something was left over.
		quotient.Mul(quotient, ten).Add(quotient, big.NewInt(1))
		return finish(Number{x.negative != y.negative, ideal - extra - 1, quotient})
	}
	for shorter := new(big.Int); extra > 0; extra-- {
		if shorter.QuoRem(quotient, ten, remainder); remainder.Sign() != 0 {
			break
		}
		quotient, shorter = shorter, quotient
	}
	return finish(Number{x.negative != y.negative, ideal - extra, quotient})
}

// DivMod returns the quotient truncated toward zero, and the remainder, which
// has the sign of x.
func DivMod(x, y Number) (quotient, remainder Number, err error) {
	if y.IsZero() {
		return x, x, ErrZeroDivision
	}
	exponent := min(x.exponent, y.exponent)
	q, r := new(big.Int).QuoRem(x.scaled(exponent), y.scaled(exponent), new(big.Int))
	if quotient = (Number{x.negative != y.negative, 0, q}); quotient.Digits() > Precision {
		return x, x, ErrRange
	}
	remainder, err = finish(Number{x.negative, exponent, r})
	return quotient, remainder, err
}
