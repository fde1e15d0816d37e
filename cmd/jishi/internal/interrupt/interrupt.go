// Package interrupt turns Ctrl-C, and a request to terminate, into the end of a context.
package interrupt

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"syscall"
	"time"

	"jishi/vm/engine"
	"jishi/vm/value"
)

const (
	// echoTime is how long the first signal is left to do its work, however soon a second
	// follows. timeout(1) sends each twice: to its child, and to their process group.
	echoTime = 250 * time.Millisecond
	// terminationGrace is how long a process that has been told to terminate may tidy up.
	terminationGrace = 10 * time.Second
)

// Context returns a context that Ctrl-C cancels with a [value.Stop], so that a
// program which runs under it ends by way of its 最终 blocks. A second Ctrl-C ends
// the process. stop gives the signal back.
func Context() (ctx context.Context, stop func()) {
	stopCause := func(os.Signal) error { return value.NewStop(engine.StatusInterrupted) }
	return watch(context.Background(), stopCause, math.MaxInt64, os.Interrupt)
}

// OrTermination returns a context that SIGTERM and SIGHUP cancel as well. As when
// they are not caught, no 最终 block runs and nothing is reported.
func OrTermination(parent context.Context) (ctx context.Context, stop func()) {
	return watch(parent, terminated, terminationGrace, terminationSignals()...)
}

// Shutdown returns the context of a server, whose client may send any of these
// signals in place of a request.
func Shutdown() (ctx context.Context, stop func()) {
	return watch(context.Background(), terminated, terminationGrace, append(terminationSignals(), os.Interrupt)...)
}

func terminationSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		return []os.Signal{syscall.SIGTERM}
	}
	return []os.Signal{syscall.SIGTERM, syscall.SIGHUP}
}

// terminated returns a cancellation with the exit status that a shell shows for the signal.
func terminated(s os.Signal) error {
	return errors.Join(&engine.ExitError{Status: 128 + int(s.(syscall.Signal))}, context.Canceled)
}

// watch cancels the context at the first of the signals. Unless stop is called first,
// a second signal or the end of grace ends the process.
func watch(parent context.Context, causeOf func(os.Signal) error, grace time.Duration, which ...os.Signal) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(parent)
	signals, stopped := make(chan os.Signal, 2), make(chan struct{})
	signal.Notify(signals, which...)
	go func() {
		var cause error
		select {
		case first := <-signals:
			cause = causeOf(first)
			cancel(cause)
		case <-stopped:
			return
		}
		time.Sleep(echoTime)
		select {
		case <-signals:
		case <-time.After(grace):
		case <-stopped:
		}
		select {
		case <-stopped:
		default:
			exit(cause)
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(stopped)
	}
}

func exit(cause error) {
	text, status := engine.Report(cause)
	if text != "" {
		fmt.Fprintln(os.Stderr, text)
	}
	os.Exit(status)
}
