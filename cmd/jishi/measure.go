package main

import (
	"cmp"
	"fmt"
	"io"

	"jishi/bytecode/source"
	"jishi/debug/trace"
	"jishi/vm/engine"
)

// measurements are the coverage and the profile that flags have asked for.
type measurements struct {
	coveragePath, profilePath string

	coverage *trace.Coverage
	profile  *trace.Profile
	results  []result
}

// A result is a measurement and where it goes.
type result struct {
	measurement interface {
		Empty() bool
		Write(io.Writer) error
		Summary() string
	}
	file *destination
}

func (m *measurements) declareCoverage(flags *flagSet) {
	flags.file(&m.coveragePath, "覆盖率", "把语句覆盖率写到这个`文件`（LCOV 格式）")
	flags.alias("覆盖率", "coverage")
}

func (m *measurements) declareProfile(flags *flagSet) {
	flags.file(&m.profilePath, "剖析", "把各个函数和各行花的时间写到这个`文件`（pprof 格式）")
	flags.alias("剖析", "profile")
}

// prepare checks the destinations. main may be nil.
func (m *measurements) prepare(main *source.File) error {
	if m.coveragePath != "" {
		file, err := newDestination(m.coveragePath, main)
		if err != nil {
			return err
		}
		m.coverage = new(trace.Coverage)
		m.results = append(m.results, result{m.coverage, file})
	}
	if m.profilePath != "" {
		file, err := newDestination(m.profilePath, main)
		if err != nil {
			return err
		}
		m.profile = new(trace.Profile)
		m.results = append(m.results, result{m.profile, file})
	}
	return nil
}

// measure adds the run that p is about to begin.
func (m *measurements) measure(p *engine.Program) finisher {
	finish := trace.Measure(p, m.coverage, m.profile)
	return func(ended error) error {
		finish()
		return ended
	}
}

// save writes and sums up what was measured.
func (m *measurements) save(in *invocation) (failure error) {
	for _, r := range m.results {
		if r.measurement.Empty() {
			continue
		}
		_ = r.measurement.Write(r.file) // close reports it
		if err := r.file.close(true); err != nil {
			failure = cmp.Or(failure, err)
		} else {
			fmt.Fprintf(in.stderr, "%s\n已写到「%s」\n", r.measurement.Summary(), r.file.name)
		}
	}
	return failure
}
