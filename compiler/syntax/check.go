package syntax

import "jishi/bytecode/source"

func newChecker() *checker {
	c := &checker{}
	c.visit = c.enter
	return c
}

// check refuses what is well formed but out of place, and completes each Super.
func (c *checker) check(tree Node) *source.Error { return catch(func() { c.visit.node(tree) }) }

// A checker panics with a *source.Error at a fault.
type checker struct {
	visit inspector
	depth int
	scope
}

// A scope is what surrounds the node being checked.
type scope struct {
	inLoop, inFunction bool
	params             map[string]bool // of the innermost function
	method             *FuncLit        // the innermost method, or nil
	class              string          // its class
}

// enter checks node and everything within it.
func (c *checker) enter(node Node) bool {
	if c.depth++; c.depth > maxTreeDepth {
		panic(tooLong(node.Pos(), "这个表达式", maxTreeDepth, "个连着的运算或调用"))
	}
	switch n := node.(type) {
	case *For, *While, *Repeat:
		outer := c.inLoop
		c.inLoop = true
		c.visit.children(n)
		c.inLoop = outer
	case *FuncLit:
		c.function(n, c.method, c.class)
	case *ClassDef:
		c.classDef(n)
	case *Super:
		c.super(n)
	default:
		c.refuseMisuse(n)
		c.visit.children(n)
	}
	c.depth--
	return false
}

func (c *checker) refuseMisuse(node Node) {
	switch n := node.(type) {
	case *Name:
		if n.Name == superName {
			panic(straySuper(n.At))
		}
	case *Break:
		c.needLoop(n, "中断")
	case *Continue:
		c.needLoop(n, "继续")
	case *Return:
		if !c.inFunction {
			panic(unexpectedAt(n.At, "「返回」只能写在函数里", "检查这一行的缩进：它现在不属于任何函数"))
		}
	case *Global:
		for _, name := range n.Names {
			if c.params[name.Name] {
				panic(unexpectedAt(name.At, "「"+name.Name+"」已经是参数，不能再声明为「全局」", "给参数换一个名字"))
			}
		}
	case *Call:
		distinct(n.Named, "命名参数", func(arg NamedArg) (string, source.Pos) { return arg.Name, arg.At })
	case *EnumDef:
		distinct(n.Members, "枚举成员", func(m *Member) (string, source.Pos) { return m.Name, m.At })
	}
}

func (c *checker) needLoop(stmt Stmt, keyword string) {
	if !c.inLoop {
		panic(unexpectedAt(stmt.Pos(), "「"+keyword+"」只能写在循环里",
			"它要和「遍历」「当」或「循环」在同一个函数里；要离开函数请用「返回」"))
	}
}

// distinct refuses a repeated name among items, and returns the set of names.
func distinct[T any](items []T, what string, nameOf func(T) (string, source.Pos)) map[string]bool {
	if len(items) == 0 {
		return nil
	}
	seen := make(map[string]bool, len(items))
	for _, item := range items {
		name, at := nameOf(item)
		if seen[name] {
			panic(unexpectedAt(at, what+"「"+name+"」重复了", ""))
		}
		seen[name] = true
	}
	return seen
}

// function checks fn, within which 超() refers to the given method and class.
func (c *checker) function(fn *FuncLit, method *FuncLit, class string) {
	for _, param := range fn.Params {
		c.visit.node(param.Default)
	}
	names := fn.ParamNames()
	each(c.visit, names)
	outer := c.scope
	c.scope = scope{inFunction: true, method: method, class: class}
	c.params = distinct(names, "参数", func(name *Name) (string, source.Pos) { return name.Name, name.At })
	each(c.visit, fn.Body)
	c.scope = outer
}

// classDef checks a class. The names of its members are not variables, so it skips them.
func (c *checker) classDef(class *ClassDef) {
	c.visit.name(class.Name)
	c.visit.name(class.Base)
	for _, member := range class.Body {
		switch n := member.(type) {
		case *FuncDef:
			c.function(n.Func, n.Func, class.Name.Name)
		case *Assign:
			c.visit.node(n.Value)
		}
	}
}

func (c *checker) super(n *Super) {
	switch {
	case c.method == nil:
		panic(straySuper(n.Self.At))
	case len(c.method.Params) == 0:
		panic(unexpectedAt(n.Self.At, "方法「"+c.method.Name+"」没有参数，不能用「超()」", "把「自身」写成方法的第一个参数"))
	}
	n.Self.Name, n.Class.Name = c.method.Params[0].Name.Name, c.class
}

func straySuper(at source.Pos) *source.Error {
	return unexpectedAt(at, "「超()」只能在类的方法里用（用它调基类的同名方法）",
		"写成「超().方法名(参数)」；「超」不带参数，也不能当变量名")
}
