// Package interrupt turns Ctrl-C, and a request to terminate, into the end of a context.
package interrupt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"jishi/vm/engine"
	"jishi/vm/value"
)

// Context returns a context that Ctrl-C cancels with a [value.Stop], so that a
// program which runs under it ends by way of its 最终 blocks. A second Ctrl-C ends
// the process at once. stop gives the signal back.
func Context() (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt)
	go func() {
		cause := value.NewStop(engine.StatusInterrupted)
		for range signals {
			if ctx.Err() != nil {
				text, status := engine.Report(cause)
				fmt.Fprintln(os.Stderr, text)
				os.Exit(status)
			}
			cancel(cause)
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(signals)
	}
}

// terminationGrace is how long a process that has been told to terminate may tidy up.
const terminationGrace = 10 * time.Second

// OrTermination returns a context that SIGTERM and SIGHUP cancel as well. As when
// they are not caught, no 最终 block runs and nothing is reported; the cause has the
// status that a shell would show. Unless stop is called first, a second signal or
// terminationGrace ends the process.
func OrTermination(parent context.Context) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(parent)
	signals, stopped := make(chan os.Signal, 1), make(chan struct{})
	signal.Notify(signals, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		var exit engine.ExitError
		select {
		case received := <-signals:
			signal.Stop(signals)
			exit.Status = 128 + int(received.(syscall.Signal))
			cancel(errors.Join(&exit, context.Canceled))
		case <-stopped:
			return
		}
		select {
		case <-time.After(terminationGrace):
			os.Exit(exit.Status)
		case <-stopped:
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(stopped)
	}
}

// Shutdown returns the context of a server, whose client may send any of these
// signals in place of a request. A second one is not caught.
func Shutdown() (ctx context.Context, stop func()) {
	ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
