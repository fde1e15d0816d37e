// Package digits rounds numbers as people do: half away from zero, on the decimal
// digits that a number prints with rather than on its binary value.
package digits

import (
	"math"
	"strconv"
	"strings"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/value"
)

// A Number is Digits × 10^Exponent.
type Number struct {
	Negative bool
	Digits   string // without leading zeros, so empty for zero
	Exponent int
}

// Of returns the digits of any number. ok is false for an infinity or NaN.
func Of(rt *value.Runtime, v value.Value) (n Number, ok bool) {
	var printed string
	switch v.Kind() {
	case value.KindInt, value.KindBool:
		printed = strconv.FormatInt(v.Int(), 10)
	case value.KindBigInt:
		printed = v.BigInt().String()
	case value.KindFloat:
		if math.IsInf(v.Float(), 0) || math.IsNaN(v.Float()) {
			return Number{}, false
		}
		printed = strconv.FormatFloat(v.Float(), 'f', -1, 64)
	default:
		printed = rt.Show(v)
	}
	printed, n.Negative = strings.CutPrefix(printed, "-")
	printed, exponent, scientific := strings.Cut(printed, "E")
	if scientific {
		n.Exponent, _ = strconv.Atoi(exponent)
	}
	whole, fraction, _ := strings.Cut(printed, ".")
	n.Digits = strings.TrimLeft(whole+fraction, "0")
	n.Exponent -= len(fraction)
	return n, true
}

// Round keeps at most that many places after the point. Negative places round
// to tens, hundreds and so on. A zero result has no sign.
func (n Number) Round(places int) Number {
	if dropped := -places - n.Exponent; dropped > 0 {
		kept := len(n.Digits) - dropped
		up := kept >= 0 && n.Digits[kept] >= '5'
		n.Digits, n.Exponent = n.Digits[:max(kept, 0)], -places
		if up {
			n.Digits = increment(n.Digits)
		}
	}
	if n.Digits == "" {
		return Number{}
	}
	return n
}

func increment(digits string) string {
	head := strings.TrimRight(digits, "9")
	zeros := strings.Repeat("0", len(digits)-len(head))
	if head == "" {
		return "1" + zeros
	}
	last := len(head) - 1
	return head[:last] + string(head[last]+1) + zeros
}

// Format writes n without an exponent, with zeros added up to places.
func (n Number) Format(places int) string {
	places = max(places, -n.Exponent, 0)
	all := n.Digits
	if all != "" {
		all += strings.Repeat("0", n.Exponent+places)
	}
	if missing := places + 1 - len(all); missing > 0 {
		all = strings.Repeat("0", missing) + all
	}
	if point := len(all) - places; places > 0 {
		all = all[:point] + "." + all[point:]
	}
	if n.Negative {
		return "-" + all
	}
	return all
}

// Check returns an error unless v is a number.
func Check(rt *value.Runtime, v value.Value) error {
	if !arg.IsNumeric(v) {
		return value.TypeErrorf("「%s」不是数值", rt.Show(v))
	}
	return nil
}

// Places takes v as a number of places after the point.
func Places(rt *value.Runtime, v value.Value) (int, error) {
	places, err := arg.Int(rt, v)
	if err != nil {
		return 0, value.TypeErrorf("「%s」不能当小数位数", rt.Show(v))
	}
	return places, nil
}
