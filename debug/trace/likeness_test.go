package trace

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/vm/value"
)

// pairOf evaluates two expressions, each in a program of its own.
func pairOf(t *testing.T, a, b string) pair {
	t.Helper()
	evaluate := func(expr string) value.Value {
		p := newProgram()
		run(t, p, "类 盒：\n    函数 初始化(自身, 物)：\n        自身.物 = 物\n值 = "+expr)
		return p.Globals.Get("值")
	}
	return pair{evaluate(a), evaluate(b), &way{name: "值"}}
}

func TestNoDifferenceHidesBehindAPreview(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{"[0] * 999 + [1, 2]", "[0] * 999 + [3, 4]", "值[999]：甲是 1，乙是 3"},
		{"[0] * 999", "[0] * 1000", "值：甲有 999 项，乙有 1000 项"},
		{`"文" * 999 + "甲"`, `"文" * 999 + "乙"`, "值：从第 1000 个字符起，甲是 '甲'，乙是 '乙'"},
		{"10 ** 999", "10 ** 999 + 1", "值：从第 1000 个字符起，甲是 '0'，乙是 '1'"},
		{`{"键": 盒([真])}`, `{"键": 盒([1])}`, "值['键'].物[0]：甲是 真，乙是 1"},
		{`{"甲": 1}`, `{"乙": 1}`, "值.键()：从第 1 个字符起，甲是 '甲'，乙是 '乙'"},
		{`[盒("文" * 999), 盒, 打印]`, `[盒("文" * 999), 盒, 打印]`, "<nil>"},
	} {
		l := likeness{credit: startingCredit}
		if diff := cmp.Diff(c.want, fmt.Sprint(l.differ(pairOf(t, c.a, c.b)))); diff != "" {
			t.Errorf("%s and %s (-want +got):\n%s", c.a, c.b, diff)
		}
	}
}

func TestALargeValueWaitsForCredit(t *testing.T) {
	l := likeness{credit: -10 * eventCredit}
	if found := l.differ(pairOf(t, "[0] * 999 + [1]", "[0] * 1000")); found != nil || l.overdue() {
		t.Fatalf("it was compared at once: %v", found)
	}
	if diff := cmp.Diff("值[999]：甲是 1，乙是 0", fmt.Sprint(l.catchUp())); diff != "" {
		t.Errorf("difference (-want +got):\n%s", diff)
	}
}
