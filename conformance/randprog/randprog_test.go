package randprog

import (
	"strings"
	"testing"

	"jishi/bytecode/source"
	"jishi/conformance/treewalk"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// A generator whose programs fail at once, or never, would test little.
func TestProgramsRunFarAndFailInManyWays(t *testing.T) {
	const programs = 100
	finished, output := 0, new(strings.Builder)
	for seed := range programs {
		text := Programs(Options{Effects: seed%2 == 0}).Example(seed)
		program := engine.New(world.New(world.Config{Stdout: output, Stdin: strings.NewReader("1\n2\n3\n")}), treewalk.New)
		topLevel, err := program.Load(source.NewFile("随机.jsh", text))
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		if _, err := program.Run(t.Context(), topLevel); err == nil {
			finished++
		}
		if err := program.Close(); err != nil {
			t.Fatal(err)
		}
	}
	if finished < programs/2 || finished == programs {
		t.Errorf("%d of %d programs ran to their end", finished, programs)
	}
	for _, want := range []string{"E0301", "E2001", "E2002", "E2003", "E2005", "E2009", "调用链", "起因"} {
		if !strings.Contains(output.String(), want) {
			t.Errorf("no program caught an error with %s", want)
		}
	}
}
