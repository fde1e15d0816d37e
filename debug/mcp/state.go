package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"jishi/bytecode/source"
	"jishi/debug"
	"jishi/vm/engine"
)

type status string

const (
	paused   status = "paused"
	running  status = "running"
	finished status = "finished"
	failed   status = "error"
)

// A state is how a program stands: all that a client needs to choose its next call.
type state struct {
	SessionID string `json:"session_id,omitempty"`
	Status    status `json:"status" jsonschema:"error 而没有 exit_code 时，出错的现场还能查看"`
	Reason    string `json:"reason,omitempty" jsonschema:"为什么停下，如 entry、breakpoint、watch、uncaught"`
	Line      int    `json:"line,omitempty" jsonschema:"将要执行的行，或者出错的行"`
	File      string `json:"file,omitempty"`
	Function  string `json:"function,omitempty" jsonschema:"在顶层时没有"`
	Depth     int    `json:"depth,omitempty" jsonschema:"调用栈有多少帧"`
	Source    string `json:"source,omitempty" jsonschema:"前后几行源码，→ 标出 line"`

	Locals   map[string]string `json:"locals" jsonschema:"变量名和值；太长的值会截断，用 debug_eval 看全"`
	Returned string            `json:"returned,omitempty" jsonschema:"刚返回的函数的返回值"`
	Changes  []change          `json:"changes,omitempty"`
	Origin   *origin           `json:"origin,omitempty" jsonschema:"debug_why 的答案：line 这一句将要怎样改这个值"`
	Past     bool              `json:"past,omitempty" jsonschema:"停在过去：再往前走是重放，不会重复输出或别的效果"`
	Error    *fault            `json:"error,omitempty"`
	Output   string            `json:"output" jsonschema:"上次调用以来的输出，含标准错误和日志断点"`

	ExitCode    *int         `json:"exit_code,omitempty" jsonschema:"程序结束之后才有"`
	Report      string       `json:"report,omitempty" jsonschema:"不用调试器时会看到的错误报告"`
	Breakpoints []breakpoint `json:"breakpoints,omitempty"`
	Notes       []string     `json:"notes,omitempty"`
}

type change struct {
	Expr string `json:"expr"`
	Old  string `json:"old"`
	New  string `json:"new"`
	Line int    `json:"line" jsonschema:"是这一行改的"`
	File string `json:"file"`
}

type origin struct {
	Expr string           `json:"expr"`
	Old  string           `json:"old"`
	New  string           `json:"new"`
	Kind debug.OriginKind `json:"kind" jsonschema:"assigned 赋值，written 就地修改，entered 遍历或捕获赋的值，tested 当 的条件改的，passed 作为参数传入，edited 调试时改的"`
}

// A cause is one error of a chain.
type cause struct {
	Code    string `json:"code"`
	Type    string `json:"type,omitempty"`
	Title   string `json:"title"`
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
	Line    int    `json:"line,omitempty"`
	File    string `json:"file,omitempty"`
}

type fault struct {
	cause
	Causes []cause `json:"causes,omitempty" jsonschema:"引起它的错误，由近到远"`
}

func faultOf(f *debug.Fault) *fault {
	var chain []cause
	for ; f != nil; f = f.Cause {
		chain = append(chain, cause{
			f.Code.String(), f.Type, f.Title, engine.Clip(f.Message, maxText), engine.Clip(f.Hint, maxText), f.Location.Line, f.Location.File,
		})
	}
	if chain == nil {
		return nil
	}
	return &fault{chain[0], chain[1:]}
}

// unloadable is the reply for a program that cannot start, and so has no session.
func unloadable(err error) (*state, error) {
	e := engine.Describe(err)
	report, status := engine.Report(err)
	st := &state{Locals: map[string]string{}}
	st.ended(&debug.Exit{Status: status, Report: report, Error: &debug.Fault{
		Code: e.Code, Title: e.Code.Title(), Message: e.Message, Hint: e.Hint, Location: debug.Location{Line: int(e.Pos.Line)},
	}})
	return st, errors.New(report)
}

