// Bench measures the built jishi binary beside CPython and Lua, and its debugger beside a plain
// run. `make bench` runs it.
//
// A suite is a few tables. A table's rows are jobs and its columns are contenders, and each cell is
// the best of several runs. The contenders take turns, so that a busy spell of the machine falls on
// all of them, and a run counts only if it printed the right thing.
//
// To add a suite, write a suite_*.go file and name its function in suites. A contender is any
// function from a job to a cost; suite_history.go has some that converse with a process.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"

	"github.com/spf13/pflag"
)

// A suite is a named group of tables.
type suite struct {
	name   string
	about  string
	tables func(*lab) []table
}

// suites lists every suite, in the order in which they run.
func suites() []suite {
	return []suite{
		// First, while this process is small: Linux starts a child's peak memory at its parent's.
		{"memory", "peak memory for a million values", memorySuite},
		{"workloads", "the twelve programs that the VM is tuned on", workloadsSuite},
		{"everyday", "programs as users write them, also tuned on", everydaySuite},
		{"heldout", "twelve programs that it is not tuned on", heldOutSuite},
		{"startup", "a one-line program", startupSuite},
		{"compile", "100,000 statements", compileSuite},
		{"scaling", "jobs that are easily made quadratic", scalingSuite},
		{"modules", "standard modules on 1 KB, 2 MB and 20 MB", modulesSuite},
		{"debugger", "breakpoints, watches, recording and the listening agent", debuggerSuite},
		{"roundtrip", "one step, from a client and back", roundTripSuite},
		{"history", "going back in time", historySuite},
	}
}

func main() {
	jishi := pflag.String("jishi", "bin/jishi", "the `binary` to measure")
	runs := pflag.IntP("runs", "n", 3, "runs of each job by each contender")
	pflag.Usage = usage
	pflag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, *jishi, pflag.Args(), *runs)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func usage() {
	fmt.Fprintf(os.Stderr, "usage: bench [flags] [suite ...]\n%s\nsuites (all by default):\n", pflag.CommandLine.FlagUsages())
	for _, s := range suites() {
		fmt.Fprintf(os.Stderr, "  %-10s %s\n", s.name, s.about)
	}
}

// run prints the tables of the named suites. A failed cell spoils no other: it is reported at the end.
func run(ctx context.Context, out io.Writer, jishi string, names []string, runs int) error {
	if runs < 1 {
		return errors.New("--runs must be at least 1")
	}
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "jishi-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	l, err := newLab(ctx, out, dir, jishi)
	if err != nil {
		return err
	}

	var failures error
	for _, s := range chosen {
		for _, t := range s.tables(l) {
			r, err := t.measure(ctx, dir, runs)
			if err != nil {
				return errors.Join(failures, err)
			}
			if err := r.print(out); err != nil {
				return err
			}
			failures = errors.Join(failures, r.failures())
		}
	}
	return failures
}

// choose returns the named suites, or all of them if none is named.
func choose(names []string) ([]suite, error) {
	all := suites()
	if len(names) == 0 {
		return all, nil
	}
	for _, name := range names {
		if !slices.ContainsFunc(all, func(s suite) bool { return s.name == name }) {
			return nil, fmt.Errorf("no suite is called %q; --help lists them", name)
		}
	}
	return slices.DeleteFunc(all, func(s suite) bool { return !slices.Contains(names, s.name) }), nil
}
