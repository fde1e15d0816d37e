package mcp

import (
	"cmp"
	"context"
	"errors"
	"unicode/utf8"

	"jishi/debug"
)

type frameArgs struct {
	sessionArgs
	Frame int `json:"frame,omitempty" jsonschema:"0（默认）是最内层，1 是它的调用者，依此类推"`
}

type inspection struct {
	state
	Captured map[string]string `json:"captured,omitempty" jsonschema:"从外层函数捕获的变量"`
	Globals  map[string]string `json:"globals,omitempty" jsonschema:"在顶层时没有，因为和 locals 一样"`
	Stack    []frame           `json:"stack" jsonschema:"由内到外；很深时只有 frame 所在的那一页"`
}

type frame struct {
	Frame    int    `json:"frame"`
	Function string `json:"function"`
	Line     int    `json:"line"`
	File     string `json:"file"`
}

func (s *session) inspect(ctx context.Context, args frameArgs) (_ *inspection, err error) {
	if s.stop == nil {
		return nil, debug.ErrNotStopped
	}
	found := new(inspection)
	if found.Captured, err = s.variables(ctx, debug.View{Frame: args.Frame, Scope: debug.Captured}); err != nil {
		return nil, err
	}
	page, err := s.debugger.Stack(ctx, debug.Range{Start: args.Frame - args.Frame%maxFrames, Count: maxFrames})
	if err != nil {
		return nil, err
	}
	for _, f := range page.Items {
		found.Stack = append(found.Stack, frame{f.Index, cmp.Or(f.Function, f.Label()), f.Line, f.File})
	}
	if page.Items[args.Frame%maxFrames].Function != "" {
		if found.Globals, err = s.variables(ctx, debug.View{Frame: args.Frame, Scope: debug.Globals}); err != nil {
			return nil, err
		}
	}
	st, err := s.report(ctx, args.Frame)
	if err != nil {
		return nil, err
	}
	found.state = *st
	return found, nil
}

// An extent is how much of a value is shown.
type extent string

const (
	preview  extent = "preview"
	whole    extent = "whole"
	children extent = "children"
)

type evalArgs struct {
	frameArgs
	Expr  string `json:"expr"`
	Show  extent `json:"show,omitempty" jsonschema:"preview（默认）会截断很长的值；whole 分页给出全文；children 分页列出元素或字段"`
	Start int    `json:"start,omitempty" jsonschema:"要下一页时，填上一页的 next；表达式会再求一次值"`
}

type evaluation struct {
	Result   string  `json:"result" jsonschema:"值的显示文本"`
	Type     string  `json:"type"`
	Children []child `json:"children,omitempty"`
	Total    int     `json:"total,omitempty" jsonschema:"元素或字段的个数；show 是 whole 时，是全文的字数"`
	Next     int     `json:"next,omitempty" jsonschema:"还有下一页时才有"`
	Output   string  `json:"output,omitempty"`
}

type child struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	Expr  string `json:"expr,omitempty" jsonschema:"取到它的表达式"`
}

func (s *session) evaluate(ctx context.Context, args evalArgs) (*evaluation, error) {
	if args.Start < 0 {
		return nil, errors.New("参数 start 不能是负数")
	}
	ctx, cancel := s.limited(ctx)
	defer cancel()
	v, err := s.debugger.Evaluate(ctx, debug.Query{Frame: args.Frame, Expr: args.Expr, Whole: args.Show == whole})
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	e := &evaluation{Result: v.Value, Type: v.Type, Total: v.Children}
	switch {
	case args.Show == whole:
		rest := v.Value[offsetOf(v.Value, args.Start):]
		e.Result, e.Total = rest[:offsetOf(rest, maxPiece)], utf8.RuneCountInString(v.Value)
		e.paginate(args.Start, maxPiece)
	case args.Show == children && v.Handle != 0:
		page, err := s.debugger.Children(ctx, debug.Expansion{Handle: v.Handle, Range: debug.Range{Start: args.Start, Count: maxChildren}})
		if err != nil {
			return nil, err
		}
		for _, c := range page.Items {
			e.Children = append(e.Children, child{c.Name, c.Value, c.Path})
		}
		e.paginate(args.Start, maxChildren)
	}
	e.Output = s.output.take()
	return e, nil
}

func (e *evaluation) paginate(start, size int) {
	if start < e.Total-size {
		e.Next = start + size
	}
}

// offsetOf returns where character n of text starts, or else the end.
func offsetOf(text string, n int) int {
	for offset := range text {
		if n--; n < 0 {
			return offset
		}
	}
	return len(text)
}
