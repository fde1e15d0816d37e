package debug

import (
	"slices"

	"jishi/compiler/syntax"
)

// A binding is the places in some code that bind one name.
type binding struct {
	lines        []int // of statements that bind it, or on the way to which a header does
	amid         []int // of comprehensions, classes and enums, which bind it among other work
	declarations []int // of 全局
}

// isLocal reports whether the name is a local of the function whose own code was searched.
func (b binding) isLocal() bool { return b.declarations == nil && (b.lines != nil || b.amid != nil) }

// bindings holds a binding for each name.
type bindings map[string]binding

// gather notes what a node binds. It suits [syntax.Inspect].
func (all bindings) gather(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Assign:
		name, _ := n.Target.(*syntax.Name)
		all.note(n, name)
	case *syntax.AugAssign:
		name, _ := n.Target.(*syntax.Name)
		all.note(n, name)
	case *syntax.FuncDef:
		all.note(n, n.Name)
	case *syntax.Import:
		all.note(n, n.Name)
	case *syntax.With:
		all.note(n, n.Name)
	case *syntax.Unpack:
		all.note(n, n.Targets.Names...)
	case *syntax.For:
		all.note(n.Body[0], n.Targets.Names...)
	case *syntax.Try:
		for _, catch := range n.Catches {
			all.note(catch.Body[0], catch.Name)
		}
	case *syntax.Global:
		for _, name := range n.Names {
			b := all[name.Name]
			b.declarations = append(b.declarations, lineOf(n))
			all[name.Name] = b
		}
	case *syntax.Comprehension:
		all.noteAmid(lineOf(n), n.Var)
	case *syntax.ClassDef:
		all.noteAmid(lineOf(n), n.Name)
		for _, stmt := range n.Body {
			all.noteAmid(lineOf(stmt), n.Name)
		}
	case *syntax.EnumDef:
		all.noteAmid(lineOf(n), n.Name)
		for _, member := range n.Members {
			all.noteAmid(int(member.At.Line), n.Name)
		}
	}
	return true
}

// note skips names that are nil.
func (all bindings) note(at syntax.Stmt, names ...*syntax.Name) {
	for _, name := range names {
		if name != nil {
			b := all[name.Name]
			b.lines = append(b.lines, lineOf(at))
			all[name.Name] = b
		}
	}
}

func (all bindings) noteAmid(line int, name *syntax.Name) {
	b := all[name.Name]
	b.amid = append(b.amid, line)
	all[name.Name] = b
}

func lineOf(node syntax.Node) int { return int(node.Pos().Line) }

// inspectOwn is [syntax.Inspect] without the functions that are nested in root.
func inspectOwn(root syntax.Node, visit func(syntax.Node) bool) {
	syntax.Inspect(root, func(node syntax.Node) bool {
		_, isFunction := node.(*syntax.FuncLit)
		return (!isFunction || node == root) && visit(node)
	})
}

// namesIn returns the variables and fields that some code mentions, outside the functions in it.
func namesIn(root syntax.Node) (variables, fields []string) {
	inspectOwn(root, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Name:
			variables = append(variables, n.Name)
		case *syntax.Attr:
			fields = append(fields, n.Name)
		}
		return true
	})
	return variables, fields
}

// outerNames returns the names by which some code may read variables that are not its own.
// Fields are among them, since those of a module are its globals.
func outerNames(code syntax.Node) []string {
	variables, fields := namesIn(code)
	if f, ok := code.(*syntax.FuncLit); ok {
		own := bindings{}
		inspectOwn(f, own.gather)
		for _, param := range f.Params {
			own.noteAmid(lineOf(f), param.Name)
		}
		variables = slices.DeleteFunc(variables, func(name string) bool { return own[name].isLocal() })
	}
	return append(variables, fields...)
}
