// Package lineedit reads lines at a terminal, with editing that is right for
// wide characters, history and completion.
//
// The terminal is in raw mode only during [Editor.Prompt]. In between it is as
// the user left it, so Ctrl-C is a signal and a program's input is echoed.
package lineedit

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/peterh/liner"
	"golang.org/x/term"
)

// ErrInterrupted is the result of a prompt at which the user pressed Ctrl-C.
var ErrInterrupted = errors.New("输入已取消")

// A Completer gets the text before the cursor. It returns the part of it that
// stays, and the words that could replace the rest.
type Completer func(before string) (head string, words []string)

// An Editor owns the process's terminal. Its methods must not overlap.
type Editor struct {
	state       *liner.State
	keys        *keyboard
	cooked, raw liner.ModeApplier
}

// Available reports whether standard input and output are both a terminal.
func Available() bool {
	return term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd()))
}

// Open returns an editor for the terminal, which must be [Available].
func Open() (*Editor, error) {
	e := new(Editor)
	var err error
	if e.cooked, err = liner.TerminalMode(); err != nil {
		return nil, err
	}
	if e.state, e.keys, err = openKeyboard(); err != nil {
		return nil, err
	}
	if e.raw, err = liner.TerminalMode(); err == nil {
		err = e.cooked.ApplyMode()
	}
	if err != nil {
		return nil, errors.Join(err, e.Close())
	}
	e.state.SetCtrlCAborts(true)
	e.state.SetMultiLineMode(true)
	e.state.SetTabCompletionStyle(liner.TabPrints)
	return e, nil
}

// OnTab sets what the Tab key completes.
func (e *Editor) OnTab(complete Completer) {
	e.state.SetWordCompleter(func(line string, cursor int) (string, []string, string) {
		chars := []rune(line)
		head, words := complete(string(chars[:cursor]))
		return head, words, string(chars[cursor:])
	})
}

// Prompt reads one edited line. The error is [ErrInterrupted] after Ctrl-C, and
// io.EOF after Ctrl-D on an empty line.
func (e *Editor) Prompt(prompt string) (string, error) {
	if err := e.raw.ApplyMode(); err != nil {
		return "", err
	}
	stop := e.keys.relayLine()
	line, err := e.state.Prompt(prompt)
	stop()
	if restoreErr := e.cooked.ApplyMode(); err == nil {
		err = restoreErr
	}
	if errors.Is(err, liner.ErrPromptAborted) {
		err = ErrInterrupted
	}
	return line, err
}

// Remember adds a line to the history, unless it is blank.
func (e *Editor) Remember(line string) {
	if strings.TrimSpace(line) != "" {
		e.state.AppendHistory(line)
	}
}

// ReadLine reads a line for the running program, without editing or history.
// It makes the editor a world.LineSource: when ctx is done it gives up, and
// leaves nothing behind that could take keys from the next prompt.
func (e *Editor) ReadLine(ctx context.Context) (string, error) { return e.keys.ReadLine(ctx) }

// Close restores the terminal.
func (e *Editor) Close() error { return errors.Join(e.state.Close(), e.keys.close()) }
