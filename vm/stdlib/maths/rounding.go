package maths

import (
	"math"
	"strconv"

	"jishi/vm/stdlib/internal/digits"
	"jishi/vm/value"
)

func ceil(rt *value.Runtime, args []value.Value) (value.Value, error) {
	return toInteger(rt, args[0], math.Ceil, 1)
}

func floor(rt *value.Runtime, args []value.Value) (value.Value, error) {
	return toInteger(rt, args[0], math.Floor, -1)
}

// toInteger moves x to the next integer in a direction, which whole does for floats.
func toInteger(rt *value.Runtime, x value.Value, whole func(float64) float64, direction int64) (value.Value, error) {
	if x.IsFloat() {
		return rt.ToInt(value.Float(whole(x.Float())))
	}
	if err := needNumber(rt, x); err != nil {
		return value.Value{}, err
	}
	truncated, err := rt.ToInt(x)
	if err != nil || !x.Is(value.KindDecimal) {
		return truncated, err
	}
	fraction, err := rt.Sub(x, truncated)
	if err != nil || signOf(fraction) != direction {
		return truncated, err
	}
	return rt.Add(truncated, value.Int(direction))
}

func round(rt *value.Runtime, args []value.Value) (value.Value, error) {
	x := args[0]
	places, err := digits.Places(rt, args[1])
	if err != nil {
		return value.Value{}, err
	}
	if err := digits.Check(rt, x); err != nil {
		return value.Value{}, err
	}
	if places == 0 && value.IsInteger(x) {
		return x, nil
	}
	n, finite := digits.Of(rt, x)
	switch {
	case !finite && places > 0:
		return x, nil
	case !finite:
		return rt.ToInt(x)
	case places > 0:
		// Beyond the floats the result is an infinity, as after any other arithmetic.
		f, _ := strconv.ParseFloat(n.Round(places).Format(0), 64)
		return value.Float(f), nil
	}
	return rt.ToInt(value.Str(n.Round(places).Format(0)))
}
