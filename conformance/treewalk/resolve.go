package treewalk

import (
	"maps"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
)

// 超() finds a method's class and its first parameter under names that no program can write.
const (
	ownerName = "<类>"
	selfName  = "<自身>"
)

// A routine is a function or a top level, with what its text says about names.
type routine struct {
	file *source.File
	lit  *syntax.FuncLit // nil for a top level
	body []syntax.Stmt

	bound    names // its variables; at a top level they are globals
	topLevel names // the globals that the top level of its file binds
	global   names // what 全局 ties to the top level
	free     names // what it, or a function within it, seeks in the code around it

	inner  map[*syntax.FuncLit]*routine
	renews map[syntax.Stmt]names // for each loop, the variables that are new in each round
}

type names map[string]bool

func resolveFile(prog *syntax.Program) *routine {
	bound := boundIn(prog.Body)
	r := &routine{file: prog.File, body: prog.Body, bound: bound, topLevel: bound}
	r.resolve(names{})
	return r
}

// resolveFunc resolves a function that is written directly within r.
func (r *routine) resolveFunc(lit *syntax.FuncLit) *routine {
	fn := &routine{file: r.file, lit: lit, body: lit.Body, bound: boundIn(lit.Body), topLevel: r.topLevel, global: names{}}
	inspect(lit.Body, func(node syntax.Node) {
		if stmt, ok := node.(*syntax.Global); ok {
			for _, name := range stmt.Names {
				// A name that the top level never binds may be an enclosing function's.
				delete(fn.bound, name.Name)
				fn.global[name.Name] = r.topLevel[name.Name]
			}
		}
	})
	params := names{}
	params.add(lit.ParamNames()...)
	maps.Copy(fn.bound, params)
	fn.resolve(params)
	return fn
}

func (r *routine) resolve(params names) {
	r.free, r.inner, r.renews = names{}, map[*syntax.FuncLit]*routine{}, map[syntax.Stmt]names{}
	inspect(r.body, func(node syntax.Node) {
		switch n := node.(type) {
		case *syntax.Name:
			if !r.global[n.Name] {
				r.free[n.Name] = true
			}
		case *syntax.Super:
			// The parameter's own name comes along for a debugger to show.
			r.free[ownerName], r.free[selfName], r.free[n.Self.Name] = true, true, true
		case *syntax.FuncLit:
			r.inner[n] = r.resolveFunc(n)
			maps.Copy(r.free, r.inner[n].free)
		}
	})
	maps.DeleteFunc(r.free, func(name string, _ bool) bool { return r.bound[name] })
	r.findRenewals(r.body, params)
}

// findRenewals fills in r.renews for the loops of a block. earlier holds the names
// bound before it in blocks that are still open, and own those that its header binds.
func (r *routine) findRenewals(block []syntax.Stmt, earlier names, own ...*syntax.Name) {
	earlier = maps.Clone(earlier)
	earlier.add(own...)
	for _, stmt := range block {
		switch s := stmt.(type) {
		case *syntax.For:
			earlier.addBoundBy(s.Iter)
			r.findLoopRenewals(s, s.Body, earlier, s.Targets.Names...)
		case *syntax.Repeat:
			earlier.addBoundBy(s.Count)
			r.findLoopRenewals(s, s.Body, earlier)
		case *syntax.While:
			earlier.addBoundBy(s.Cond)
			r.findLoopRenewals(s, s.Body, earlier)
		case *syntax.If:
			for _, branch := range s.Branches {
				earlier.addBoundBy(branch.Cond)
				r.findRenewals(branch.Body, earlier)
			}
			r.findRenewals(s.Else, earlier)
		case *syntax.Match:
			earlier.addBoundBy(s.Subject)
			for _, c := range s.Cases {
				earlier.addBoundBy(c.Values...)
				earlier.addBoundBy(c.Guard)
				r.findRenewals(c.Body, earlier)
			}
		case *syntax.Try:
			r.findRenewals(s.Body, earlier)
			for _, catch := range s.Catches {
				earlier.addBoundBy(catch.Type)
				r.findRenewals(catch.Body, earlier, catch.Name)
			}
			r.findRenewals(s.Finally, earlier)
		case *syntax.With:
			earlier.addBoundBy(s.Value)
			earlier.add(s.Name)
			r.findRenewals(s.Body, earlier)
		default:
			maps.Copy(earlier, boundIn([]syntax.Stmt{s}))
		}
	}
}

