package dap

import (
	"context"
	"errors"
	"fmt"

	protocol "github.com/google/go-dap"

	"jishi/debug"
)

const (
	// localsBase plus a frame's index is the reference of its variables, as in the original.
	localsBase = 1000
	// othersBase is where all other references start, far beyond the deepest stack.
	othersBase = 1 << 20
)

var errNoPath = errors.New("没有表达式能指到这个值，所以不能修改或监视它")

// A container is what a variablesReference stands for: a scope of a frame, the
// children of a value, or a fixed list.
type container struct {
	frame  int
	scope  debug.Scope
	parent *debug.Variable
	skip   int // the parent's children that come before this container's
	fixed  []debug.Variable

	paths map[string]string // by name, of the children that the client has seen
}

// containers holds those of the present stop. No number from othersBase on is used twice.
type containers struct {
	byReference map[int]*container
	issued      int
}

func (cs *containers) clear() { cs.byReference = map[int]*container{} }

func (cs *containers) add(c container) int {
	cs.issued++
	cs.byReference[othersBase+cs.issued] = &c
	return othersBase + cs.issued
}

// container returns an empty one for a reference that never meant anything.
func (a *adapter) container(reference int) (*container, error) {
	cs := &a.containers
	switch c, frame := cs.byReference[reference], reference-localsBase; {
	case c != nil:
		return c, nil
	case frame >= 0 && frame <= a.stop.Frame.Depth:
		cs.byReference[reference] = &container{frame: frame}
		return cs.byReference[reference], nil
	case reference > othersBase && reference <= othersBase+cs.issued:
		return nil, debug.ErrStaleHandle
	}
	return &container{fixed: []debug.Variable{}}, nil
}

func (a *adapter) scopes(ctx context.Context, args protocol.ScopesArguments) (any, error) {
	frame, err := a.frame(args.FrameId)
	if err != nil {
		return nil, err
	}
	scopes := []protocol.Scope{{Name: "变量", PresentationHint: "locals", VariablesReference: localsBase + frame}}
	add := func(name string, c container) {
		c.frame = frame
		scopes = append(scopes, protocol.Scope{Name: name, VariablesReference: a.containers.add(c)})
	}
	if frame == 0 && a.stop.Returned != nil {
		add("刚返回的值", container{fixed: []debug.Variable{*a.stop.Returned}})
	}
	captured, err := a.session.Variables(ctx, debug.View{Frame: frame, Scope: debug.Captured})
	if len(captured) > 0 {
		add("外层变量", container{scope: debug.Captured})
	}
	if frame < a.stop.Frame.Depth {
		add("全局变量", container{scope: debug.Globals})
	}
	return protocol.ScopesResponseBody{Scopes: scopes}, err
}

func (a *adapter) variables(ctx context.Context, args protocol.VariablesArguments) (any, error) {
	c, err := a.container(args.VariablesReference)
	if err != nil {
		return nil, err
	}
	if indexed := c.parent != nil && c.parent.Indexed; args.Filter == "named" && indexed || args.Filter == "indexed" && !indexed {
		c = &container{fixed: []debug.Variable{}}
	}
	r := debug.Range{Start: max(args.Start, 0), Count: max(args.Count, 0)}
	page, err := a.children(ctx, c, r)
	rows := convert(page.Items, func(v debug.Variable) protocol.Variable { return a.describeVariable(c.frame, v) })

	// A client that does not page gets the rest of a long list behind one more row.
	if next := c.skip + r.Start + len(rows); len(rows) == debug.MaxPage && r.Count != len(rows) && next < page.Total {
		rest := a.containers.add(container{frame: c.frame, parent: c.parent, skip: next})
		rows = append(rows, protocol.Variable{Name: "…", Value: fmt.Sprintf("还有 %d 项", page.Total-next), VariablesReference: rest})
	}
	return protocol.VariablesResponseBody{Variables: rows}, err
}

// children returns a part of what c holds, and notes the paths.
func (a *adapter) children(ctx context.Context, c *container, r debug.Range) (page debug.Page[debug.Variable], err error) {
	if c.parent != nil {
		r.Start += c.skip
		page, err = a.session.Children(ctx, debug.Expansion{Handle: c.parent.Handle, Range: r})
	} else {
		all := c.fixed
		if all == nil {
			all, err = a.session.Variables(ctx, debug.View{Frame: c.frame, Scope: c.scope})
		}
		if page.Items = all[min(r.Start, len(all)):]; r.Count > 0 {
			page.Items = page.Items[:min(r.Count, len(page.Items))]
		}
	}
	if c.paths == nil {
		c.paths = map[string]string{}
	}
	for _, v := range page.Items {
		c.paths[v.Name] = v.Path
	}
	return page, err
}

func (a *adapter) describeVariable(frame int, v debug.Variable) protocol.Variable {
	row := protocol.Variable{Name: v.Name, Value: v.Value, Type: v.Type, EvaluateName: v.Path}
	if v.Handle == 0 {
		return row
	}
	row.VariablesReference = a.containers.add(container{frame: frame, parent: &v})
	if v.Indexed {
		row.IndexedVariables = v.Children
	} else {
		row.NamedVariables = v.Children
	}
	return row
}

// pathOf returns an expression for a child of a container, and the frame that it is meant for.
func (a *adapter) pathOf(ctx context.Context, reference int, name string) (frame int, path string, err error) {
	c, err := a.container(reference)
	if err != nil {
		return 0, "", err
	}
	if _, seen := c.paths[name]; !seen {
		if _, err := a.children(ctx, c, debug.Range{}); err != nil {
			return 0, "", err
		}
	}
	switch path, seen := c.paths[name]; {
	case !seen:
		return 0, "", fmt.Errorf("这里没有叫「%s」的变量", name)
	case path == "":
		return 0, "", errNoPath
	default:
		return c.frame, path, nil
	}
}

func (a *adapter) setVariable(ctx context.Context, args protocol.SetVariableArguments) (any, error) {
	frame, path, err := a.pathOf(ctx, args.VariablesReference, args.Name)
	if err != nil {
		return nil, err
	}
	return a.assign(ctx, frame, path, args.Value)
}
