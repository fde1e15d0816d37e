package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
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
			l.stepper("MCP, with variables and source", "mcp", stepOverMCP),
		},
	}}
}

// A stepClient brings a job to its marked line, and returns how to take a step there.
type stepClient func(j job, in *bufio.Reader, out io.Writer) (step func() error, err error)

// stepper times the steps of a client that talks to a subcommand over pipes.
func (l *lab) stepper(name, subcommand string, client stepClient) contender {
	return contender{name, func(ctx context.Context, j job) (s sample, err error) {
		cmd := l.command(ctx, l.jishi, []string{subcommand})
		stdin, inErr := cmd.StdinPipe()
		stdout, outErr := cmd.StdoutPipe()
		if err := cmp.Or(inErr, outErr, cmd.Start()); err != nil {
			return s, err
		}
		defer func() {
			stdin.Close()
			_, drainErr := io.Copy(io.Discard, stdout)
			err = errors.Join(err, drainErr, cmd.Wait())
		}()
		step, err := client(j, bufio.NewReader(stdout), stdin)
		if err == nil {
			s.cost, err = medianTime(step)
		}
		return s, err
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
