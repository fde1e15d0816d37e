package text

import (
	"strings"

	"jishi/vm/stdlib/internal/digits"
	"jishi/vm/value"
)

// fixed returns the function that moves a number's point right by shift, rounds
// the number and adds a suffix.
func fixed(name string, shift int, suffix string) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		places, err := digits.Places(rt, args[1])
		if err != nil {
			return value.Value{}, err
		}
		if places < 0 {
			return value.Value{}, value.ValueErrorf("「%s」的位不能是负数（给的是 %s）", name, rt.Show(args[1]))
		}
		if err := digits.Check(rt, args[0]); err != nil {
			return value.Value{}, err
		}
		if err := rt.ReserveText(int64(places)); err != nil {
			return value.Value{}, err
		}
		n, finite := digits.Of(rt, args[0])
		if !finite {
			return value.Str(rt.Show(args[0]) + suffix), nil
		}
		n.Exponent += shift
		return value.Str(n.Round(places).Format(places) + suffix), nil
	}
}

func thousands(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if err := digits.Check(rt, args[0]); err != nil {
		return value.Value{}, err
	}
	n, finite := digits.Of(rt, args[0])
	if !finite {
		return value.Str(rt.Show(args[0])), nil
	}
	plain := n.Format(0)
	whole, _, _ := strings.Cut(plain, ".")
	grouped := make([]byte, 0, shortText)
	for i := range len(whole) {
		if i > 0 && whole[i-1] != '-' && (len(whole)-i)%3 == 0 {
			grouped = append(grouped, ',')
		}
		grouped = append(grouped, whole[i])
	}
	return value.StrOf(append(grouped, plain[len(whole):]...)), nil
}
