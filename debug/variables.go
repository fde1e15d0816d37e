package debug

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"jishi/vm/probe"
	"jishi/vm/value"
)

// previewLimit is the most characters of a value in a list of variables.
const previewLimit = 200

// A Variable is a named value. Describing it runs no code of the program.
type Variable struct {
	Name  string
	Value string // a preview, which says so if it is cut
	Type  string
	// Path is an expression for the value in its frame, to evaluate or assign. It
	// is "" if there is none, as for a member of a set.
	Path string

	Handle   Handle // 0 if there are no children
	Children int
	Indexed  bool // the children are elements, not fields
}

// A Handle stands for a value until the program runs on. No number is used twice.
type Handle int

// A Scope is a group of the variables that a frame can see.
type Scope string

// The scopes. At a top level the locals are the globals.
const (
	Locals   Scope = ""         // without names that start with two underscores
	Captured Scope = "captured" // from enclosing functions
	Globals  Scope = "globals"
	All      Scope = "all" // all locals and captured ones, and at a top level the built-ins
)

// A View chooses variables.
type View struct {
	Frame int
	Scope Scope
}

// Variables returns variables of the stopped program, sorted by code point.
func (s *Session) Variables(ctx context.Context, view View) ([]Variable, error) {
	return askInFrame(ctx, s, view.Frame, func(depth int) ([]Variable, error) {
		return s.variables(depth, view.Scope), nil
	})
}

func (s *Session) variables(depth int, scope Scope) []Variable {
	found := s.inScope(depth, scope)
	slices.SortFunc(found, compareNames)
	described := make([]Variable, len(found))
	for i, v := range found {
		path := v.Name
		if scope == Globals && !s.target.Ref(depth, v.Name).Global() {
			path = ""
		}
		described[i] = s.variable(v.Name, path, v.Value)
	}
	return described
}

func compareNames(a, b probe.Variable) int { return strings.Compare(a.Name, b.Name) }

func (s *Session) inScope(depth int, scope Scope) []probe.Variable {
	if scope == Globals {
		return s.target.Globals(depth)
	}
	own := s.target.Variables(depth)
	if scope != All {
		return filter(own, func(v probe.Variable) bool {
			return v.Captured == (scope == Captured) && !strings.HasPrefix(v.Name, "__")
		})
	}
	if s.target.Frame(depth).Name != "" {
		return own
	}
	builtins := filter(s.rt.BuiltinNames(), func(name string) bool {
		return !slices.ContainsFunc(own, func(v probe.Variable) bool { return v.Name == name })
	})
	for _, name := range builtins {
		own = append(own, probe.Variable{Name: name, Value: s.rt.Builtin(name)})
	}
	return own
}

func (s *Session) variable(name, path string, v value.Value) Variable {
	described := Variable{Name: name, Value: value.Preview(v, previewLimit), Type: v.TypeName(), Path: path}
	switch v.Kind() {
	case value.KindList, value.KindDict, value.KindSet:
		described.Children, described.Indexed = v.Len()
	default:
		described.Children = len(fieldNames(v))
	}
	if described.Children > 0 {
		described.Handle = s.handles.add(parent{v, path})
	}
	return described
}

func fieldNames(v value.Value) []string {
	switch v.Kind() {
	case value.KindInstance, value.KindModule:
		names, _ := v.Instance().Fields()
		return names
	case value.KindClass:
		return v.Class().VarNames()
	case value.KindException:
		return []string{"类型", "消息", "原因"}
	}
	return nil
}

// A Range is a page of a long list.
type Range struct {
	Start int
	Count int // 0 asks for as many as one reply may hold
}

// MaxPage is the most children in one reply.
const MaxPage = 10_000

// within returns the part of r that lies in a list of that length.
func (r Range) within(length, limit int) (start, end int) {
	if r.Count > 0 {
		limit = min(limit, r.Count)
	}
	start = min(max(r.Start, 0), length)
	return start, start + min(limit, length-start)
}

// A Page is a Range of a list, and the length of the whole.
type Page[T any] struct {
	Items []T
	Total int
}

// An Expansion asks for some children of a value.
type Expansion struct {
	Handle Handle
	Range
}

// Children returns elements, entries or fields of a value, in their own order.
func (s *Session) Children(ctx context.Context, e Expansion) (Page[Variable], error) {
	return askStopped(ctx, s, func() (page Page[Variable], _ error) {
		p, ok := s.handles.get(e.Handle)
		if !ok {
			return page, ErrStaleHandle
		}
		var children iter.Seq[child]
		if page.Total, ok = p.value.Len(); ok {
			children = p.elements(e.within(page.Total, MaxPage))
		} else {
			names := fieldNames(p.value)
			start, end := e.within(len(names), MaxPage)
			page.Total, children = len(names), p.fields(s.rt, names[start:end])
		}
		for c := range children {
			path := ""
			if p.path != "" && c.suffix != "" {
				path = p.path + c.suffix
			}
			page.Items = append(page.Items, s.variable(c.name, path, c.value))
		}
		return page, nil
	})
}

// A parent is a value that has a Handle.
type parent struct {
	value value.Value
	path  string
}

type child struct {
	name   string
	suffix string // what leads from the parent's path to it, if anything does
	value  value.Value
}

func (p parent) fields(rt *value.Runtime, names []string) iter.Seq[child] {
	return func(yield func(child) bool) {
		for _, name := range names {
			if v, err := rt.GetAttr(p.value, name); err == nil && !yield(child{name, "." + name, v}) {
				return
			}
		}
	}
}

func (p parent) elements(start, end int) iter.Seq[child] {
	return func(yield func(child) bool) {
		if p.value.Is(value.KindList) {
			for i, v := range p.value.List().Items()[start:end] {
				if name := fmt.Sprintf("[%d]", start+i); !yield(child{name, name, v}) {
					return
				}
			}
			return
		}
		i := 0
		for key, v := range p.value.Table().All() {
			if i >= end || i >= start && !yield(entry(i, key, v)) {
				return
			}
			i++
		}
	}
}

// entry describes entry i of a dict or, if v is unset, member i of a set.
func entry(i int, key, v value.Value) child {
	if !v.IsSet() {
		return child{name: fmt.Sprintf("[%d]", i), value: key}
	}
	c := child{name: "[" + value.Preview(key, previewLimit) + "]", value: v}
	switch key.Kind() {
	case value.KindNone, value.KindBool, value.KindInt, value.KindText:
		if !isCut(c.name) {
			c.suffix = c.name
		}
	}
	return c
}

// handles holds the parents of the present stop.
type handles struct {
	used    Handle // by earlier stops
	parents []parent
}

func (h *handles) add(p parent) Handle {
	h.parents = append(h.parents, p)
	return h.used + Handle(len(h.parents))
}

func (h *handles) get(handle Handle) (parent, bool) {
	if i := int(handle-h.used) - 1; i >= 0 && i < len(h.parents) {
		return h.parents[i], true
	}
	return parent{}, false
}

func (h *handles) clear() { *h = handles{used: h.used + Handle(len(h.parents))} }
