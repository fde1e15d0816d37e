//go:build unix

package lineedit

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/peterh/liner"
	"golang.org/x/sys/unix"
)

// cancelDelay is the longest that a read of the terminal outlives its context.
const cancelDelay = 25 * time.Millisecond

// A keyboard hands out the terminal's input a byte at a time. liner buffers all
// it can get, and would swallow lines that were typed ahead for the program, so
// it reads from a pipe that is given one line for each prompt.
type keyboard struct {
	fromPipe, toPipe *os.File
	partial          []byte // of a line whose ReadLine gave up
}

func openKeyboard() (*liner.State, *keyboard, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	// liner has no way to name its input but os.Stdin, which it reads once.
	terminal := os.Stdin
	defer func() { os.Stdin = terminal }()
	os.Stdin = r
	return liner.NewLiner(), &keyboard{fromPipe: r, toPipe: w}, nil
}

// relayLine passes keys to liner up to the end of a line, or until stop is called.
func (k *keyboard) relayLine() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		for {
			key, err := readKey(ctx)
			if err == nil {
				_, err = k.toPipe.Write([]byte{key})
			} else if ctx.Err() == nil {
				k.toPipe.Close() // which liner sees as the end of input
			}
			if err != nil || endsLine(key) {
				return
			}
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

func (k *keyboard) ReadLine(ctx context.Context) (string, error) {
	for {
		key, err := readKey(ctx)
		switch {
		case err == nil && !endsLine(key):
			k.partial = append(k.partial, key)
		case err == nil, err == io.EOF && len(k.partial) > 0:
			line := string(k.partial)
			k.partial = nil
			return line, nil
		default:
			return "", err
		}
	}
}

func (k *keyboard) close() error {
	k.toPipe.Close() // the relay may have closed it already
	return k.fromPipe.Close()
}

// endsLine accepts CR too, which is what Enter left behind if pressed in raw mode.
func endsLine(key byte) bool { return key == '\n' || key == '\r' }

func readKey(ctx context.Context) (byte, error) {
	for ctx.Err() == nil {
		var ready unix.FdSet
		ready.Set(unix.Stdin)
		timeout := unix.NsecToTimeval(cancelDelay.Nanoseconds())
		n, err := unix.Select(unix.Stdin+1, &ready, nil, nil, &timeout)
		if err != nil && !errors.Is(err, unix.EINTR) {
			return 0, err
		}
		if n > 0 && ctx.Err() == nil {
			var key [1]byte
			_, err := os.Stdin.Read(key[:])
			return key[0], err
		}
	}
	return 0, ctx.Err()
}
