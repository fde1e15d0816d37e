package syntax

import "strings"

func (p *parser) anonymousFunc() Expr {
	at := p.take()
	fn := p.params()
	fn.At, fn.Name, fn.Anonymous = at, AnonymousName, true
	p.expect(":")
	if p.peek().Type == tokNewline {
		panic(unexpectedAt(at, "匿名函数要写成一行：「函数(参数)：表达式」", "要写多条语句，请定义一个有名字的函数"))
	}
	body := p.expr()
	last := max(int32(p.look(-1).Pos.Line), body.Pos().Line)
	fn.Body = []Stmt{&Return{StmtPos{body.Pos(), last}, body}}
	return fn
}

// signature parses what follows the name in a function's definition.
func (p *parser) signature() *FuncLit {
	fn := p.params()
	if p.accept("->") {
		fn.Result = p.annotation("返回类型")
	}
	return fn
}

// params parses a parameter list, and returns a function that has only that.
func (p *parser) params() *FuncLit {
	fn := &FuncLit{}
	p.commaList(p.expect("("), ")", func() { p.param(fn) })
	for i := 1; i < len(fn.Params); i++ {
		if param := fn.Params[i]; param.Default == nil && fn.Params[i-1].Default != nil {
			panic(unexpectedAt(posOf(p.look(-1)),
				"参数「"+param.Name.Name+"」没有默认值，但它排在有默认值的参数后面——有默认值的参数要放在最后", ""))
		}
	}
	return fn
}

// param parses one parameter and adds it to fn.
func (p *parser) param(fn *FuncLit) {
	const order = "参数的顺序是：普通参数、有默认值的参数、一个「*名」、一个「**名」"
	switch {
	case fn.Keywords != nil:
		panic(unexpectedAt(p.here(), "「**"+fn.Keywords.Name+"」必须是最后一个参数", order))
	case p.accept("**"):
		fn.Keywords = p.starredParam()
	case fn.Rest != nil:
		panic(unexpectedAt(p.here(), "「*"+fn.Rest.Name+"」后面只能再跟一个「**名」参数", order))
	case p.accept("*"):
		fn.Rest = p.starredParam()
	default:
		param := &Param{Name: p.bind(p.name("参数名"))}
		if p.accept(":") {
			param.Type = p.annotation("类型名")
		}
		if p.accept("=") {
			param.Default = p.expr()
		}
		fn.Params = append(fn.Params, param)
	}
}

func (p *parser) starredParam() *Name {
	name := p.bind(p.name("参数名"))
	if p.at(":") || p.at("=") {
		panic(unexpectedAt(p.here(), "带星号的参数「"+name.Name+"」不能有类型标注或默认值", ""))
	}
	return name
}

// annotation parses the dotted name of a type, and returns it as text.
func (p *parser) annotation(role string) string {
	if p.at("空") || p.at("函数") {
		return p.next().Value
	}
	parts := []string{p.name(role).Name}
	for p.accept(".") {
		parts = append(parts, p.name(role).Name)
	}
	return strings.Join(parts, ".")
}
