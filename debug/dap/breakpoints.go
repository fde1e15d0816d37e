package dap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	protocol "github.com/google/go-dap"

	"jishi/debug"
)

// breakpoints is what the client has asked for. It may ask before there is a
// session, and a restart may bring another, so the adapter gives the numbers.
type breakpoints struct {
	sets     []breakpointSet
	known    map[int]identity // by the session's ID
	lastID   int
	uncaught bool
}

// A breakpointSet is one request, and what the client was told of it.
type breakpointSet struct {
	debug.Replacement
	told []debug.Breakpoint // with the adapter's IDs
}

type identity struct {
	id   int
	kind debug.Kind
}

func (b *breakpoints) renumber(from, to int) {
	for sessionID, known := range b.known {
		if known.id == from {
			b.known[sessionID] = identity{to, known.kind}
		}
	}
	for _, set := range b.sets {
		if i := slices.IndexFunc(set.told, func(told debug.Breakpoint) bool { return told.ID == from }); i >= 0 {
			set.told[i].ID = to
		}
	}
}

// The exception filters.
const (
	raisedFilter   = "raised"
	uncaughtFilter = "uncaught"
)

func exceptionFilters() []protocol.ExceptionBreakpointsFilter {
	return []protocol.ExceptionBreakpointsFilter{
		{Filter: uncaughtFilter, Label: "未捕获的异常", Description: "程序因为出错而结束之前，停在出错的那一行", Default: true},
		{
			Filter: raisedFilter, Label: "抛出的异常", Description: "一抛出就停，不管之后会不会被捕获",
			SupportsCondition: true, ConditionDescription: "异常类型，例如：值错误, 键错误",
		},
	}
}

func (a *adapter) setBreakpoints(ctx context.Context, args protocol.SetBreakpointsArguments) (any, error) {
	if args.Breakpoints == nil { // the deprecated way
		args.Breakpoints = convert(args.Lines, func(line int) protocol.SourceBreakpoint { return protocol.SourceBreakpoint{Line: line} })
	}
	return a.replace(ctx, debug.OnLine, args.Source.Path, convert(args.Breakpoints, func(b protocol.SourceBreakpoint) debug.Spec {
		return debug.Spec{Line: a.fromClient(b.Line), Condition: b.Condition, Hits: b.HitCondition, Log: b.LogMessage}
	}))
}

func (a *adapter) setFunctionBreakpoints(ctx context.Context, args protocol.SetFunctionBreakpointsArguments) (any, error) {
	return a.replace(ctx, debug.OnFunction, "", convert(args.Breakpoints, func(b protocol.FunctionBreakpoint) debug.Spec {
		return debug.Spec{Name: strings.TrimSpace(b.Name), Condition: b.Condition, Hits: b.HitCondition}
	}))
}

// setExceptionBreakpoints answers with a row for each filter, though one may name several types.
func (a *adapter) setExceptionBreakpoints(ctx context.Context, args protocol.SetExceptionBreakpointsArguments) (any, error) {
	plain := convert(args.Filters, func(id string) protocol.ExceptionFilterOptions { return protocol.ExceptionFilterOptions{FilterId: id} })
	filters := slices.Concat(plain, args.FilterOptions)
	rows := make([]breakpointRow, len(filters))
	var specs []debug.Spec
	var rowOf []int
	a.breakpoints.uncaught = false
	for i, filter := range filters {
		rows[i].Verified = true
		switch filter.FilterId {
		case uncaughtFilter:
			a.breakpoints.uncaught = true
		case raisedFilter:
			for _, name := range errorTypes(filter.Condition) {
				specs, rowOf = append(specs, debug.Spec{Name: name}), append(rowOf, i)
			}
		default:
			rows[i] = failedRow("没有「" + filter.FilterId + "」这种异常断点")
		}
	}
	set, err := a.replace(ctx, debug.OnException, "", specs)
	for i, b := range set.Breakpoints {
		row := &rows[rowOf[i]]
		if row.Id != 0 { // the client knows all types of a filter by the number of the first
			a.breakpoints.renumber(b.Id, row.Id)
			b.Id = row.Id
		}
		if row.Verified {
			*row = b
		}
	}
	return breakpointsBody{Breakpoints: rows}, err
}

// errorTypes returns the names in a filter's condition, or one "" for any type.
func errorTypes(condition string) []string {
	names := strings.FieldsFunc(condition, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",，、", r) })
	if len(names) == 0 {
		return []string{""}
	}
	return names
}

// dataBreakpointInfo makes a dataId of a frame's index and an expression.
func (a *adapter) dataBreakpointInfo(ctx context.Context, args protocol.DataBreakpointInfoArguments) (any, error) {
	var frame int
	var err error
	expr := args.Name
	if args.VariablesReference == 0 {
		frame, err = a.frameOrInnermost(args.FrameId)
	} else {
		frame, expr, err = a.pathOf(ctx, args.VariablesReference, args.Name)
	}
	if errors.Is(err, errNoPath) {
		return protocol.DataBreakpointInfoResponseBody{Description: err.Error()}, nil
	}
	return protocol.DataBreakpointInfoResponseBody{
		DataId: fmt.Sprintf("%d:%s", frame, expr), Description: expr, AccessTypes: []protocol.DataBreakpointAccessType{"write"},
	}, err
}

