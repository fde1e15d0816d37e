package main

import (
	"slices"
	"time"
)

const stepping = "debugger/stepping"

func roundTripSuite(l *lab) []table {
	return []table{{
		title:  "A step's round trip, at the median",
		goal:   "under 1 ms",
		format: milliseconds,
		jobs: []job{
			{name: "small", program: stepping, args: []string{"1", "1"}},
			{name: "a million items in scope", program: stepping, args: []string{"1000000", "1"}},
			{name: "at depth 5,000", program: stepping, args: []string{"1", "5000"}},
		},
		contenders: []contender{
			l.stepOverDAP("DAP", (*editor).step),
			l.stepOverDAP("DAP, then stack and variables", (*editor).stepAndLook),
		},
	}}
}

// medianTime returns the median time of many steps, in seconds.
func medianTime(step func() error) (float64, error) {
	times := make([]float64, 1000)
	for i := range times {
		start := time.Now()
		if err := step(); err != nil {
			return 0, err
		}
		times[i] = time.Since(start).Seconds()
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}
