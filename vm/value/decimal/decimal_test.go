package decimal

import (
	"errors"
	"strings"
	"testing"
)

// calculate works out an expression such as "1.5 + 2".
func calculate(t *testing.T, expression string) (Number, error) {
	t.Helper()
	words := strings.Fields(expression)
	x, okX := Parse(words[0])
	y, okY := Parse(words[2])
	if !okX || !okY {
		t.Fatalf("cannot parse %q", expression)
	}
	switch quotient, remainder, err := DivMod(x, y); words[1] {
	case "//":
		return quotient, err
	case "%":
		return remainder, err
	}
	return map[string]func(x, y Number) (Number, error){"+": Add, "-": Sub, "*": Mul, "/": Div, "**": Pow}[words[1]](x, y)
}

// The results are those of Python's decimal module.
func TestArithmetic(t *testing.T) {
	for _, equation := range []string{
		"1.10 + 2.2 = 3.30",
		"-0 + -0 = -0",
		"1 + -1.0 = 0.0",
		"-1 + 3 = 2",
		"1 + -3 = -2",
		"1E+30 + 1 = 1.000000000000000000000000000E+30",
		"9999999999999999999999999999 + 0.5 = 1.000000000000000000000000000E+28",
		"1000000000000000000000000000 + 0.5 = 1000000000000000000000000000",
		"1000000000000000000000000001 + 0.5 = 1000000000000000000000000002",
		"0.1 - 0.30 = -0.20",
		"-0 - 0 = -0",
		"0 * -1 = -0",
		"1.5E-7 * 2E+3 = 0.00030",
		"1 / 3 = 0.3333333333333333333333333333",
		"-2 / 3 = -0.6666666666666666666666666667",
		"1.00 / 2 = 0.50",
		"1 / 8 = 0.125",
		"100 / 0.1 = 1.00E+3",
		"0.00 / 7 = 0.00",
		"99999999999999999999999999999 / 1 = 1.000000000000000000000000000E+29",
		"-7 // 2 = -3",
		"1 // -3 = -0",
		"7.5 % -2 = 1.5",
		"-4 % 2 = -0",
		"1.10 ** 2 = 1.2100",
		"-2 ** 3 = -8",
		"2 ** -2 = 0.25",
		"3 ** -1 = 0.3333333333333333333333333333",
		"0 ** 2 = 0",
		"5 ** 0 = 1",
		"4 ** 0.5 = 2.000000000000000000000000000",
		"0.001 ** -1.5 = 31622.77660168379331998893544",
		"1.0001 ** 36500 = 38.46764553115054240248526473",
		"-1.0001 ** 36501 = -38.47149229570365745672551325",
	} {
		expression, want, _ := strings.Cut(equation, " = ")
		if got, err := calculate(t, expression); err != nil || got.String() != want {
			t.Errorf("%s = %s (%v), want %s", expression, got, err, want)
		}
	}
}

func TestFailures(t *testing.T) {
	for expression, want := range map[string]error{
		"1 / 0.0":         ErrZeroDivision,
		"1 % 0":           ErrZeroDivision,
		"0 ** -1":         ErrZeroDivision,
		"0 ** 0":          ErrUndefined,
		"-8 ** 0.5":       ErrUndefined,
		"1E+28 // 1":      ErrRange,
		"1E+99999 * 100":  ErrRange,
		"1E-99999 / 100":  ErrRange,
		"10 ** 1E+1000":   ErrRange,
		"1E+999 ** 10000": ErrRange,
	} {
		if _, err := calculate(t, expression); !errors.Is(err, want) {
			t.Errorf("%s: err = %v, want %v", expression, err, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, s := range []string{"", ".", "-", "+-1", "-+1", "1.2.3", "1.-2", "e5", "1e", "1e1.5", "1_0", "0x10", "inf", "NaN", "1e100001"} {
		if x, ok := Parse(s); ok {
			t.Errorf("Parse(%q) = %s", s, x)
		}
	}
}