func (a *adapter) setDataBreakpoints(ctx context.Context, args protocol.SetDataBreakpointsArguments) (any, error) {
	onRead := func(b protocol.DataBreakpoint) bool { return cmp.Or(b.AccessType, "write") != "write" }
	body, err := a.replace(ctx, debug.OnChange, "", convert(slices.DeleteFunc(slices.Clone(args.Breakpoints), onRead), watchSpec))
	if err != nil {
		return nil, err
	}
	for i, b := range args.Breakpoints {
		if onRead(b) {
			body.Breakpoints = slices.Insert(body.Breakpoints, i, failedRow("只能监视写入，不能监视读取"))
		}
	}
	return body, nil
}

func watchSpec(b protocol.DataBreakpoint) debug.Spec {
	index, expr, _ := strings.Cut(b.DataId, ":")
	frame, err := strconv.Atoi(index)
	if err != nil { // not from dataBreakpointInfo, so perhaps a bare expression
		expr = b.DataId
	}
	return debug.Spec{Name: expr, Frame: frame, Condition: b.Condition, Hits: b.HitCondition}
}

func (a *adapter) breakpointLocations(ctx context.Context, args protocol.BreakpointLocationsArguments) (any, error) {
	var lines []int
	err := a.consult(args.Source.Path, func(s session) (err error) {
		lines, err = s.StopLines(ctx, args.Source.Path)
		return err
	})
	lines = slices.DeleteFunc(convert(lines, a.toClient), func(line int) bool { return line < args.Line || line > max(args.Line, args.EndLine) })
	return protocol.BreakpointLocationsResponseBody{
		Breakpoints: convert(lines, func(line int) protocol.BreakpointLocation { return protocol.BreakpointLocation{Line: line} }),
	}, err
}

// consult asks a question about a file. Before launch that goes to a session which
// has the file for its program and never runs; if it does not load, nobody is asked.
func (a *adapter) consult(file string, ask func(session) error) error {
	if a.session != nil {
		return ask(a.session)
	}
	s, err := debug.New(debug.Config{Path: file})
	if err != nil {
		return nil
	}
	return cmp.Or(ask(s), s.Close())
}

// replace sets all breakpoints of one kind and file.
func (a *adapter) replace(ctx context.Context, kind debug.Kind, file string, specs []debug.Spec) (body breakpointsBody, err error) {
	set := breakpointSet{Replacement: debug.Replacement{Kind: kind, File: file, Specs: specs}}
	if set.told, err = a.place(ctx, set.Replacement); err != nil {
		return body, err
	}
	b := &a.breakpoints
	for i, placed := range set.told {
		id := b.known[placed.ID].id
		if id == 0 {
			b.lastID++
			id = b.lastID
		}
		set.told[i] = a.identify(placed, id)
	}
	b.sets = slices.DeleteFunc(b.sets, func(old breakpointSet) bool { return old.Kind == kind && old.File == file })
	b.sets = append(b.sets, set)
	return breakpointsBody{Breakpoints: convert(set.told, a.describeBreakpoint)}, nil
}

// place returns a breakpoint for each spec, whatever state the adapter is in.
func (a *adapter) place(ctx context.Context, r debug.Replacement) (placed []debug.Breakpoint, err error) {
	note := "程序载入之后才知道这个断点能不能停"
	if a.target.noDebug() {
		note = "这次只运行，不调试"
	} else {
		err = a.consult(r.File, func(s session) (err error) {
			placed, err = s.Replace(ctx, r)
			return err
		})
	}
	if placed == nil {
		placed = convert(r.Specs, func(spec debug.Spec) debug.Breakpoint {
			return debug.Breakpoint{Spec: spec, State: debug.Pending, Note: note}
		})
	}
	return placed, err
}

// identify gives a breakpoint of the session the adapter's number.
func (a *adapter) identify(b debug.Breakpoint, id int) debug.Breakpoint {
	if a.session != nil && b.ID != 0 {
		a.breakpoints.known[b.ID] = identity{id, b.Kind}
	}
	b.ID = id
	return b
}

// restoreBreakpoints sets all breakpoints in a new session, and tells the client of
// those that turn out differently.
func (a *adapter) restoreBreakpoints() {
	a.breakpoints.known = map[int]identity{}
	for _, set := range a.breakpoints.sets {
		placed, err := a.place(context.Background(), set.Replacement)
		a.complain(err)
		for i, b := range placed {
			was := set.told[i]
			if set.told[i] = a.identify(b, was.ID); set.told[i] != was {
				a.event("breakpoint", breakpointEventBody{Reason: "changed", Breakpoint: a.describeBreakpoint(set.told[i])})
			}
		}
	}
}

func (a *adapter) breakpointChanged(b debug.Breakpoint) {
	reason := "changed"
	if b.State == debug.Ended {
		reason = "removed"
	}
	b.ID = a.breakpoints.known[b.ID].id
	a.event("breakpoint", breakpointEventBody{Reason: reason, Breakpoint: a.describeBreakpoint(b)})
}

func (a *adapter) describeBreakpoint(b debug.Breakpoint) (row breakpointRow) {
	switch b.State {
	case debug.Bound:
		if row.Verified = true; b.Kind == debug.OnFunction {
			row.Source = a.sourceOf(b.At)
		}
	case debug.Pending:
		row.Message, row.Reason = b.Note, "pending"
	case debug.Dead:
		row = failedRow(fmt.Sprintf("第 %d 行没有可停的语句（%s）", b.Line, debug.WhyDead(b)))
	default:
		row = failedRow(b.Note)
	}
	if line := cmp.Or(b.At.Line, b.Line); line != 0 {
		row.Line = new(a.toClient(line))
	}
	row.Id = b.ID
	return row
}
