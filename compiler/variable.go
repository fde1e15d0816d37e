package compiler

import (
	"maps"
	"slices"
	"strings"

	"jishi/bytecode"
	"jishi/bytecode/source"
	"jishi/compiler/syntax"
)

// A variable is what a name means in one function.
type variable struct {
	name  string
	place bytecode.Operand // a local or a global, unless outer is set
	cell  bool             // place holds a cell
	outer *variable        // what it captures, in the enclosing function
	free  int              // with outer: its number among the captured variables

	// assigned tells that it has a value on every path to the code being emitted,
	// so that an instruction may use it as an operand without a check.
	assigned bool
	// rounds counts, for the cell that stands for a global, the open loops that renew it.
	rounds int
}

// A trail lists variables in the order in which they became assigned, so that
// what a branch added can be taken back.
type trail []*variable

func (t *trail) add(variables ...*variable) {
	for _, v := range variables {
		if !v.assigned {
			v.assigned = true
			*t = append(*t, v)
		}
	}
}

// within runs emit, for code that may be skipped, and returns what only it assigned.
func (t *trail) within(emit func()) []*variable {
	start := len(*t)
	emit()
	added := slices.Clone((*t)[start:])
	for _, v := range added {
		v.assigned = false
	}
	*t = (*t)[:start]
	return added
}

// A meeting finds what is assigned on all the paths that join at one place.
type meeting struct {
	reached bool
	common  []*variable
}

// arm emits one of the paths that end at m.
func (g *generator) arm(m *meeting, emit func()) {
	g.reachable = true
	added := g.assigned.within(emit)
	switch {
	case !g.reachable:
	case !m.reached:
		m.reached, m.common = true, added
	default:
		g.assigned.within(func() {
			g.assigned.add(added...)
			m.common = slices.DeleteFunc(m.common, func(v *variable) bool { return !v.assigned })
		})
	}
}

// meet places the label at which the arms of m join.
func (g *generator) meet(m *meeting, end label) {
	g.place(end)
	g.assigned.add(m.common...)
	g.reachable = m.reached
}

func isHidden(name string) bool { return strings.HasPrefix(name, "<") }

// declareLocals gives each local a slot, and a cell if it is captured. The top
// level has locals only for cells: those of 超() and of renewed globals.
func (g *generator) declareLocals() {
	renewed := map[string]bool{}
	for names := range maps.Values(g.scope.renews) {
		for _, name := range names {
			renewed[name] = true
		}
	}
	for _, name := range g.scope.bound {
		shared := g.scope.shared[name]
		captured := g.scope.captured[name] || shared
		if isHidden(name) && !captured || g.scope.top && !isHidden(name) && !renewed[name] {
			continue
		}
		v := &variable{name: name, place: bytecode.LocalMode.At(len(g.fn.Locals)), cell: captured}
		g.locals[name] = v
		g.fn.Locals = append(g.fn.Locals, bytecode.Variable{Name: name, Cell: captured, Hidden: g.scope.top || isHidden(name), Shared: shared})
		if captured && !shared && !g.scope.top {
			g.update(bytecode.NewCell, v.place, 0)
		}
	}
	if g.scope.isMethod && g.fn.Arguments() > 0 {
		g.locals[selfKey(g.scope.class)] = g.locals[g.scope.bound[0]]
	}
}

// lookup returns what name means in the code being emitted.
func (g *generator) lookup(name string) *variable {
	if !g.scope.top && !g.scope.globals[name] {
		if v := g.reach(name); v != nil {
			return v
		}
	}
	return g.global(name)
}

// reach returns the local or captured variable of that name, or nil for a global.
func (g *generator) reach(name string) *variable {
	if v := g.locals[name]; v != nil {
		if g.scope.top && !isHidden(name) && v.rounds == 0 {
			return nil
		}
		return v
	}
	if g.parent == nil {
		return nil
	}
	outer := g.parent.reach(name)
	if outer == nil {
		return nil
	}
	at := slices.IndexFunc(g.captures, func(v *variable) bool { return v.outer == outer })
	if at < 0 {
		at = len(g.captures)
		// A variable may pass through a function in which its name means another: on its
		// way to 超(), or past a 全局 to a function further in.
		hidden := isHidden(outer.name) || g.locals[outer.name] != nil || g.scope.globals[outer.name]
		g.captures = append(g.captures, &variable{name: outer.name, outer: outer, free: at})
		g.fn.Free = append(g.fn.Free, bytecode.Variable{Name: outer.name, Cell: true, Hidden: hidden})
	}
	g.locals[name] = g.captures[at]
	return g.captures[at]
}

// direct reports whether an instruction can store straight into v.
func (v *variable) direct() bool { return v.outer == nil && !v.cell }

func (g *generator) load(v *variable, pos source.Pos) {
	switch {
	case v.outer != nil:
		g.emit(bytecode.LoadFree, pos).N = int32(v.free)
	case v.cell:
		g.emit(bytecode.LoadCell, pos).In[0] = v.place
	case v.assigned:
		g.emit(bytecode.Move, pos).In[0] = v.place
	default:
		g.emit(bytecode.Load, pos).In[0] = v.place
	}
}

// store pops the top of the stack into the variable that name means.
func (g *generator) store(name *syntax.Name) {
	v := g.lookup(name.Name)
	if v.direct() {
		g.pop(v.place)
		g.assigned.add(v)
		return
	}
	g.pushCell(v)
	g.emit(bytecode.StoreCell, name.Pos())
}

func (g *generator) pushCell(v *variable) {
	if v.outer != nil {
		g.emit(bytecode.FreeCell, source.Pos{}).N = int32(v.free)
	} else {
		g.push(v.place)
	}
}

// renew starts a round of a loop: functions made in earlier rounds keep their
// copies of its variables. The returned function closes the loop.
func (g *generator) renew(loop syntax.Stmt) (done func()) {
	names := g.scope.renews[loop]
	for _, name := range names {
		v := g.locals[name]
		v.rounds++
		if g.scope.top {
			g.update(bytecode.RenewGlobal, v.place, g.global(name).place.Index())
		} else {
			g.update(bytecode.RenewCell, v.place, 0)
		}
	}
	return func() {
		for _, name := range names {
			g.locals[name].rounds--
		}
	}
}
