// Package interrupt turns Ctrl-C into the end of a context.
package interrupt

import (
	"context"
	"fmt"
	"os"
	"os/signal"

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