// findLoopRenewals gives each round its own copy of what the functions in the
// body capture among the loop's variables and the names that are new to the body.
func (r *routine) findLoopRenewals(loop syntax.Stmt, body []syntax.Stmt, earlier names, variables ...*syntax.Name) {
	fresh := boundIn(body)
	maps.DeleteFunc(fresh, func(name string, _ bool) bool { return earlier[name] })
	fresh.add(variables...)
	r.renews[loop] = names{}
	inspect(body, func(node syntax.Node) {
		if lit, ok := node.(*syntax.FuncLit); ok {
			for name := range r.inner[lit].free {
				if fresh[name] && r.bound[name] {
					r.renews[loop][name] = true
				}
			}
		}
	})
	r.findRenewals(body, earlier, variables...)
}

// boundIn returns the variables that a block binds, at any depth of blocks.
func boundIn(block []syntax.Stmt) names {
	bound := names{}
	inspect(block, func(node syntax.Node) { bound.add(bindings(node)...) })
	return bound
}

// bindings returns the variables that node itself binds. Some may be nil.
func bindings(node syntax.Node) (bound []*syntax.Name) {
	switch n := node.(type) {
	case *syntax.Assign:
		name, _ := n.Target.(*syntax.Name)
		bound = append(bound, name)
	case *syntax.AugAssign:
		name, _ := n.Target.(*syntax.Name)
		bound = append(bound, name)
	case *syntax.Unpack:
		bound = n.Targets.Names
	case *syntax.For:
		bound = n.Targets.Names
	case *syntax.Comprehension:
		bound = append(bound, n.Var)
	case *syntax.FuncDef:
		bound = append(bound, n.Name)
	case *syntax.ClassDef:
		bound = append(bound, n.Name)
	case *syntax.EnumDef:
		bound = append(bound, n.Name)
	case *syntax.Import:
		bound = append(bound, n.Name)
	case *syntax.With:
		bound = append(bound, n.Name)
	case *syntax.Try:
		for _, catch := range n.Catches {
			bound = append(bound, catch.Name)
		}
	}
	return bound
}

func (set names) add(more ...*syntax.Name) {
	for _, name := range more {
		if name != nil {
			set[name.Name] = true
		}
	}
}

// addBoundBy adds the variables of the comprehensions within exprs.
func (set names) addBoundBy(exprs ...syntax.Expr) {
	for _, e := range exprs {
		inspectNode(e, func(node syntax.Node) { set.add(bindings(node)...) })
	}
}

// inspect visits the nodes of a block that run in the block's own frame. Of a
// function these are its defaults, and of a class body the values it defines:
// the names of methods and class variables are no variables.
func inspect(block []syntax.Stmt, visit func(syntax.Node)) {
	for _, stmt := range block {
		inspectNode(stmt, visit)
	}
}

func inspectNode(root syntax.Node, visit func(syntax.Node)) {
	syntax.Inspect(root, func(node syntax.Node) bool {
		visit(node)
		switch n := node.(type) {
		case *syntax.FuncLit:
			for _, param := range n.Params {
				inspectNode(param.Default, visit)
			}
		case *syntax.ClassDef:
			if n.Base != nil {
				visit(n.Base)
			}
			visit(n.Name)
			for _, member := range n.Body {
				switch m := member.(type) {
				case *syntax.FuncDef:
					inspectNode(m.Func, visit)
				case *syntax.Assign:
					inspectNode(m.Value, visit)
				}
			}
		case *syntax.Super, *syntax.Global: // their names are not reads
		default:
			return true
		}
		return false
	})
}
