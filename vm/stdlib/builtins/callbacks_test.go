package builtins

import (
	"testing"

	"jishi/vm/value"
)

func TestWalkGoesOnFromASnapshot(t *testing.T) {
	rt := &value.Runtime{Library: Library()}
	list := value.ListOf(value.Str("ccc"), value.Str("a"), value.Str("bb"))
	task, err := rt.BuiltinMethod(list, "排序按").Start(rt, []value.Value{list, rt.Builtin("长度")})
	if err != nil {
		t.Fatal(err)
	}
	var step value.Step
	advance := func(result value.Value) {
		if err := task.Step(rt, result, &step); err != nil {
			t.Fatal(err)
		}
	}
	advance(value.Value{})
	advance(value.Int(3))
	midway := rt.Snapshot(task)
	for range 2 {
		advance(value.Int(1))
		advance(value.Int(2))
		if got, want := value.Preview(step.Result, 0), "['a', 'bb', 'ccc']"; got != want {
			t.Errorf("result = %s, want %s", got, want)
		}
		midway.Restore()
	}
}

func BenchmarkLibrary(b *testing.B) {
	for b.Loop() {
		Library()
	}
}
