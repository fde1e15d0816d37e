package main

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/bytecode/source"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// BenchmarkWorkloads runs the workloads and the everyday programs in this process, where they can
// be profiled. The held-out ones are left out, so that nothing is tuned to them.
func BenchmarkWorkloads(b *testing.B) {
	for _, j := range slices.Concat(jobsIn("workloads"), jobsIn("everyday")) {
		b.Run(j.name, func(b *testing.B) {
			file := source.NewFile(j.name+".jsh", readProgram(j.program+".jsh"))
			for b.Loop() {
				var out strings.Builder
				program := engine.New(world.New(world.Config{Stdout: &out}), engine.NewVM)
				_, err := program.Exec(b.Context(), file)
				if err := errors.Join(err, program.Close()); err != nil {
					b.Fatal(err)
				}
				if diff := cmp.Diff(j.want, out.String()); diff != "" {
					b.Fatalf("output (-want +got):\n%s", diff)
				}
			}
		})
	}
}
