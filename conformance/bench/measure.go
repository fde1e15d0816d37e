package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"
)

// runLimit ends a run that hangs or has turned quadratic.
const runLimit = 2 * time.Minute

// A table has every contender do every job. Its ratios are to the first contender.
type table struct {
	title      string
	goal       string
	format     func(cost float64) string
	jobs       []job
	contenders []contender
	runs       int // if not zero, overrides the number asked for
}

// A job is a program and what it works on.
type job struct {
	name    string
	program string // path in the scratch folder, without the extension
	args    []string
	files   func() map[string]string // contents by name, written before the first run; may be nil
	want    string                   // the right output; if empty, all runs must print the same
	tenfold bool                     // it is the job above, on ten times the input
}

// A contender is one way of doing a job.
type contender struct {
	name string
	run  func(context.Context, job) (sample, error)
}

// A sample is the outcome of one run.
type sample struct {
	cost   float64 // less is better
	output string  // what the program printed
}

// A cell is a contender's least cost for a job.
type cell struct {
	cost float64
	err  error
}

// A result is a measured table.
type result struct {
	table
	cells [][]cell // by job, then by contender
}

// measure fills in the table. An error means that no more can be measured; a failed run is kept in its cell.
func (t table) measure(ctx context.Context, dir string, runs int) (result, error) {
	t.runs = cmp.Or(t.runs, runs)
	r := result{table: t}
	for _, j := range t.jobs {
		if err := j.writeFiles(dir); err != nil {
			return result{}, err
		}
		r.cells = append(r.cells, t.measureJob(ctx, j))
		if err := ctx.Err(); err != nil {
			return result{}, err
		}
	}
	return r, nil
}

func (t table) measureJob(ctx context.Context, j job) []cell {
	row := make([]cell, len(t.contenders))
	for i := range row {
		row[i].cost = math.Inf(1)
	}
	for range t.runs {
		for i, c := range t.contenders {
			if row[i].err != nil {
				continue
			}
			s, err := c.runChecked(ctx, j)
			if err != nil {
				row[i] = cell{math.NaN(), err}
				continue
			}
			row[i].cost = min(row[i].cost, s.cost)
			j.want = s.output
		}
	}
	return row
}

func (c contender) runChecked(ctx context.Context, j job) (sample, error) {
	ctx, cancel := context.WithTimeout(ctx, runLimit)
	defer cancel()
	s, err := c.run(ctx, j)
	switch {
	case err != nil:
		return s, errors.Join(ctx.Err(), err)
	case j.want != "" && s.output != j.want:
		return s, fmt.Errorf("printed %.300q, want %.300q", s.output, j.want)
	}
	return s, nil
}

func (j job) writeFiles(dir string) error {
	if j.files == nil {
		return nil
	}
	for name, contents := range j.files() {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(contents), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// failures joins the errors of all failed cells.
func (r result) failures() error {
	var errs []error
	for i, row := range r.cells {
		for k, c := range row {
			if c.err != nil {
				errs = append(errs, fmt.Errorf("%s, %s, %s: %w", r.title, r.jobs[i].name, r.contenders[k].name, c.err))
			}
		}
	}
	return errors.Join(errs...)
}
