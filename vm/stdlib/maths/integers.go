package maths

import (
	"math"
	"math/big"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/value"
)

func gcd(rt *value.Runtime, args []value.Value) (value.Value, error) {
	a, b, err := twoIntegers(rt, args)
	if err != nil {
		return value.Value{}, err
	}
	return commonDivisor(a, b), nil
}

func lcm(rt *value.Runtime, args []value.Value) (value.Value, error) {
	a, b, err := twoIntegers(rt, args)
	if err != nil || a == value.Int(0) || b == value.Int(0) {
		return value.Int(0), err
	}
	multiple, err := rt.FloorDiv(a, commonDivisor(a, b))
	if err == nil {
		multiple, err = rt.Mul(multiple, b)
	}
	if err != nil {
		return value.Value{}, err
	}
	return abs(rt, []value.Value{multiple})
}

func twoIntegers(rt *value.Runtime, args []value.Value) (a, b value.Value, err error) {
	if a, err = arg.Integer(rt, args[0]); err == nil {
		b, err = arg.Integer(rt, args[1])
	}
	return a, b, err
}

func commonDivisor(a, b value.Value) value.Value {
	if !a.IsInt() || !b.IsInt() || a.Int() < 0 || b.Int() < 0 {
		return value.BigInt(new(big.Int).GCD(nil, nil, a.BigInt(), b.BigInt()))
	}
	x, y := a.Int(), b.Int()
	for y != 0 {
		x, y = y, x%y
	}
	return value.Int(x)
}

func factorial(rt *value.Runtime, args []value.Value) (value.Value, error) {
	n, err := arg.Int(rt, args[0])
	if err != nil || n < 0 {
		return value.Value{}, value.TypeErrorf("「%s」不能求阶乘（需要非负整数）", rt.Show(args[0]))
	}
	logarithm, _ := math.Lgamma(float64(n) + 1)
	if err := rt.ReserveInt(logarithm / math.Ln2); err != nil {
		return value.Value{}, err
	}
	return product(rt, 1, int64(n))
}

// product multiplies the integers from first to last. Halving keeps the factors
// of like size, which long multiplication needs to be quick.
func product(rt *value.Runtime, first, last int64) (value.Value, error) {
	if first >= last {
		return value.Int(first), rt.Poll()
	}
	middle := (first + last) / 2
	low, err := product(rt, first, middle)
	if err != nil {
		return value.Value{}, err
	}
	high, err := product(rt, middle+1, last)
	if err != nil {
		return value.Value{}, err
	}
	return rt.Mul(low, high)
}
