package debug

import (
	"iter"
	"slices"

	"jishi/compiler/syntax"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// A subject is a value whose changes are sought: that of a watch or, if the watch
// is on a variable, what a path leads to from there.
type subject struct {
	*watch
	path    []access
	mutable bool // the value can be written in place
}

// An access is one step of a path. It holds no object, so it means the same in each replay.
type access struct {
	field    string
	key      value.Value // of an element
	captured int         // else the number of a function's captured variable
}

// from returns an unset value if x has no such part.
func (a access) from(x value.Value) (v value.Value) {
	switch kind := x.Kind(); {
	case a.field != "" && x.HasFields():
		if v = x.Instance().Field(a.field); !v.IsSet() {
			v = x.Instance().Class().Var(a.field)
		}
	case a.field != "" && kind == value.KindClass:
		v = x.Class().Var(a.field)
	case a.key.IsSet() && kind == value.KindDict:
		v = x.Table().Get(a.key)
	case a.key.IsInt() && kind == value.KindList:
		if items, i := x.List().Items(), a.key.Int(); i >= 0 && i < int64(len(items)) {
			v = items[i]
		}
	case a.field == "" && !a.key.IsSet() && kind == value.KindFunction:
		if cells := x.Function().Env; a.captured < len(cells) && cells[a.captured].Cell().Content.IsSet() {
			v = cells[a.captured].Cell().Content
		}
	}
	return v
}

// isPlainKey reports whether v can be the key of an access.
func isPlainKey(v value.Value) bool {
	return slices.Contains([]value.Kind{value.KindNone, value.KindBool, value.KindInt, value.KindFloat, value.KindText}, v.Kind())
}

func follow(v value.Value, path []access) value.Value {
	for _, a := range path {
		v = a.from(v)
	}
	return v
}

// valueOf returns the subject's value or, if there is none, why.
func (s *Session) valueOf(sub subject) (v value.Value, otherwise string) {
	v, otherwise = s.watchedValue(sub.watch)
	return follow(v, sub.path), otherwise
}

// subjectOf turns a question into a subject. In 表[i] it means the element that i names now.
func (s *Session) subjectOf(q Query) (subject, error) {
	depth, err := s.depthOf(q.Frame)
	if err != nil {
		return subject{}, err
	}
	e, err := s.parseExpression(q.Expr)
	if err != nil {
		return subject{}, err
	}
	v, err := s.evaluateReadOnly(e, depth)
	if err != nil {
		return subject{}, err
	}
	sub := subject{mutable: isMutable(v)}
	if root, path, ok := s.pin(e, e.tree, depth); ok {
		sub.watch, sub.path = s.watchOn(root, depth), path
	} else {
		sub.watch = s.newWatch(&breakpoint{subject: e}, depth)
	}
	return sub, nil
}

// pin returns a part of e as a variable and a path, if it is one.
func (s *Session) pin(e *expression, part syntax.Expr, depth int) (root string, path []access, ok bool) {
	var last access
	switch n := part.(type) {
	case *syntax.Name:
		return n.Name, nil, true
	case *syntax.Attr:
		part, last.field = n.X, n.Name
	case *syntax.Index:
		key, err := s.evaluateReadOnly(&expression{e.file, n.Index, e.passive}, depth)
		if err != nil || !isPlainKey(key) {
			return "", nil, false
		}
		part, last.key = n.X, key
	default:
		return "", nil, false
	}
	if root, path, ok = s.pin(e, part, depth); !ok {
		return "", nil, false
	}
	holder := follow(s.target.Ref(depth, root).Get(), path)
	if holder.Is(value.KindList) && last.key.IsInt() && last.key.Int() < 0 {
		last.key = value.Int(last.key.Int() + int64(len(holder.List().Items())))
	}
	return root, append(path, last), last.from(holder).IsSet()
}

// watchOn returns a watch on a variable that belongs to no breakpoint of the user's.
func (s *Session) watchOn(name string, depth int) *watch {
	b := &breakpoint{subject: &expression{tree: &syntax.Name{Name: name}, passive: true}}
	b.Name = name
	return s.newWatch(b, depth)
}

func (s *Session) newWatch(b *breakpoint, depth int) *watch {
	b.watch = &watch{owner: b}
	s.bindWatch(b, depth)
	s.findWriters(b.watch)
	return b.watch
}

// maxDetour bounds the values that outerSubject looks at.
const maxDetour = 200_000

// A route leads from a variable to a value.
type route struct {
	value value.Value
	outer *route // nil at the variable
	step  access
	name  string
	depth int
}

// outerSubject returns the same element, field or captured variable as sub, but
// reached from outside sub's frame, which is the innermost. That lets a search
// go on where the frame begins.
func (s *Session) outerSubject(sub subject) (outer subject, ok bool) {
	goal, rest := s.timeline.Cell(sub.depth, sub.owner.Name), sub.path
	if n := len(sub.path); n > 0 {
		goal, rest = follow(sub.variable.Get(), sub.path[:n-1]), sub.path[n-1:]
	}
	routes, seen := s.outerVariables(sub), map[value.Value]bool{}
	for i := 0; i < len(routes); i++ {
		r := routes[i]
		if r.value == goal || goal.IsCell() && s.leadsThrough(r, goal, sub.owner.Name) {
			path := slices.Clone(rest)
			for ; r.outer != nil; r = r.outer {
				path = slices.Insert(path, 0, r.step)
			}
			return subject{s.watchOn(r.name, r.depth), path, sub.mutable}, true
		}
		if seen[r.value] {
			continue
		}
		seen[r.value] = true
		for step := range accessesOf(r.value) {
			if len(routes) >= maxDetour {
				break
			}
			routes = append(routes, &route{value: step.from(r.value), outer: r, step: step})
		}
	}
	return outer, false
}

// leadsThrough reports whether r ends in the variable of a cell.
func (s *Session) leadsThrough(r *route, cell value.Value, name string) bool {
	if r.outer != nil {
		return r.outer.value.Is(value.KindFunction) && r.outer.value.Function().Env[r.step.captured] == cell
	}
	_, isGlobal := cell.Cell().Content.Elsewhere()
	return r.name == name && (isGlobal && s.target.Ref(r.depth, name).Global() || s.timeline.Cell(r.depth, name) == cell)
}

// outerVariables returns the variables that outlive sub's frame, the longest-lived first.
func (s *Session) outerVariables(sub subject) (routes []*route) {
	add := func(depth int, variables []probe.Variable, globalOnly bool) {
		slices.SortFunc(variables, compareNames)
		for _, v := range variables {
			if !v.Captured && (!globalOnly || s.target.Ref(depth, v.Name).Global()) {
				routes = append(routes, &route{value: v.Value, name: v.Name, depth: depth})
			}
		}
	}
	add(sub.depth, s.target.Globals(sub.depth), true)
	for depth := 0; depth < sub.depth && len(routes) < maxDetour; depth++ {
		add(depth, s.target.Variables(depth), false)
	}
	return routes
}

func accessesOf(v value.Value) iter.Seq[access] {
	return func(yield func(access) bool) {
		switch v.Kind() {
		case value.KindList:
			for i := 0; i < len(v.List().Items()) && yield(access{key: value.Int(int64(i))}); i++ {
			}
		case value.KindFunction:
			for i := 0; i < len(v.Function().Env) && yield(access{captured: i}); i++ {
			}
		case value.KindDict:
			for key := range v.Table().All() {
				if isPlainKey(key) && !yield(access{key: key}) {
					return
				}
			}
		default:
			for _, name := range fieldNames(v) {
				if !yield(access{field: name}) {
					return
				}
			}
		}
	}
}
