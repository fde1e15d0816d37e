package world

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"
)

const (
	outputBufferSize = 64 << 10
	// flushDelay is the longest that printed text waits for more to join it.
	flushDelay = 40 * time.Millisecond
)

type stream uint8

const (
	stdout stream = iota
	stderr
)

// Print writes text, which it does not keep, to standard output. Every error is
// fatal. To see [ClosedPipe] on os.Stdout, the process must handle SIGPIPE.
func (w *World) Print(text []byte) error { return w.print(stdout, text) }

// PrintError is Print for standard error. The two streams stay in order.
func (w *World) PrintError(text []byte) error { return w.print(stderr, text) }

// Flush delivers all that has been printed.
func (w *World) Flush() error {
	w.out.mu.Lock()
	defer w.out.mu.Unlock()
	return w.out.flush()
}

func (w *World) print(to stream, text []byte) error {
	switch {
	case w.aside == Refuse || len(text) == 0:
		return nil
	case w.log == nil || w.aside == Perform:
		return w.out.write(to, text)
	case w.log.live():
		err := w.out.write(to, text)
		if err == nil {
			w.log.addOutput(text)
		}
		return err
	}
	unseen, err := w.log.replayOutput(text)
	if unseen {
		return w.out.write(to, text)
	}
	return err
}

// output buffers standard output. A timer empties the buffer, so text appears
// even while the program computes.
type output struct {
	mu         sync.Mutex
	writers    [2]io.Writer
	atTerminal bool
	buffer     []byte
	timer      *time.Timer
	timerSet   bool
	written    int64
	limit      int64 // on written; 0 for none
	err        error // the first failure, which every later write repeats
}

func (o *output) open(out, errOut io.Writer) {
	o.writers = [2]io.Writer{stdout: cmp.Or(out, io.Discard), stderr: cmp.Or(errOut, io.Discard)}
	if f, ok := out.(*os.File); ok {
		o.atTerminal = term.IsTerminal(int(f.Fd()))
	}
}

func (o *output) write(to stream, text []byte) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil {
		return o.err
	}
	o.written += int64(len(text))
	if o.limit > 0 && o.written > o.limit {
		if o.flush() == nil {
			o.err = &Error{Kind: OutputLimit, Detail: fmt.Sprintf("输出超过了沙箱的上限（%d 字节）", o.limit)}
		}
		return o.err
	}
	if to == stderr || o.atTerminal || len(o.buffer)+len(text) > outputBufferSize {
		if err := o.flush(); err != nil {
			return err
		}
		if to == stderr || o.atTerminal || len(text) > outputBufferSize {
			return o.deliver(to, text)
		}
	}
	o.buffer = append(o.buffer, text...)
	if !o.timerSet {
		o.flushSoon()
	}
	return nil
}

func (o *output) flushSoon() {
	o.timerSet = true
	if o.timer != nil {
		o.timer.Reset(flushDelay)
		return
	}
	o.timer = time.AfterFunc(flushDelay, func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.timerSet = false
		_ = o.flush() // kept in o.err for the next write
	})
}

func (o *output) flush() error {
	if len(o.buffer) == 0 {
		return o.err
	}
	text := o.buffer
	o.buffer = o.buffer[:0]
	return o.deliver(stdout, text)
}

func (o *output) deliver(to stream, text []byte) error {
	_, err := o.writers[to].Write(text)
	switch {
	case errors.Is(err, syscall.EPIPE), errors.Is(err, io.ErrClosedPipe):
		o.err = &Error{Kind: ClosedPipe, Detail: "输出写不出去：管道的另一端已经关闭"}
	case err != nil:
		o.err = &Error{Kind: OutputFailed, Detail: "输出写不出去：" + Reason(err)}
	}
	return o.err
}
