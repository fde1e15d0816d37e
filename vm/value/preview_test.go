package value

import (
	"errors"
	"math/big"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// doubled returns a list whose display doubles in length with each level.
func doubled(levels int) Value {
	v := ListOf()
	for range levels {
		v = ListOf(v, v)
	}
	return v
}

// classShownBy returns a class with a 文本 method.
func classShownBy(show BuiltinFunc) *Class {
	class := NewClass("点")
	class.AddMethod(textMethod, Func("文本(自身)", "", show).Value())
	return class
}

func TestPreview(t *testing.T) {
	class := classShownBy(func(*Runtime, []Value) (Value, error) {
		t.Error("Preview ran a 文本 method")
		return Str(""), nil
	})
	point := class.New()
	point.SetField("名", Str("甲"))
	point.SetField("己", point.Value())
	long := strings.Repeat("字", 1000)
	for _, test := range []struct {
		name  string
		v     Value
		limit int
		want  string
	}{
		{"text that just fits", Str("甲乙"), 4, "'甲乙'"},
		{"text is cut between characters", Str(long), 4, "'字字字…（共 1000 个字符）"},
		{"no limit", Str(long), 0, "'" + long + "'"},
		{"list", ListOf(Int(1), Str(long), None), 7, "[1, '字字…（共 3 项）"},
		{"shared parts", doubled(200), 5, "[[[[[…（共 2 项）"},
		{"instance without fields", class.New().Value(), 80, "<点 实例>"},
		{"instance inside itself", point.Value(), 80, "<点 实例 {名: '甲', 己: <点 实例 {...}>}>"},
		{"enum member", NewEnum("颜色").AddMember("红", Int(1)), 80, "颜色.红"},
		{"huge integer", BigInt(new(big.Int).Lsh(big.NewInt(1), 10_000_000)), 80, "<约 3010301 位的整数>"},
		{"exception", ValueErrorf("坏").WithHint("改").Value(), 80, "错误 E2005：数值不对（坏）"},
	} {
		if diff := cmp.Diff(test.want, Preview(test.v, test.limit)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.name, diff)
		}
	}
}

func TestEndlessDisplayCanBeInterrupted(t *testing.T) {
	rt, stop := &Runtime{}, NewStop(130)
	rt.Post(func() error { return stop })
	if _, err := rt.ToText(doubled(200)); !errors.Is(err, stop) {
		t.Errorf("err = %v, want the posted stop", err)
	}
}

func TestShowKeepsAStopForLater(t *testing.T) {
	rt, stop := &Runtime{}, NewStop(3)
	point := classShownBy(func(*Runtime, []Value) (Value, error) { return Value{}, stop }).New()
	if got, want := rt.Show(point.Value()), "<点 实例>"; got != want {
		t.Errorf("Show = %q, want %q", got, want)
	}
	if err := rt.Poll(); !errors.Is(err, stop) {
		t.Errorf("Poll = %v, want the stop", err)
	}
}

func TestNestingBeyondTheLimitIsTheRecursionError(t *testing.T) {
	a, b := ListOf(), ListOf()
	for range MaxNesting {
		a, b = ListOf(a), ListOf(b)
	}
	_, displayErr := new(Runtime).ToText(a)
	_, equalErr := Equal(a, b)
	for _, err := range []error{displayErr, equalErr} {
		if err == nil || err.Error() != RecursionError().Error() {
			t.Errorf("err = %v, want the recursion error", err)
		}
	}
}
