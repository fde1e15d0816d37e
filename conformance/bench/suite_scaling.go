package main

import (
	"fmt"
	"slices"
	"strconv"
)

func scalingSuite(l *lab) []table {
	return []table{{
		title:  "Scaling",
		goal:   "growth of about 10 or less; a quadratic job shows about 100",
		format: milliseconds,
		jobs: slices.Concat(
			atTwoSizes("append_text", 500_000),
			atTwoSizes("index_text", 300_000),
			atTwoSizes("remove_keys", 200_000),
			atTwoSizes("deep_recursion", 900),
			atTwoSizes("print_lines", 100_000),
		),
		contenders: l.contenders(wallTime, l.python, l.jishi),
	}}
}

// atTwoSizes returns a job that passes the program a size, and one that passes ten times as much.
func atTwoSizes(name string, small int) []job {
	var jobs []job
	for _, size := range []int{small, small * 10} {
		jobs = append(jobs, job{
			name:    fmt.Sprintf("%s %d", name, size),
			program: "scaling/" + name,
			args:    []string{strconv.Itoa(size)},
			tenfold: size > small,
		})
	}
	return jobs
}
