package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// finished describes a process that has ended well.
type finished struct {
	stdout  string
	elapsed time.Duration
	peak    int64 // most bytes resident at one time
}

func wallTime(f finished) float64   { return f.elapsed.Seconds() }
func peakMemory(f finished) float64 { return float64(f.peak) }

// command prepares a process in the scratch folder.
func (l *lab) command(ctx context.Context, in interpreter, args []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, in.path, args...)
	cmd.Dir = l.dir
	// Python is to buffer and encode its output as jishi does, whatever the caller has set.
	cmd.Env = append(os.Environ(), "PYTHONUNBUFFERED=", "PYTHONUTF8=1")
	return cmd
}

// execute runs a process to its end, with no input and its output on a pipe.
func (l *lab) execute(ctx context.Context, in interpreter, args []string) (finished, error) {
	var stdout, stderr strings.Builder
	cmd := l.command(ctx, in, args)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return finished{}, fmt.Errorf("%w: %s", err, strings.TrimSpace(stderr.String()))
	}
	return finished{stdout.String(), time.Since(start), peakResident(cmd.ProcessState)}, nil
}
