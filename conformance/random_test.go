package conformance

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"testing"
	"time"

	"pgregory.net/rapid"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/conformance/randprog"
)

// batch is how many programs come from one seed.
const batch = 300

// TestRandomPrograms checks one batch from a fixed seed. With JISHI_SOAK set to a
// duration it checks batches from fresh seeds for that long.
func TestRandomPrograms(t *testing.T) {
	setRapidFlag(t, "checks", batch)
	setRapidFlag(t, "nofailfile", true)
	soak := os.Getenv("JISHI_SOAK")
	if soak == "" {
		setRapidFlag(t, "seed", 1)
	}
	t.Parallel() // only now, since the flags are shared

	dir, count := t.TempDir(), 0
	property := func(t *rapid.T) {
		text := randprog.Programs(randprog.Options{}).Draw(t, "program")
		p := program{file: source.NewFile("随机.jsh", text), dir: dir, pure: true}
		// Sessions are slow, so only some programs get one.
		scripts := [6][]debugScript{{randomCommands}, {meddle}}[len(text)%6]
		tree, err := syntax.Parse(p.file)
		if err == nil {
			err = errors.Join(checkCode(tree, compile(tree)), checkParity(t.Context(), p, scripts...))
		}
		if count++; err != nil {
			t.Logf("%v\nin the program\n%s", err, text)
			t.FailNow()
		}
	}

	if soak == "" {
		rapid.Check(t, property)
		return
	}
	duration, err := time.ParseDuration(soak)
	if err != nil {
		t.Fatal(err)
	}
	for start := time.Now(); time.Since(start) < duration; {
		rapid.Check(t, property)
	}
	fmt.Printf("%d random programs ran clean\n", count)
}

// setRapidFlag changes one of rapid's defaults, for which it has only flags.
func setRapidFlag(t *testing.T, name string, v any) {
	given := false
	flag.Visit(func(f *flag.Flag) { given = given || f.Name == "rapid."+name })
	if !given {
		if err := flag.Set("rapid."+name, fmt.Sprint(v)); err != nil {
			t.Fatal(err)
		}
	}
}
