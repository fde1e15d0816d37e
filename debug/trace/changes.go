package trace

import (
	"slices"

	"jishi/compiler/syntax"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// A statement can change only what it names; whatever a call changes shows in the
// callee's own statements. So looking for changes costs as much as the statement is
// long, however many variables and however much data there is.

// A path is a variable followed by any fields and indexes, such as 格[行][列].
type path struct {
	variable string
	steps    []syntax.Expr // each an *Attr or an *Index
	assigned bool          // the statement assigns to it
	chained  bool          // it is called, and a method of the result after it, as in 组.获取(键).追加(项)
}

// pathsIn returns the paths in a statement's own text. Definitions and imports have
// none, since their order means nothing.
func pathsIn(stmt syntax.Stmt) (paths []path) {
	var target syntax.Expr
	switch n := stmt.(type) {
	case *syntax.FuncDef, *syntax.ClassDef, *syntax.EnumDef, *syntax.Import, *syntax.Try:
		return nil
	case *syntax.Assign:
		target = n.Target
	case *syntax.AugAssign:
		target = n.Target
	}
	taken := map[syntax.Node]bool{} // parts of longer paths, and variables that are no news
	chained := map[syntax.Node]bool{}
	if loop, ok := stmt.(*syntax.For); ok {
		for _, name := range loop.Targets.Names {
			taken[name] = true
		}
	}
	syntax.Inspect(stmt, func(node syntax.Node) bool {
		switch n := node.(type) {
		case syntax.Stmt:
			return n == stmt
		case *syntax.FuncLit:
			return false
		case syntax.Expr:
			if method, ok := n.(*syntax.Attr); ok {
				if call, ok := method.X.(*syntax.Call); ok {
					chained[call.Func] = true
				}
			}
			if p := pathOf(n, taken); p.variable != "" {
				p.assigned, p.chained = n == target, chained[n]
				paths = append(paths, p)
			}
		}
		return true
	})
	return paths
}

// pathOf takes e and its parts. The result has no variable if e is no path, or was taken before.
func pathOf(e syntax.Expr, taken map[syntax.Node]bool) (p path) {
	for !taken[e] {
		switch n := e.(type) {
		case *syntax.Attr:
			taken[n], p.steps, e = true, append(p.steps, n), n.X
		case *syntax.Index:
			taken[n], p.steps, e = true, append(p.steps, n), n.X
		case *syntax.Name:
			taken[n], p.variable = true, n.Name
			slices.Reverse(p.steps)
		default:
			return p
		}
	}
	return p
}

// A sighting is a place on a path, with what it held before the statement.
type sighting struct {
	path     *path
	variable probe.Ref   // at the start of the path
	step     int         // how many steps lead here; the sighting before it is one step nearer
	key      value.Value // the index of that step, if it has one
	held     value.Value
	version  uint8
	// opaque tells that the path goes on by a step that only the program can compute.
	opaque  bool
	preview string // of an opaque one
	rebound bool   // a loop has since assigned the variable, which is not the statement's doing
}

func markRebound(seen []sighting, names []*syntax.Name) {
	for _, name := range names {
		for i := range seen {
			seen[i].rebound = seen[i].rebound || seen[i].path.variable == name.Name
		}
	}
}

// sight appends the places on p, as far as they can be found without running code.
func (f *follower) sight(seen []sighting, p *path, depth int) []sighting {
	ref := f.target.Ref(depth, p.variable)
	s := sighting{path: p, variable: ref, held: ref.Get()}
	for {
		s.version = s.held.Version()
		if s.step == len(p.steps) || !s.held.IsSet() {
			return append(seen, s)
		}
		next := sighting{path: p, step: s.step + 1}
		if index, ok := p.steps[s.step].(*syntax.Index); ok {
			next.key = f.peek(index.Index, depth)
			s.opaque = !next.key.IsSet()
		}
		if s.opaque = s.opaque || p.chained && next.step == len(p.steps); s.opaque {
			s.preview = value.Preview(s.held, previewLimit)
			return append(seen, s)
		}
		next.held = next.within(s.held)
		seen, s = append(seen, s), next
	}
}

// within returns the part of container that s stands for, or an unset value.
func (s *sighting) within(container value.Value) value.Value {
	if attr, ok := s.path.steps[s.step-1].(*syntax.Attr); ok {
		return field(container, attr.Name)
	}
	return item(container, s.key)
}

func field(of value.Value, name string) value.Value {
	switch {
	case of.HasFields():
		return of.Instance().Field(name)
	case of.Is(value.KindClass):
		return of.Class().Var(name)
	}
	return value.Value{}
}

func item(of, key value.Value) value.Value {
	switch {
	case of.Is(value.KindDict) && key.IsSet() && key.Hashable():
		return of.Table().Get(key)
	case of.Is(value.KindList) && key.IsInt():
		if at, err := value.Position(of, key, of.List().Len()); err == nil {
			return of.List().Items()[at]
		}
	}
	return value.Value{}
}

// peek returns the value of a simple index, or else an unset one.
func (f *follower) peek(e syntax.Expr, depth int) value.Value {
	switch e := e.(type) {
	case *syntax.Name:
		return f.target.Ref(depth, e.Name).Get()
	case *syntax.Text:
		return value.Str(e.Value)
	case *syntax.Int:
		if e.Big == nil {
			return value.Int(e.Value)
		}
	case *syntax.Attr:
		return field(f.peek(e.X, depth), e.Name)
	case *syntax.Index:
		return item(f.peek(e.X, depth), f.peek(e.Index, depth))
	case *syntax.Unary:
		if x := f.peek(e.X, depth); x.IsInt() && e.Op == syntax.Neg {
			return value.Int(-x.Int())
		}
	case *syntax.Binary:
		switch x, y := f.peek(e.X, depth), f.peek(e.Y, depth); {
		case !x.IsInt() || !y.IsInt():
		case e.Op == syntax.Add:
			return value.Int(x.Int() + y.Int())
		case e.Op == syntax.Sub:
			return value.Int(x.Int() - y.Int())
		}
	}
	return value.Value{}
}

// A binding is a place and its value.
type binding struct {
	name  string
	value value.Value
}

// changes returns the places in seen that the statement has changed, each once.
func changes(seen []sighting) (found []binding) {
	// A statement has at most one target, which is sought once for all its places.
	target := slices.IndexFunc(seen, func(s sighting) bool { return s.path.assigned && s.step > 0 && s.step == len(s.path.steps) })
	named := map[string]bool{}
	for i := range seen {
		if change := changeAt(seen, i, target); change.value.IsSet() && !named[change.name] {
			found, named[change.name] = append(found, change), true
		}
	}
	return found
}

// longContainer is the size above which an assigned item is shown rather than its container.
const longContainer = 16

// changeAt returns what has changed at seen[i], if anything. target is the position of
// the field or item that the statement assigns, or -1.
func changeAt(seen []sighting, i, target int) binding {
	s := &seen[i]
	if s.step == 0 && !s.rebound {
		if now := s.variable.Get(); !unchanged(s.held, now) {
			return binding{s.path.variable, now}
		}
	}
	written := s.held.Version() != s.version ||
		s.opaque && (s.path.assigned || s.preview != value.Preview(s.held, previewLimit))
	if !written {
		return binding{}
	}
	// An assigned part is better shown by itself, if the whole would hide it.
	if size, sized := s.held.Len(); (!sized || size > longContainer) && target > 0 && seen[target-1].held == s.held {
		return binding{nameAt(seen, target), seen[target].within(s.held)}
	}
	return binding{nameAt(seen, i), s.held}
}

// unchanged reports whether a variable that held old has nothing new to show.
func unchanged(old, now value.Value) bool {
	if old == now || old.Kind() != now.Kind() || !isScalar(old) {
		return old == now
	}
	return sameScalar(old, now)
}

// nameAt spells the way to seen[i], with the indexes as they were.
func nameAt(seen []sighting, i int) string {
	s := &seen[i]
	if s.step == 0 {
		return s.path.variable
	}
	if attr, ok := s.path.steps[s.step-1].(*syntax.Attr); ok {
		return nameAt(seen, i-1) + "." + attr.Name
	}
	return nameAt(seen, i-1) + "[" + value.Preview(s.key, previewLimit) + "]"
}
