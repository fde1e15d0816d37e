package value

import (
	"math"
	"math/big"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// firstOf returns up to n of the items that c has left.
func firstOf(t *testing.T, c *Cursor, n int) []Value {
	t.Helper()
	var items []Value
	for range n {
		item, err := c.Next(&Runtime{})
		if err != nil {
			t.Fatal(err)
		}
		if item.IsSet() {
			items = append(items, item)
		}
	}
	return items
}

func TestRangeCursorNeverOverflows(t *testing.T) {
	const enough = 8
	edges := []int64{math.MinInt64, math.MinInt64 + 1, -3, -1, 0, 1, 2, 5, math.MaxInt64 - 1, math.MaxInt64}
	for _, start := range edges {
		for _, stop := range edges {
			for _, step := range edges {
				var c Cursor
				ok := c.Range([]Value{Int(start), Int(stop), Int(step)})
				if ok != (step != 0) {
					t.Fatalf("范围(%d, %d, %d): ok = %v", start, stop, step, ok)
				}
				var want []Value
				n, by := big.NewInt(start), big.NewInt(step)
				for ; ok && len(want) < enough && n.Cmp(big.NewInt(stop)) == -by.Sign(); n.Add(n, by) {
					want = append(want, Int(n.Int64()))
				}
				if diff := cmp.Diff(previews(want...), previews(firstOf(t, &c, enough)...)); diff != "" {
					t.Errorf("范围(%d, %d, %d) (-want +got):\n%s", start, stop, step, diff)
				}
			}
		}
	}
}

func TestCursorYields(t *testing.T) {
	set := NewSet(0)
	for n := range int64(4) {
		set.Add(Int(n))
	}
	set.Delete(Int(0))
	set.Delete(Int(2))
	for _, test := range []struct {
		over Value
		want []string
	}{
		{ListOf(None, True), []string{"空", "真"}},
		{Str("a甲😀"), []string{"'a'", "'甲'", "'😀'"}},
		{Bytes("\x00\xff"), []string{"0", "255"}},
		{set.Value(), []string{"1", "3"}},
	} {
		c, err := new(Runtime).Iterate(test.over)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(test.want, previews(firstOf(t, &c, 5)...)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", Preview(test.over, 0), diff)
		}
	}
}
