package main

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"jishi/bytecode/source"
	"jishi/debug/trace"
	"jishi/vm/engine"
)

// measurements are the coverage and the profile that flags have asked for.
type measurements struct {
	coverageName, profileName string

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
	flags.StringVar(&m.coverageName, "覆盖率", "", "把语句覆盖率写到这个`文件`（LCOV 格式）")
	flags.alias("覆盖率", "coverage")
}

func declareMeasurements(flags *flagSet) observer {
	m := new(measurements)
	m.declareCoverage(flags)
	flags.StringVar(&m.profileName, "剖析", "", "把各个函数和各行花的时间写到这个`文件`（pprof 格式）")
	flags.alias("剖析", "profile")
	return func(in *invocation, p *engine.Program, main *source.File) (func(error) error, error) {
		if err := m.prepare(main); err != nil || m.results == nil {
			return nil, err
		}
		finish, err := m.observe(in, p, main)
		return func(ended error) error { return cmp.Or(finish(ended), m.save(in)) }, err
	}
}

// prepare checks the destinations. main may be nil.
func (m *measurements) prepare(main *source.File) error {
	if m.coverageName != "" {
		if filepath.Clean(m.coverageName) == filepath.Clean(m.profileName) {
			return usagef("--覆盖率 和 --剖析 不能写到同一个文件")
		}
		file, err := newDestination(m.coverageName, main)
		if err != nil {
			return err
		}
		m.coverage = new(trace.Coverage)
		m.results = append(m.results, result{m.coverage, file})
	}
	if m.profileName != "" {
		file, err := newDestination(m.profileName, main)
		if err != nil {
			return err
		}
		m.profile = new(trace.Profile)
		m.results = append(m.results, result{m.profile, file})
	}
	return nil
}

// observe is the observer that adds one run to the measurements.
func (m *measurements) observe(_ *invocation, p *engine.Program, _ *source.File) (func(error) error, error) {
	if m.results == nil {
		return nil, nil
	}
	finish := trace.Measure(p, m.coverage, m.profile)
	return func(error) error {
		finish()
		return nil
	}, nil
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
