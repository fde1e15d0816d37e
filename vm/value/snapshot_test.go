package value

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A heap is a few objects of every kind that can change.
type heap []Value

func newHeap() heap {
	class := NewClass("甲")
	return heap{ListOf(), NewDict(0).Value(), NewSet(0).Value(), class.New().Value(), class.Value(), NewCell(None)}
}

func (h heap) Save(s *Snapshot) { s.Visit(h...) }

// change makes one random change, which may link two objects.
func (h heap) change(r *rand.Rand) {
	n := r.IntN(20)
	key, v := Int(int64(n)), Int(r.Int64N(1000))
	if r.IntN(30) == 0 {
		v = h[1]
	}
	removes := r.IntN(3) == 0
	switch object := h[r.IntN(len(h))]; object.Kind() {
	case KindList:
		if list := object.List(); removes && list.Len() > 0 {
			list.Remove(n % 2 * (list.Len() - 1))
		} else {
			list.Insert(n%2*list.Len(), v)
		}
	case KindDict, KindSet:
		if object.Table().Put(key, v); removes {
			object.Table().Delete(key)
		}
	case KindInstance:
		object.Instance().SetField("字段"+strconv.Itoa(n), v)
	case KindClass:
		object.Class().SetVar("变量"+strconv.Itoa(n), v)
	default:
		object.Cell().Content = v
	}
}

func (h heap) content() []string {
	class := h[4].Class()
	content := append(previews(h[:4]...), Preview(h[5].Cell().Content, 0))
	for _, name := range class.VarNames() {
		content = append(content, name, Preview(class.Var(name), 0))
	}
	return content
}

func TestSnapshotsCanBeRestoredInAnyOrder(t *testing.T) {
	r, rt, h := seeded(), &Runtime{}, newHeap()
	var snapshots []*Snapshot
	var contents [][]string
	for round := range 60 {
		snapshots, contents = append(snapshots, rt.Snapshot(h)), append(contents, h.content())
		for range 100 {
			h.change(r)
		}
		if round%3 == 0 {
			continue
		}
		earlier := r.IntN(len(snapshots))
		snapshots[earlier].Restore()
		if diff := cmp.Diff(contents[earlier], h.content()); diff != "" {
			t.Fatalf("round %d, back at %d (-want +got):\n%s", round, earlier, diff)
		}
	}
}

func TestMeasureCountsASharedListOnce(t *testing.T) {
	const length = 10_000
	shared := NewList(make([]Value, length))
	size := new(Runtime).Measure(heap{ListOf(shared, shared, shared)})
	if size < length*ItemSize || size >= 2*length*ItemSize {
		t.Errorf("size = %d, want a little over %d", size, length*ItemSize)
	}
}

func TestRestoredCursorKeepsItsPlaceInARefilledTable(t *testing.T) {
	rt, set := &Runtime{}, NewSet(4)
	for n := range int64(4) {
		set.Add(Int(n))
	}
	cursor, _ := rt.Iterate(set.Value())
	cursor.NextKey()
	snapshot := rt.Snapshot(heap{set.Value()})
	for n := range int64(4) {
		set.Delete(Int(n))
	}
	for n := range int64(4) {
		set.Add(Int(n))
	}
	snapshot.Restore()
	if got, err := cursor.Next(rt); got != Int(1) || err != nil {
		t.Errorf("second member = %s, %v; want 1", Preview(got, 0), err)
	}
}
