package treewalk

import (
	"strings"
	"testing"

	"jishi/bytecode/source"
	"jishi/vm/engine"
	"jishi/vm/value"
	"jishi/vm/world"
)

// The rules of the language are tested in package conformance, on both executors.

func TestDeepExpressionsInDeepRecursionSpareGoStack(t *testing.T) {
	text := "函数 f()：\n    返回 " + strings.Repeat("[", 500) + "f()" + strings.Repeat("]", 500) + "\nf()\n"
	program := engine.New(world.New(world.Config{}), New)
	defer program.Close()
	_, err := program.Exec(t.Context(), source.NewFile("深.jsh", text))
	if want := value.RecursionError(); err == nil || err.Error() != want.Error() {
		t.Errorf("got %v, want %v", err, want)
	}
}
