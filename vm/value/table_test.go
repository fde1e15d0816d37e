package value

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// previews lets cmp show and compare values.
func previews(values ...Value) []string {
	shown := make([]string, len(values))
	for i, v := range values {
		shown[i] = Preview(v, 0)
	}
	return shown
}

// keyNumbered returns a new object for key n, in one of its equal forms.
func keyNumbered(r *rand.Rand, n int) Value {
	switch n % 5 {
	case 0:
		return Str(strconv.Itoa(n))
	case 1:
		return Bytes(strconv.Itoa(n - 1))
	case 2:
		return Float(float64(n) + 0.5)
	case 3:
		return []Value{Int(int64(n) << 32), Float(float64(n) * (1 << 32))}[r.IntN(2)]
	}
	return []Value{BigInt(new(big.Int).Lsh(big.NewInt(int64(n)), 70)), Float(float64(n) * (1 << 70))}[r.IntN(2)]
}

func TestTableBehavesAsAnOrderedMap(t *testing.T) {
	type row struct {
		number     int
		key, value Value
	}
	r := seeded()
	for _, keyCount := range []int{5, 12, 100, 700} {
		table := NewDict(0)
		var model []row
		for step := range 20 * keyCount {
			n := r.IntN(keyCount)
			key := keyNumbered(r, n)
			at := slices.IndexFunc(model, func(r row) bool { return r.number == n })
			var want Value
			if at >= 0 {
				want = model[at].value
			}
			if got := table.Get(key); got != want || table.Has(key) != (at >= 0) {
				t.Fatalf("%d keys, step %d: Get gives %q, want %q", keyCount, step, previews(got), previews(want))
			}
			// Phases of growing and of shrinking take turns, to reach every rebuild.
			shrinking := step/(5*keyCount)%2 == 1
			switch v := Int(int64(step)); {
			case shrinking != (r.IntN(20) == 0):
				if got, _ := table.Delete(key); got != want {
					t.Fatalf("%d keys, step %d: Delete gives %q, want %q", keyCount, step, previews(got), previews(want))
				}
				model = slices.DeleteFunc(model, func(r row) bool { return r.number == n })
			case at >= 0:
				table.Put(key, v)
				model[at].value = v
			default:
				table.Put(key, v)
				model = append(model, row{n, key, v})
			}
			table.Value().Trim()
			if step%keyCount == 0 {
				table = table.Clone()
			}
			if !slices.EqualFunc(table.Keys(), model, func(key Value, r row) bool { return key == r.key }) || table.Len() != len(model) {
				t.Fatalf("%d keys, step %d: the keys are %q, which is not the model's order", keyCount, step, previews(table.Keys()...))
			}
		}
	}
}

func TestListBehavesAsASlice(t *testing.T) {
	r := seeded()
	list := ListOf().List()
	var model []Value
	for step := range 6000 {
		v, size := Int(int64(step)), len(model)
		at := []int{0, 0, size, r.IntN(size + 1)}[r.IntN(4)]
		switch shrinking := step/1000%2 == 1; {
		case size > 0 && shrinking != (r.IntN(5) == 0):
			at = min(at, size-1)
			if got := list.Remove(at); got != model[at] {
				t.Fatalf("step %d: Remove(%d) = %d, want %d", step, at, got.Int(), model[at].Int())
			}
			model = slices.Delete(model, at, at+1)
		case at == size:
			list.Append(v)
			model = append(model, v)
		default:
			list.Insert(at, v)
			model = slices.Insert(model, at, v)
		}
		list.Value().Trim()
		if step%700 == 0 {
			list.Replace(slices.Clone(model))
		}
		if !slices.Equal(model, list.Items()) {
			t.Fatalf("step %d (-want +got):\n%s", step, cmp.Diff(previews(model...), previews(list.Items()...)))
		}
	}
}

func TestTrimTakesBackUnusedRoom(t *testing.T) {
	list, set := EmptyList(1000), NewSet(1000)
	list.List().Append(True)
	set.Add(True)
	list.Trim()
	set.Value().Trim()
	if got := []int{cap(list.List().items), cap(set.entries), len(set.index)}; !slices.Equal(got, []int{minCapacity, minCapacity, 0}) {
		t.Errorf("the list, the set and its index have room for %v", got)
	}
}
