package conformance

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/conformance/script"
	"jishi/debug/trace"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// statementTrace returns the first rows of p's trace, with its output among them.
func statementTrace(t *testing.T, p program, executor engine.NewExecutor) string {
	t.Helper()
	var rows sharedText
	config := world.Config{Dir: p.dir, Stdin: strings.NewReader(p.input), Stdout: &rows}
	tracer, traced, err := trace.NewTracer(&rows, trace.Options{Statements: true, Limit: 2000}, config, executor)
	if err != nil {
		t.Fatal(err)
	}
	_, ended := traced.Exec(t.Context(), p.file)
	if _, status := engine.Report(ended); status == engine.StatusFault {
		t.Fatal(ended)
	}
	for _, err := range []error{traced.Close(), tracer.Close()} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return rows.text.String()
}

// TestTracesAgree runs each program of the language scripts in three ways, whose
// statement traces must be the same, and compares it with itself.
func TestTracesAgree(t *testing.T) {
	t.Parallel()
	eachCase(t, func(t *testing.T, path string, c script.Case) {
		if c.Args != nil || filepath.Base(filepath.Dir(path)) != "language" {
			return
		}
		p := caseProgram(t, c)
		data, err := engine.DumpBytecode(p.file)
		if err != nil {
			return // a case about a syntax error
		}
		want := statementTrace(t, p, reference.new)
		if diff := cmp.Diff(want, statementTrace(t, p, machine.new)); diff != "" {
			t.Errorf("trace (-reference +VM):\n%s", diff)
		}

		config := world.Config{Dir: p.dir, Stdin: strings.NewReader(p.input)}
		if verdict, err := trace.Compare(t.Context(), p.file.Path, p.file.Path, config, machine.new); !verdict.Agree {
			t.Errorf("it differs from itself: %v\n%s", err, verdict.Report)
		}

		var loaded engine.NewExecutor
		if p.file, loaded, err = engine.LoadBytecode(bytes.NewReader(data), p.dir, machine.new); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, statementTrace(t, p, loaded)); diff != "" {
			t.Errorf("trace (-reference +bytecode file):\n%s", diff)
		}
	})
}
