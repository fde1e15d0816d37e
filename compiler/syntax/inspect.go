package syntax

// Inspect calls visit for node and, if that returns true, inspects each
// statement, expression and name directly within it, in the order in which they
// are first evaluated or bound: the value of an assignment precedes its target.
func Inspect(node Node, visit func(Node) bool) {
	inspector(visit).node(node)
}

type inspector func(Node) bool

func (visit inspector) node(node Node) {
	if node != nil && visit(node) {
		visit.children(node)
	}
}

// name visits a name that may be absent.
func (visit inspector) name(name *Name) {
	if name != nil {
		visit(name)
	}
}

func each[N Node](visit inspector, nodes []N) {
	for _, node := range nodes {
		visit.node(node)
	}
}

func (visit inspector) children(node Node) {
	switch n := node.(type) {
	case Expr:
		visit.exprChildren(n)
	case Stmt:
		visit.stmtChildren(n)
	case *Program:
		each(visit, n.Body)
	}
}

func (visit inspector) stmtChildren(stmt Stmt) {
	switch n := stmt.(type) {
	case *ExprStmt:
		visit.node(n.X)
	case *Assign:
		visit.node(n.Value)
		visit.node(n.Target)
	case *AugAssign:
		visit.node(n.Target)
		visit.node(n.Value)
	case *Unpack:
		visit.node(n.Value)
		each(visit, n.Targets.Names)
	case *Return:
		visit.node(n.Value)
	case *Throw:
		visit.node(n.Value)
	case *Global:
		each(visit, n.Names)
	case *Import:
		visit.name(n.Name)
	case *If:
		for _, branch := range n.Branches {
			visit.node(branch.Cond)
			each(visit, branch.Body)
		}
		each(visit, n.Else)
	case *For:
		visit.node(n.Iter)
		each(visit, n.Targets.Names)
		each(visit, n.Body)
	case *Repeat:
		visit.node(n.Count)
		each(visit, n.Body)
	case *While:
		visit.node(n.Cond)
		each(visit, n.Body)
	case *FuncDef:
		visit.node(n.Func)
		visit.name(n.Name)
	case *ClassDef:
		visit.name(n.Base)
		each(visit, n.Body)
		visit.name(n.Name)
	case *Try:
		each(visit, n.Body)
		for _, catch := range n.Catches {
			visit.node(catch.Type)
			visit.name(catch.Name)
			each(visit, catch.Body)
		}
		each(visit, n.Finally)
	case *With:
		visit.node(n.Value)
		visit.name(n.Name)
		each(visit, n.Body)
	case *Match:
		visit.node(n.Subject)
		for _, c := range n.Cases {
			each(visit, c.Values)
			visit.node(c.Guard)
			each(visit, c.Body)
		}
	case *EnumDef:
		visit.name(n.Name)
		for _, member := range n.Members {
			visit.node(member.Value)
		}
	}
}

func (visit inspector) exprChildren(expr Expr) {
	switch n := expr.(type) {
	case *Interp:
		for _, part := range n.Parts {
			visit.node(part.X)
		}
	case *List:
		each(visit, n.Items)
	case *Set:
		each(visit, n.Items)
	case *Dict:
		for _, entry := range n.Entries {
			visit.node(entry.Key)
			visit.node(entry.Value)
		}
	case *Comprehension:
		visit.node(n.Iter)
		visit.name(n.Var)
		visit.node(n.Cond)
		visit.node(n.Key)
		visit.node(n.Value)
	case *FuncLit:
		for _, param := range n.Params {
			visit.node(param.Default)
		}
		each(visit, n.ParamNames())
		each(visit, n.Body)
	case *Unary:
		visit.node(n.X)
	case *Binary:
		visit.node(n.X)
		visit.node(n.Y)
	case *Compare:
		each(visit, n.Operands)
	case *Logical:
		each(visit, n.Operands)
	case *Conditional:
		visit.node(n.Cond)
		visit.node(n.Then)
		visit.node(n.Else)
	case *Call:
		visit.node(n.Func)
		each(visit, n.Args)
		for _, arg := range n.Named {
			visit.node(arg.Value)
		}
	case *Attr:
		visit.node(n.X)
	case *Index:
		visit.node(n.X)
		visit.node(n.Index)
	case *Slice:
		each(visit, []Expr{n.X, n.Low, n.High, n.Step})
	case *Super:
		visit.name(n.Self)
		visit.name(n.Class)
	}
}
