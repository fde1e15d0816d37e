package console

import (
	"context"
	"errors"
	"strings"
	"time"

	"jishi/debug/console/lineedit"
	"jishi/vm/world"
)

const prompt = "调试 > "

// An Input is where commands come from: a [Script], a [Stream] or a [Terminal].
type Input interface {
	prepare(*console)
	// read shows the prompt and returns the next command. The prompt's line is
	// still open after an error.
	read(*console) (string, error)
	// remains reports whether a command is to be expected, and may wait a moment to learn it.
	remains(context.Context) bool
	// spent reports whether every later stop would be continued at once.
	spent() bool
	// upcoming returns the next command, or "" if it is not known without waiting.
	upcoming() string
}

// errSpent says that a script has no more commands.
var errSpent = errors.New("命令用完了")

// Script returns the commands in text, which semicolons outside quotes separate.
// When they have run out, the program continues from every stop.
func Script(text string) Input {
	s := new(commandList)
	for _, piece := range splitOutsideQuotes(text, ";；\n") {
		if piece = strings.TrimSpace(piece); piece != "" {
			s.commands = append(s.commands, piece)
		}
	}
	return s
}

type commandList struct{ commands []string }

func (*commandList) prepare(*console)               {}
func (s *commandList) remains(context.Context) bool { return !s.spent() }
func (s *commandList) spent() bool                  { return len(s.commands) == 0 }

func (s *commandList) upcoming() string {
	if s.spent() {
		return ""
	}
	return s.commands[0]
}

func (s *commandList) read(c *console) (line string, _ error) {
	c.screen.print(prompt)
	if s.spent() {
		return "", errSpent
	}
	line, s.commands = s.commands[0], s.commands[1:]
	c.screen.println(plain, line)
	return line, nil
}

// Stream returns a command for each line. The program may share the lines. With
// echo each is shown after the prompt, as a terminal would show it.
func Stream(lines world.LineSource, echo bool) Input { return &stream{lines: lines, echo: echo} }

type stream struct {
	lines world.LineSource
	echo  bool
	ahead *string // read by remains
}

// driverDelay is how long a stream may be silent before it counts as driven by
// someone who is waiting for the prompt.
const driverDelay = 500 * time.Millisecond

func (*stream) prepare(*console) {}
func (*stream) spent() bool      { return false }
func (*stream) upcoming() string { return "" }

func (s *stream) remains(ctx context.Context) bool {
	if s.ahead != nil || !s.echo {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, driverDelay)
	defer cancel()
	line, err := s.lines.ReadLine(ctx)
	if err == nil {
		s.ahead = &line
	}
	return err == nil || errors.Is(err, context.DeadlineExceeded)
}

func (s *stream) read(c *console) (line string, err error) {
	c.screen.print(prompt)
	_ = c.screen.flush() // the console meets the error after this command
	if s.ahead != nil {
		line, s.ahead = *s.ahead, nil
	} else if line, err = s.lines.ReadLine(c.ctx); err != nil {
		return "", err
	}
	line = strings.ToValidUTF8(strings.TrimPrefix(line, "\ufeff"), "\ufffd")
	if s.echo {
		c.screen.println(plain, line)
	}
	return line, nil
}

// Terminal returns the commands that the user types, with history and completion.
func Terminal(editor *lineedit.Editor) Input { return terminal{editor} }

type terminal struct{ editor *lineedit.Editor }

func (t terminal) prepare(c *console)         { t.editor.OnTab(c.complete) }
func (terminal) remains(context.Context) bool { return true }
func (terminal) spent() bool                  { return false }
func (terminal) upcoming() string             { return "" }

func (t terminal) read(c *console) (string, error) {
	_ = c.screen.flush() // the console meets the error after this command
	for {
		line, err := t.editor.Prompt(prompt)
		c.wasInterrupted() // where keys are not edited, Ctrl-C is a signal
		if !errors.Is(err, lineedit.ErrInterrupted) {
			t.editor.Remember(line)
			return line, err
		}
	}
}
