package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
)

func milliseconds(seconds float64) string {
	if seconds < 0.01 {
		return fmt.Sprintf("%.3f ms", seconds*1000)
	}
	return fmt.Sprintf("%.0f ms", seconds*1000)
}

func megabytes(bytes float64) string { return fmt.Sprintf("%.0f MB", bytes/1e6) }

// A column is a heading, a text for each job, and a summary of them.
type column struct {
	heading string
	rows    []string
	summary string
}

// print writes the costs, their ratios to the first contender's, and the ratios' geometric means.
func (r result) print(out io.Writer) error {
	columns := r.columns()
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	line := func(label string, text func(column) string) {
		fields := []string{label}
		for _, c := range columns {
			fields = append(fields, text(c))
		}
		fmt.Fprintln(w, strings.Join(fields, "\t")+"\t")
	}

	fmt.Fprintf(w, "\n%s, best of %d\nGoal: %s\n", r.title, r.runs, r.goal)
	line("", func(c column) string { return c.heading })
	for i, j := range r.jobs {
		line(j.name, func(c column) string { return c.rows[i] })
	}
	if len(r.jobs) > 1 && len(r.contenders) > 1 {
		line("geometric mean", func(c column) string { return c.summary })
	}
	return w.Flush()
}

func (r result) columns() []column {
	var columns []column
	for k := range r.contenders {
		columns = append(columns, r.costs(k))
	}
	for k := 1; k < len(r.contenders); k++ {
		columns = append(columns, r.ratios(k))
	}
	if slices.ContainsFunc(r.jobs, func(j job) bool { return j.tenfold }) {
		for k := range r.contenders {
			columns = append(columns, r.growth(k))
		}
	}
	return columns
}

func (r result) costs(k int) column {
	c := column{heading: r.contenders[k].name}
	for _, row := range r.cells {
		text := "failed"
		if row[k].err == nil {
			text = r.format(row[k].cost)
		}
		c.rows = append(c.rows, text)
	}
	return c
}

func (r result) ratios(k int) column {
	c := column{heading: r.contenders[k].name + "/" + r.contenders[0].name}
	logSum := 0.0
	for _, row := range r.cells {
		ratio := row[k].cost / row[0].cost
		c.rows = append(c.rows, times(ratio))
		logSum += math.Log(ratio)
	}
	c.summary = times(math.Exp(logSum / float64(len(r.cells))))
	return c
}

// growth shows how much more ten times the input costs.
func (r result) growth(k int) column {
	c := column{heading: r.contenders[k].name + " growth", rows: make([]string, len(r.jobs))}
	for i, j := range r.jobs {
		if j.tenfold {
			c.rows[i] = times(r.cells[i][k].cost / r.cells[i-1][k].cost)
		}
	}
	return c
}

// times formats a ratio. A failed cell makes each ratio and mean that depends on it NaN.
func times(ratio float64) string {
	if math.IsNaN(ratio) {
		return "-"
	}
	return fmt.Sprintf("%.2fx", ratio)
}
