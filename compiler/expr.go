package compiler

import (
	"math/big"
	"slices"

	"jishi/bytecode"
	"jishi/compiler/syntax"
)

var arithmetic = [...]bytecode.Op{
	syntax.Add: bytecode.Add, syntax.Sub: bytecode.Sub, syntax.Mul: bytecode.Mul, syntax.Div: bytecode.Div,
	syntax.FloorDiv: bytecode.FloorDiv, syntax.Mod: bytecode.Mod, syntax.Pow: bytecode.Pow,
}

func (g *generator) exprs(exprs []syntax.Expr) {
	for _, e := range exprs {
		g.expr(e)
	}
}

// expr pushes the value of e. nil stands for 空.
func (g *generator) expr(e syntax.Expr) {
	if c, ok := literal(e); ok {
		g.push(g.constant(c))
		return
	}
	if isTest(e) {
		g.either(e, func() { g.push(g.constant(true)) }, func() { g.push(g.constant(false)) })
		return
	}
	switch n := e.(type) {
	case *syntax.Name:
		g.load(g.lookup(n.Name), n.Pos())
	case *syntax.Unary:
		g.expr(n.X)
		g.emit(bytecode.Neg, n.Pos())
	case *syntax.Binary:
		g.container(n.X, false) // an operator only reads a list
		g.container(n.Y, false)
		g.emit(arithmetic[n.Op], n.Pos())
	case *syntax.Conditional:
		g.either(n.Cond, func() { g.expr(n.Then) }, func() { g.expr(n.Else) })
	case *syntax.Attr, *syntax.Index, *syntax.Slice:
		a := g.access(n)
		g.exprs(a.parts)
		g.emitN(a.get, n.Pos(), a.name)
	case *syntax.Call:
		g.call(n)
	case *syntax.Super:
		g.superParts(n)
		g.emit(bytecode.Super, n.Pos())
	case *syntax.FuncLit:
		g.function(n, nil)
	case *syntax.Interp:
		g.interpolate(n)
	case *syntax.List:
		g.exprs(n.Items)
		g.emitN(bytecode.MakeList, n.Pos(), len(n.Items))
	case *syntax.Set:
		g.exprs(n.Items)
		g.emitN(bytecode.MakeSet, n.Pos(), len(n.Items))
	case *syntax.Dict:
		for _, entry := range n.Entries {
			g.expr(entry.Key)
			g.expr(entry.Value)
		}
		g.emitN(bytecode.MakeDict, n.Pos(), len(n.Entries))
	case *syntax.Comprehension:
		g.comprehension(n)
	}
}

// literal returns the constant that e is, if it is one.
func literal(e syntax.Expr) (any, bool) {
	switch n := e.(type) {
	case nil, *syntax.Nil:
		return nil, true
	case *syntax.Bool:
		return n.Value, true
	case *syntax.Int:
		if n.Big != nil {
			return n.Big, true
		}
		return n.Value, true
	case *syntax.Float:
		return n.Value, true
	case *syntax.Text:
		return n.Value, true
	case *syntax.Unary:
		switch x := n.X.(type) {
		case *syntax.Int:
			return -x.Value, n.Op == syntax.Neg && x.Big == nil
		case *syntax.Float:
			return -x.Value, n.Op == syntax.Neg
		}
	case *syntax.Binary:
		return literalPower(n)
	}
	return nil, false
}

// literalPower works out a power such as 2 ** 32, which is how people write a modulus.
func literalPower(n *syntax.Binary) (any, bool) {
	const maxExponent = 256
	base, isInt := n.X.(*syntax.Int)
	exponent, alsoInt := n.Y.(*syntax.Int)
	if n.Op != syntax.Pow || !isInt || !alsoInt || base.Big != nil || exponent.Big != nil || uint64(exponent.Value) > maxExponent {
		return nil, false
	}
	power := new(big.Int).Exp(big.NewInt(base.Value), big.NewInt(exponent.Value), nil)
	if power.IsInt64() {
		return power.Int64(), true
	}
	return power, true
}

// container pushes a value that is only walked, searched or copied. A list of literals can
// then be a constant, since the program never gets hold of it. Nor does it of the
// rows of a list whose items are only unpacked.
func (g *generator) container(e syntax.Expr, unpacked bool) {
	item := literal
	if unpacked {
		item = func(row syntax.Expr) (any, bool) { return literalList(row, literal) }
	}
	if items, ok := literalList(e, item); ok {
		g.push(g.addConstant(items))
	} else {
		g.expr(e)
	}
}

// literalList returns the constant that e is, if it is a list of what item takes.
func literalList(e syntax.Expr, item func(syntax.Expr) (any, bool)) (any, bool) {
	list, ok := e.(*syntax.List)
	var items []any
	for i := 0; ok && i < len(list.Items); i++ {
		var c any
		c, ok = item(list.Items[i])
		items = append(items, c)
	}
	return items, ok
}

// hold evaluates e to a place from which it can be read more than once. A
// variable is its own place if all that runs in between is quiet.
func (g *generator) hold(e syntax.Expr, quiet bool) bytecode.Operand {
	if c, ok := literal(e); ok {
		return g.constant(c)
	}
	if name, ok := e.(*syntax.Name); ok && quiet {
		if v := g.lookup(name.Name); v.direct() && v.assigned {
			return v.place
		}
	}
	g.expr(e)
	return g.keep()
}

// isQuiet reports whether running node's expressions can neither assign a
// variable nor run other code of the program.
func isQuiet(node syntax.Node) bool {
	quiet := true
	syntax.Inspect(node, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Call, *syntax.Comprehension, *syntax.Interp:
			quiet = false
		case *syntax.Compare:
			quiet = quiet && !slices.Contains(n.Ops, syntax.In) && !slices.Contains(n.Ops, syntax.NotIn)
		}
		return quiet
	})
	return quiet
}

func (g *generator) call(n *syntax.Call) {
	op := bytecode.CallMethod
	if attr, ok := n.Func.(*syntax.Attr); !ok {
		op = bytecode.Call
		g.expr(n.Func)
	} else if super, ok := attr.X.(*syntax.Super); ok {
		g.superParts(super)
		g.emitN(bytecode.SuperMethod, attr.Pos(), g.name(attr.Name))
	} else {
		g.expr(attr.X)
		g.emitN(bytecode.LoadMethod, attr.Pos(), g.name(attr.Name))
	}
	g.exprs(n.Args)
	var names []string
	for _, arg := range n.Named {
		g.expr(arg.Value)
		names = append(names, arg.Name)
	}
	in := g.emitN(op, n.Pos(), len(n.Args)+len(names))
	if names != nil {
		g.Keywords = append(g.Keywords, names)
		in.M = int32(len(g.Keywords))
	}
}

func (g *generator) superParts(n *syntax.Super) {
	g.load(g.reach(classKey(g.scope.class)), n.Pos())
	g.load(g.reach(selfKey(g.scope.class)), n.Pos())
}

func (g *generator) interpolate(n *syntax.Interp) {
	for _, part := range n.Parts {
		switch {
		case part.X == nil:
			g.push(g.constant(part.Text))
		case part.Format == "":
			g.expr(part.X)
			g.emit(bytecode.Show, n.Pos())
		default:
			g.expr(part.X)
			g.emitN(bytecode.Format, n.Pos(), g.name(part.Format))
		}
	}
	g.emitN(bytecode.Join, n.Pos(), len(n.Parts))
}
