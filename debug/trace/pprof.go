package trace

import (
	"fmt"
	"io"

	"github.com/google/pprof/profile"
)

// Write writes p in the format of pprof.
func (p *Profile) Write(w io.Writer) error {
	wall := &profile.ValueType{Type: "wall", Unit: "nanoseconds"}
	// Without these claims pprof would look for a binary to take names from.
	mapping := &profile.Mapping{ID: 1, File: "jishi", HasFunctions: true, HasFilenames: true, HasLineNumbers: true}
	out := &profile.Profile{
		SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}, wall},
		PeriodType: wall,
		Period:     samplePeriod.Nanoseconds(),
		Mapping:    []*profile.Mapping{mapping},
	}
	if p.timer != nil {
		out.TimeNanos, out.DurationNanos = p.started.UnixNano(), p.last.Sub(p.started).Nanoseconds()
	}

	names := p.functionNames()
	functions := map[*function]*profile.Function{}
	for _, s := range p.locations {
		f := s.function
		if functions[f] == nil {
			functions[f] = &profile.Function{
				ID:        uint64(len(out.Function) + 1),
				Name:      names[f],
				Filename:  pathOrName(f.file),
				StartLine: int64(max(f.line, 1)),
			}
			out.Function = append(out.Function, functions[f])
		}
		out.Location = append(out.Location, &profile.Location{
			ID:      p.ids[s],
			Mapping: mapping,
			Line:    []profile.Line{{Function: functions[f], Line: int64(s.Line)}},
		})
	}
	for _, s := range p.samples {
		stack := make([]*profile.Location, len(s.stack))
		for i, id := range s.stack {
			stack[i] = out.Location[id-1]
		}
		out.Sample = append(out.Sample, &profile.Sample{Location: stack, Value: []int64{s.count, s.elapsed.Nanoseconds()}})
	}
	return out.Write(w)
}

// functionNames tells apart functions with one label, such as the top levels of two
// files, since pprof adds up all that share a name.
func (p *Profile) functionNames() map[*function]string {
	names, owners := map[*function]string{}, map[string]int{}
	for _, s := range p.locations {
		if f := s.function; names[f] == "" {
			names[f] = f.label()
			owners[f.label()]++
		}
	}
	for f, label := range names {
		if owners[label] > 1 && f != p.main {
			names[f] = fmt.Sprintf("%s@%s:%d", label, f.file.Name, max(f.line, 1))
		}
	}
	return names
}
