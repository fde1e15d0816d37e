package debug

import (
	"iter"
	"slices"

	"jishi/vm/probe"
	"jishi/vm/value"
)

// A replay makes its objects anew, so the only lasting way to name one is a route to
// it from a variable.

// maxDetour bounds the values that the search for a route looks at.
const maxDetour = 200_000

// A route leads from a variable to a value.
type route struct {
	value value.Value
	outer *route // nil at the variable
	step  access
	name  string
	depth int
}

// findRoute returns a shortest route that ends well, or nil. It avoids starting at a
// variable that a loop assigns, which would mean another object in the next round.
func (s *Session) findRoute(starts []*route, endsWell func(*route) bool) *route {
	steady := filter(starts, func(r *route) bool {
		_, moves := s.sources.of(s.target.Frame(r.depth).File).outline().inLoops[r.name]
		return !moves
	})
	if r := shortestRoute(steady, endsWell); r != nil || len(steady) == len(starts) {
		return r
	}
	return shortestRoute(starts, endsWell)
}

func shortestRoute(routes []*route, endsWell func(*route) bool) *route {
	seen := map[value.Value]bool{}
	for i := 0; i < len(routes); i++ {
		r := routes[i]
		if endsWell(r) {
			return r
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
	return nil
}

func endsAt(object value.Value) func(*route) bool {
	return func(r *route) bool { return r.value == object }
}

// subjectAlong returns the value at the end of a route as a subject.
func (s *Session) subjectAlong(r *route) subject {
	var path []access
	for ; r.outer != nil; r = r.outer {
		path = append(path, r.step)
	}
	slices.Reverse(path)
	return subject{watch: s.watchOn(r.name, r.depth), path: path}
}

// outerSubject returns the same element, field or captured variable as sub, but
// reached from outside sub's frame, which is the innermost. That lets a search
// go on where the frame begins.
func (s *Session) outerSubject(sub subject) (outer subject, ok bool) {
	name := sub.variableName()
	goal, rest := s.timeline.Cell(sub.depth, name), sub.path
	if n := len(sub.path); n > 0 {
		goal, rest = follow(sub.variable.Get(), sub.path[:n-1]), sub.path[n-1:]
	}
	r := s.findRoute(s.outerVariables(sub.depth), func(r *route) bool {
		return r.value == goal || goal.IsCell() && s.leadsThrough(r, goal, name)
	})
	if r == nil {
		return outer, false
	}
	outer = s.subjectAlong(r)
	return subject{outer.watch, append(outer.path, rest...), sub.asked, sub.mutable}, true
}

// leadsThrough reports whether r ends in the variable of a cell.
func (s *Session) leadsThrough(r *route, cell value.Value, name string) bool {
	if r.outer != nil {
		return r.outer.value.Is(value.KindFunction) && r.outer.value.Function().Env[r.step.captured] == cell
	}
	_, isGlobal := cell.Cell().Content.Elsewhere()
	return r.name == name && (isGlobal && s.target.Ref(r.depth, name).Global() || s.timeline.Cell(r.depth, name) == cell)
}

// outerVariables returns the variables that outlive the frame at depth, the longest-lived first.
func (s *Session) outerVariables(depth int) []*route {
	globals := filter(s.target.Globals(depth), func(v probe.Variable) bool { return s.target.Ref(depth, v.Name).Global() })
	routes := routesFrom(globals, depth)
	for outer := 0; outer < depth && len(routes) < maxDetour; outer++ {
		routes = append(routes, routesFrom(s.target.Variables(outer), outer)...)
	}
	return routes
}

func routesFrom(variables []probe.Variable, depth int) (routes []*route) {
	slices.SortFunc(variables, compareNames)
	for _, v := range variables {
		if !v.Captured {
			routes = append(routes, &route{value: v.Value, name: v.Name, depth: depth})
		}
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
