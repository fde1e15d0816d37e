package world

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
)

// maxLineSize bounds one line of input, so that endless input cannot use up memory.
const maxLineSize = 256 << 20

// A LineSource supplies input a line at a time.
type LineSource interface {
	// ReadLine returns the next line without its line end, or io.EOF. When ctx is
	// done it returns ctx's error promptly, and the line goes to the next call.
	ReadLine(ctx context.Context) (string, error)
}

// ReadLine returns the next line of standard input, without its line end and not
// checked to be UTF-8. After the last one the error is [EndOfInput].
func (w *World) ReadLine() (string, error) {
	return do(w, w.harmless("读输入"), func() (line string, err error) {
		// A line that is already here needs no wait, and so no flush for each line of a filter.
		if l, ok := w.lines.(*Lines); ok && l.hasLine() {
			return l.read()
		}
		err = w.block(func(ctx context.Context) (err error) {
			line, err = w.lines.ReadLine(ctx)
			return err
		})
		if err == io.EOF {
			err = &Error{Kind: EndOfInput, Detail: "输入已经结束，程序没有更多内容可读了"}
		}
		return line, err
	})
}

// Lines is the LineSource for a reader. A program and a prompt that take turns on
// one Lines each get exactly the lines they ask for. It reads only when asked.
type Lines struct {
	reader  *bufio.Reader
	pending chan lineResult // a read whose caller gave up, or nil
}

type lineResult struct {
	line string
	err  error
}

// NewLines returns the lines of r. A nil r has none.
func NewLines(r io.Reader) *Lines {
	if r == nil {
		return &Lines{}
	}
	return &Lines{reader: bufio.NewReader(r)}
}

// ReadLine implements [LineSource]. Calls must not overlap.
func (l *Lines) ReadLine(ctx context.Context) (string, error) {
	if l.reader == nil {
		return "", io.EOF
	}
	if l.hasLine() {
		return l.read()
	}
	if l.pending == nil {
		result := make(chan lineResult, 1)
		go func() {
			line, err := l.read()
			result <- lineResult{line, err}
		}()
		l.pending = result
	}
	select {
	case r := <-l.pending:
		l.pending = nil
		return r.line, r.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// hasLine reports whether a whole line is buffered.
func (l *Lines) hasLine() bool {
	if l.reader == nil || l.pending != nil {
		return false
	}
	buffered, _ := l.reader.Peek(l.reader.Buffered())
	return bytes.IndexByte(buffered, '\n') >= 0
}

func (l *Lines) read() (string, error) {
	var line strings.Builder
	for line.Len() <= maxLineSize {
		part, err := l.reader.ReadSlice('\n')
		line.Write(part)
		switch {
		case err == nil, err == io.EOF && line.Len() > 0:
			return strings.TrimSuffix(strings.TrimSuffix(line.String(), "\n"), "\r"), nil
		case !errors.Is(err, bufio.ErrBufferFull):
			return "", err
		}
	}
	return "", failure(fmt.Sprintf("输入的一行超过了 %d MiB", maxLineSize>>20))
}
