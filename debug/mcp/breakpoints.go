package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"jishi/debug"
	"jishi/vm/engine"
)

type action string

const (
	adding   action = "add"
	removing action = "remove"
)

type breakpointArgs struct {
	frameArgs
	Action    action  `json:"action,omitempty" jsonschema:"默认是 add"`
	Line      int     `json:"line,omitempty" jsonschema:"在这一行执行之前停下"`
	File      string  `json:"file,omitempty" jsonschema:"line 所在的文件；默认是主文件"`
	Watch     string  `json:"watch,omitempty" jsonschema:"这个表达式的值一变就停下；里面的名字在 frame 里找"`
	Function  string  `json:"function,omitempty" jsonschema:"进入这个函数就停下：函数、类.方法 或 模块.函数"`
	Exception *string `json:"exception,omitempty" jsonschema:"抛出这种异常就停下，哪怕会被捕获；写「异常」是任何一种"`
	Condition string  `json:"condition,omitempty" jsonschema:"只在这个表达式为真时才算命中"`
	Hits      string  `json:"hits,omitempty" jsonschema:"第几次命中才停：写 N、>= N 或 % N"`
	Log       string  `json:"log,omitempty" jsonschema:"不停下，只把这段文字写进 output；里面可以有 {表达式}"`
}

// specs returns a spec for each place that the arguments name.
func (a breakpointArgs) specs() (specs []debug.Spec) {
	named := func(kind debug.Kind, name string) {
		specs = append(specs, debug.Spec{
			Kind: kind, Name: name, File: a.File, Line: a.Line, Frame: a.Frame, Condition: a.Condition, Hits: a.Hits, Log: a.Log,
		})
	}
	if a.Line != 0 {
		named(debug.OnLine, "")
	}
	if a.Watch != "" {
		named(debug.OnChange, a.Watch)
	}
	if a.Function != "" {
		named(debug.OnFunction, a.Function)
	}
	if a.Exception != nil {
		named(debug.OnException, *a.Exception)
	}
	return specs
}

type breakpoint struct {
	Line      int    `json:"line,omitempty" jsonschema:"实际用的行"`
	File      string `json:"file,omitempty"`
	Watch     string `json:"watch,omitempty"`
	Function  string `json:"function,omitempty"`
	Exception string `json:"exception,omitempty"`
	Condition string `json:"condition,omitempty"`
	Hits      string `json:"hits,omitempty"`
	Log       string `json:"log,omitempty"`
	Verified  bool   `json:"verified" jsonschema:"false 表示现在停不了，原因在 note 里"`
	Nearest   int    `json:"nearest,omitempty" jsonschema:"最近一个能停的行"`
	Note      string `json:"note,omitempty" jsonschema:"对于 watch，是添加时的值"`
	Count     int    `json:"count" jsonschema:"已经命中的次数"`
}

func breakpointOf(b debug.Breakpoint) breakpoint {
	listed := breakpoint{
		Line: b.At.Line, File: b.At.File, Condition: engine.Clip(b.Condition, maxLine), Hits: b.Hits, Log: engine.Clip(b.Log, maxLine),
		Verified: b.State == debug.Bound, Nearest: b.Nearest, Note: b.Note, Count: b.Count,
	}
	switch b.Kind {
	case debug.OnChange:
		listed.Watch = engine.Clip(b.Name, maxLine)
	case debug.OnFunction:
		listed.Function = b.Name
	case debug.OnException:
		listed.Exception = cmp.Or(b.Name, "异常")
	}
	return listed
}

type breakpointList struct {
	Breakpoints []breakpoint `json:"breakpoints"`
	Notes       []string     `json:"notes,omitempty"`
}

func (s *session) changeBreakpoints(ctx context.Context, args breakpointArgs) (_ *breakpointList, err error) {
	ctx, cancel := s.limited(ctx)
	defer cancel()
	list := new(breakpointList)
	switch specs := args.specs(); {
	case len(specs) == 0 && args == (breakpointArgs{frameArgs: args.frameArgs}):
	case len(specs) != 1:
		err = errors.New("line（从 1 开始）、watch、function、exception 要给一个，而且只给一个")
	case args.Action == removing:
		var removed []debug.Breakpoint
		spec := specs[0]
		removed, err = s.debugger.Remove(ctx, debug.Selector{Kind: spec.Kind, File: spec.File, Line: spec.Line, Name: spec.Name})
		if len(removed) == 0 {
			list.Notes = []string{"那里本来就没有断点"}
		}
	default:
		list.Notes, err = s.addBreakpoints(ctx, specs...)
	}
	if err == nil {
		list.Breakpoints, err = s.breakpoints(ctx)
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return list, nil
}

func (s *session) addBreakpoints(ctx context.Context, specs ...debug.Spec) (notes []string, _ error) {
	present, err := s.debugger.Breakpoints(ctx)
	if err != nil {
		return nil, err
	}
	if len(present)+len(specs) > maxBreakpoints {
		return nil, fmt.Errorf("一个调试会话最多有 %d 个断点", maxBreakpoints)
	}
	added, err := s.debugger.Add(ctx, specs...)
	for _, b := range added {
		if b.Replaced != "" {
			notes = append(notes, b.ReplacementNote())
		}
	}
	return notes, err
}

func (s *session) breakpoints(ctx context.Context) ([]breakpoint, error) {
	all, err := s.debugger.Breakpoints(ctx)
	listed := make([]breakpoint, len(all))
	for i, b := range all {
		listed[i] = breakpointOf(b)
	}
	return listed, err
}
