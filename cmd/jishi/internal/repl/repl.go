// Package repl is the interactive mode: it reads 基石 a statement or a block at a
// time, runs it and echoes its value.
package repl

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"jishi/bytecode/source"
	"jishi/cmd/jishi/internal/interrupt"
	"jishi/compiler/syntax"
	"jishi/debug/console/lineedit"
	"jishi/vm/engine"
	"jishi/vm/world"
)

const (
	inputName    = "<输入>"
	firstPrompt  = "基石> "
	secondPrompt = "    ... "
	recentLines  = 20       // that 历史 shows
	longInput    = 16 << 10 // bytes
)

const helpText = `输入一行基石代码就运行它，表达式的值会显示出来。
以冒号结尾的代码块可以写好几行，写完再输入一个空行。
  退出  quit、exit、q   结束（也可以按 Ctrl-D）
  帮助  help、h、？     显示这份帮助
  清空  clear           丢掉还没写完的输入（也可以按 Ctrl-C）
  历史  history         显示最近输入的内容
Tab 补全名字，上下方向键翻历史，Ctrl-C 打断正在运行的代码。`

// Config describes a session.
type Config struct {
	Version  string // starts the banner
	World    world.Config
	Executor engine.NewExecutor
}

type session struct {
	program *engine.Program
	editor  *lineedit.Editor // nil away from a terminal
	lines   world.LineSource // shared with the program
	history *history
	names   map[string]bool // that the inputs have mentioned
	pending strings.Builder // the lines of an input that is not complete
	echoes  bool            // the last file to be loaded ends in an expression
}

// Run holds a session, until the user leaves or the output fails.
func Run(c Config) error {
	s := &session{lines: world.NewLines(c.World.Stdin), history: openHistory(), names: map[string]bool{}}
	if lineedit.Available() {
		if editor, err := lineedit.Open(); err == nil {
			defer editor.Close()
			s.useEditor(editor)
		}
	}
	c.World.Lines = s.lines
	s.program = engine.New(world.New(c.World), c.Executor)
	s.program.OnLoad = s.study

	err := s.println(c.Version + " 交互模式。输入「帮助」看用法，输入「退出」或按 Ctrl-D 离开。")
	for err == nil {
		err = s.step()
	}
	if err == io.EOF {
		err = nil
	}
	return cmp.Or(err, s.program.Close())
}

func (s *session) useEditor(editor *lineedit.Editor) {
	s.editor, s.lines = editor, editor
	editor.OnTab(s.complete)
	for _, line := range s.history.lines {
		editor.Remember(line)
	}
}

// step reads a line and acts on it. It returns io.EOF when the session is over.
func (s *session) step() error {
	line, err := s.readLine()
	switch {
	case errors.Is(err, lineedit.ErrInterrupted):
		s.pending.Reset()
		return nil
	case err == io.EOF:
		return cmp.Or(s.println(""), s.runPending(), io.EOF)
	case err != nil:
		return err
	}
	if obey := s.command(line); obey != nil {
		return obey()
	}
	s.history.add(line)
	s.pending.WriteString(strings.ToValidUTF8(line, "\ufffd") + "\n")
	if s.pending.Len() > longInput && continues(line) || syntax.Incomplete(s.pending.String()) {
		return nil
	}
	return s.runPending()
}

// continues reports whether line looks like the middle of a block or a literal. Past
// longInput that is taken on trust, since scanning the whole input again for each line
// of a pasted table takes quadratic time.
func continues(line string) bool {
	text := strings.TrimSpace(line)
	return text != "" && (!strings.HasPrefix(line, text) || strings.HasSuffix(text, ",") || strings.HasSuffix(text, "，"))
}

func (s *session) readLine() (string, error) {
	prompt := firstPrompt
	if s.pending.Len() > 0 {
		prompt = secondPrompt
	}
	w := s.program.World
	if s.editor != nil {
		line, err := s.editor.Prompt(prompt)
		s.editor.Remember(line)
		return line, err
	}
	ctx, stop := interrupt.Context()
	defer stop()
	if err := cmp.Or(w.Print([]byte(prompt)), w.Flush()); err != nil {
		return "", err
	}
	line, err := s.lines.ReadLine(ctx)
	switch {
	case err == nil || err == io.EOF:
		return strings.TrimPrefix(line, "\ufeff"), err
	case ctx.Err() != nil:
		return "", cmp.Or(s.println(""), lineedit.ErrInterrupted)
	}
	return "", engine.Exitf(engine.StatusFailed, "读不了标准输入：%s", world.Reason(err))
}

// command returns what line asks of the session itself, or nil if it is code. A
// variable of the user's, and an indented line of a block, are always code.
func (s *session) command(line string) func() error {
	word := strings.TrimSpace(line)
	if s.pending.Len() > 0 && !strings.HasPrefix(line, word) || s.program.Globals.Get(word).IsSet() {
		return nil
	}
	switch word {
	case "退出", "quit", "exit", "q":
		return func() error { return io.EOF }
	case "帮助", "help", "h", "？", "?":
		return func() error { return s.println(helpText) }
	case "清空", "clear":
		return func() error {
			s.pending.Reset()
			return nil
		}
	case "历史", "history":
		return s.showHistory
	}
	return nil
}

func (s *session) showHistory() error {
	lines := s.history.lines
	if len(lines) == 0 {
		return s.println("（还没有历史记录）")
	}
	var rows []string
	for i := max(len(lines)-recentLines, 0); i < len(lines); i++ {
		rows = append(rows, fmt.Sprintf("%4d  %s", i+1, lines[i]))
	}
	return s.println(strings.Join(rows, "\n"))
}

// runPending runs the input so far. Only a failure of the output ends the session.
func (s *session) runPending() error {
	text := s.pending.String()
	s.pending.Reset()
	if strings.TrimSpace(text) == "" {
		return nil
	}
	err := s.evaluate(source.NewFile(inputName, text))
	if kind := world.KindOf(err); err == nil || kind == world.ClosedPipe || kind == world.OutputFailed {
		return err
	}
	report, _ := engine.Report(err)
	return s.program.World.PrintError([]byte(report + "\n"))
}

func (s *session) evaluate(input *source.File) error {
	ctx, stop := interrupt.Context()
	defer stop()
	topLevel, err := s.program.Load(input)
	if err != nil {
		return err
	}
	echoes := s.echoes // an import may yet change it
	result, err := s.program.Run(ctx, topLevel)
	if err != nil || !echoes {
		return err
	}
	return s.program.Do(ctx, func() error {
		text, err := s.program.Runtime.Repr(result)
		if err != nil {
			return err
		}
		return s.println(text)
	})
}

// study notes what echoing and completion need to know of a file.
func (s *session) study(tree *syntax.Program) {
	s.echoes = false
	if len(tree.Body) > 0 {
		_, s.echoes = tree.Body[len(tree.Body)-1].(*syntax.ExprStmt)
	}
	syntax.Inspect(tree, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Name); ok {
			s.names[name.Name] = true
		}
		return true
	})
}

func (s *session) println(text string) error { return s.program.World.Print([]byte(text + "\n")) }
