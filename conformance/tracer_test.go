package conformance

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"jishi/vm/probe"
	"jishi/vm/value"
)

const (
	maxStatements = 15_000 // after which a traced program is cut short
	maxEvents     = 2000   // that a trace describes in full
)

var errCutShort = errors.New("cut short")

// A tracer is a hook that writes down all that an executor tells a debugger.
type tracer struct {
	target     probe.Target
	events     []string
	statements int
	// path sums up the line and depth of every statement, also beyond maxEvents.
	path uint64
}

func (tr *tracer) attach(target probe.Target) {
	tr.target = target
	target.SetHook(tr)
	target.Arm(probe.AllDepths)
}

func (tr *tracer) Statement(site probe.Site, depth int) error {
	if tr.statements++; tr.statements > maxStatements {
		return errCutShort
	}
	tr.path = (tr.path*1_000_003+uint64(site.Line))*1_000_003 + uint64(depth)
	if len(tr.events) < maxEvents {
		tr.note(fmt.Sprintf("statement %s:%d at depth %d", site.File.Name, site.Line, depth))
	}
	return nil
}

func (tr *tracer) Leave(depth int, result value.Value) error {
	if len(tr.events) < maxEvents {
		tr.events = append(tr.events, fmt.Sprintf("leave depth %d with %s", depth, preview(result)))
	}
	return nil
}

func (tr *tracer) Raise(e *value.Exception) error {
	if len(tr.events) < maxEvents {
		tr.note("raise " + e.Error())
	}
	return nil
}

// note adds an event, with the two innermost frames and the variables of the first.
func (tr *tracer) note(event string) {
	depth := tr.target.Depth()
	parts := []string{event}
	for d := depth; d >= max(0, depth-1); d-- {
		f := tr.target.Frame(d)
		parts = append(parts, fmt.Sprintf("frame %q line %d at %d anonymous %t", f.Name, f.Line, f.At, f.Anonymous))
	}
	var variables []string
	for _, v := range tr.target.Variables(depth) {
		role := ""
		if v.Parameter {
			role += " parameter"
		}
		if v.Captured {
			role += " captured"
		}
		variables = append(variables, v.Name+role+" = "+preview(v.Value))
	}
	slices.Sort(variables)
	tr.events = append(tr.events, strings.Join(append(parts, variables...), "\n"))
}

func preview(v value.Value) string {
	if !v.IsSet() {
		return "nothing"
	}
	return value.Preview(v, 60)
}
