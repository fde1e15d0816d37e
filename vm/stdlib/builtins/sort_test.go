package builtins

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/vm/value"
)

func TestSortIsStableForEveryKindOfKey(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	small := func() value.Value { return value.Int(r.Int64N(7) - 3) }
	oneOf := func(values ...value.Value) value.Value { return values[r.IntN(len(values))] }
	text := func() value.Value {
		pieces := []string{"", "\x00", "a", "b", "甲", "很长的开头"}
		return value.Str(strings.Repeat(pieces[r.IntN(6)], r.IntN(4)) + pieces[r.IntN(6)])
	}
	next := int64(0)
	for name, key := range map[string]func() value.Value{
		"few integers":  small,
		"any integers":  func() value.Value { return value.Int(int64(r.Uint64())) },
		"nearly sorted": func() value.Value { next++; return value.Int(next - r.Int64N(100)/99*50) },
		"floats":        func() value.Value { return value.Float(r.NormFloat64()) },
		"mixed numbers": func() value.Value {
			return oneOf(small(), value.Float(math.Copysign(0, -1)), value.Float(math.Inf(-1)), value.Float(1),
				value.Int(1<<53+r.Int64N(3)), value.Float(1<<53))
		},
		"booleans and floats": func() value.Value { return oneOf(value.True, value.False, value.Float(0.5)) },
		"texts":               text,
		"texts with a prefix": func() value.Value { return value.Str("用户" + text().Str()) },
		"pairs":               func() value.Value { return value.ListOf(small(), text()) },
		"pairs led by text":   func() value.Value { return value.ListOf(text(), small()) },
		"ragged lists": func() value.Value {
			return value.ListOf([]value.Value{small(), small(), value.ListOf(small())}[:r.IntN(4)]...)
		},
		"lists with unordered ties": func() value.Value { return value.ListOf(small(), value.None, small()) },
	} {
		for _, size := range []int{0, 1, 7, 12, 60, 100, 1500} {
			r, next = rand.New(rand.NewPCG(1, uint64(size))), 0
			items, keys, want := make([]value.Value, size), make([]value.Value, size), make([]int, size)
			for i := range size {
				items[i], keys[i], want[i] = intValue(i), key(), i
			}
			slices.SortStableFunc(want, func(i, j int) int {
				order, _ := value.Compare(keys[i], keys[j])
				return int(order)
			})
			if err := sortItems(&value.Runtime{}, items, keys); err != nil {
				t.Fatalf("%d %s: %v", size, name, err)
			}
			got := make([]int, size)
			for i, item := range items {
				got[i] = int(item.Int())
			}
			if !slices.Equal(want, got) {
				t.Errorf("%d %s (-want +got):\n%s", size, name, cmp.Diff(want, got))
			}
		}
	}
}