// report describes the program, at a stop as one frame sees it, and hands over the news.
func (s *session) report(ctx context.Context, frame int) (*state, error) {
	st := &state{SessionID: s.id, Status: running, Locals: map[string]string{}}
	switch {
	case s.exit != nil:
		st.ended(s.exit)
		if s.over.Store(true); !s.exit.Reopenable {
			s.close()
		}
		clear(s.files)
	case s.stop != nil:
		st.stopped(s.stop)
		if err := s.describeFrame(ctx, st, frame); err != nil {
			return nil, err
		}
	}
	st.Output, st.Notes = s.output.take(), append(s.notes, st.Notes...)
	s.told, s.notes = true, nil
	return st, nil
}

func (st *state) ended(exit *debug.Exit) {
	st.Status, st.ExitCode, st.Report = finished, &exit.Status, engine.Clip(exit.Report, maxPiece)
	if st.Error = faultOf(exit.Error); st.Error != nil {
		st.Status, st.Line, st.File = failed, st.Error.Line, st.Error.File
	}
	if exit.Quit {
		st.Notes = append(st.Notes, exit.Ending())
	}
}

func (st *state) stopped(stop *debug.Stop) {
	st.Status, st.Reason, st.Error = paused, string(stop.Reason), faultOf(stop.Error)
	st.Origin, st.Past, st.Notes = (*origin)(stop.Origin), stop.Past, slices.Clone(stop.Notes)
	if stop.Reason == debug.Uncaught {
		st.Status = failed
	}
	if stop.Returned != nil {
		st.Returned = stop.Returned.Value
	}
	for _, c := range stop.Changes {
		st.Changes = append(st.Changes, change{c.Expr, c.Old, c.New, c.By.Line, c.By.File})
	}
	for _, failure := range stop.Failures {
		st.Notes = append(st.Notes, engine.Clip(failure.String(), maxText))
	}
}

func (s *session) describeFrame(ctx context.Context, st *state, index int) (err error) {
	if st.Locals, err = s.variables(ctx, debug.View{Frame: index}); err != nil {
		return err
	}
	f := s.stop.Frame
	st.Depth = f.Depth + 1
	if index > 0 {
		page, err := s.debugger.Stack(ctx, debug.Range{Start: index, Count: 1})
		if err != nil {
			return err
		}
		f = page.Items[0]
	}
	st.Line, st.File, st.Function = f.Line, f.File, f.Function
	st.Source = s.sourceAround(ctx, f.Location)
	return nil
}

// variables returns a scope by name, and leaves a note if that is not all of it.
func (s *session) variables(ctx context.Context, view debug.View) (map[string]string, error) {
	all, err := s.debugger.Variables(ctx, view)
	if len(all) > maxVariables {
		s.notes = append(s.notes, fmt.Sprintf("有 %d 个变量，只列出了前 %d 个；别的可以用 debug_eval 看", len(all), maxVariables))
		all = all[:maxVariables]
	}
	values := make(map[string]string, len(all))
	for _, v := range all {
		values[engine.Clip(v.Name, maxLine)] = v.Value
	}
	return values, err
}

// sourceAround returns numbered lines, or "" for code that is in no file of the program.
func (s *session) sourceAround(ctx context.Context, at debug.Location) string {
	key := cmp.Or(at.Path, at.File)
	file := s.files[key]
	if file == nil {
		found, err := s.debugger.Source(ctx, key)
		if err != nil {
			return ""
		}
		file = source.NewFile(at.File, found.Text)
		s.files[key] = file
	}
	var rows []string
	for n := max(1, at.Line-sourceMargin); n <= min(file.LineCount(), at.Line+sourceMargin); n++ {
		rows = append(rows, debug.SourceRow(engine.Clip(file.Line(n), maxLine), n, file.LineCount(), n == at.Line))
	}
	return strings.Join(rows, "\n")
}
