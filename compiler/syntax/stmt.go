package syntax

import "strings"

// statement parses one statement, blocks included.
func (p *parser) statement() Stmt {
	at := p.here()
	if p.accept(":") {
		p.acceptNewline()
		return &Empty{StmtPos{at, at.Line}}
	}
	last := int32(p.line[len(p.line)-1].Pos.Line)
	stmt := p.compound()
	if stmt == nil {
		stmt = p.simple()
		if !p.acceptNewline() {
			panic(p.surplus("这一行没写完，但下一行已经开始了——是不是少了个符号？"))
		}
	}
	*stmt.place() = StmtPos{at, last}
	return stmt
}

// simple parses a statement that has no block, up to the end of its line.
func (p *parser) simple() Stmt {
	first := p.peek()
	switch first.Value {
	case "令":
		if p.look(2).Value == "," {
			return p.unpack()
		}
		return p.let()
	case "中断":
		p.take()
		return &Break{}
	case "继续":
		p.take()
		return &Continue{}
	case "返回":
		return p.returnStmt()
	case "抛出":
		return &Throw{Value: match[throwRule](p).Value}
	case "全局":
		return &Global{Names: p.targets(match[globalRule](p).Names).Names}
	case "导入":
		return p.importStmt()
	case "(", "[", "-", "真", "假", "空", "非", "新建":
		return p.exprStmt()
	}
	switch first.Type {
	case tokName:
		p.refuseForeign(first)
		p.refuseGlued(first)
		if p.look(1).Value == "," {
			return p.unpack()
		}
		return p.exprStmt()
	case tokInt, tokFloat, tokText:
		return p.exprStmt()
	}
	panic(p.notAStatement())
}

func (p *parser) let() Stmt {
	p.take()
	return p.mustAssign(true, p.name("变量名"))
}

// exprStmt parses a line that starts with an expression, which turns out to be
// a target if an assignment operator follows.
func (p *parser) exprStmt() Stmt {
	fromName := p.peek().Type == tokName
	x := p.expr()
	if stmt := p.assignment(fromName, x); stmt != nil {
		return stmt
	}
	return &ExprStmt{X: x}
}

// assignment parses the rest of an assignment to target, whose first token was
// a name if fromName is set. It returns nil if this is no assignment.
func (p *parser) assignment(fromName bool, target Expr) Stmt {
	if p.peek().Type != tokAssign || !fromName || !isTarget(target) {
		return nil
	}
	if name, ok := target.(*Name); ok {
		p.bind(name)
	}
	op := strings.TrimSuffix(p.next().Value, "=")
	if op == "" {
		return &Assign{Target: target, Value: p.expr()}
	}
	return &AugAssign{Target: target, Op: operatorFor[BinaryOp](op), Value: p.expr()}
}

// mustAssign is assignment where nothing else will do.
func (p *parser) mustAssign(fromName bool, target Expr) Stmt {
	stmt := p.assignment(fromName, target)
	if t := p.peek(); stmt == nil && t.Type == tokAssign {
		panic(p.unexpected("「" + t.Value + "」的左边不能被赋值"))
	}
	if stmt == nil {
		panic(p.wanted("一个赋值符号（=、+= 等）"))
	}
	return stmt
}

// isTarget reports whether x is a name followed only by subscripts, and by
// attributes that are not keywords.
func isTarget(x Expr) bool {
	for {
		switch n := x.(type) {
		case *Name:
			return true
		case *Attr:
			if isKeyword(n.Name) {
				return false
			}
			x = n.X
		case *Index:
			x = n.X
		case *Slice:
			x = n.X
		default:
			return false
		}
	}
}

func (p *parser) unpack() Stmt {
	r := match[unpackRule](p)
	value := r.First
	if r.Rest != nil {
		value = &List{ExprPos{posOf(&r.Comma)}, append([]Expr{r.First}, r.Rest...)}
	}
	return &Unpack{Targets: p.targets(r.Targets), Value: value}
}

// targets returns the names in a list of names, commas and stars.
func (p *parser) targets(tokens []token) Targets {
	targets := Targets{Star: -1}
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.Type == tokName:
			targets.Names = append(targets.Names, p.bind(nameOf(t)))
		case t.Value == "*" && targets.Star >= 0:
			panic(unexpectedAt(posOf(t), "解包时最多只能有一个带「*」的名字", ""))
		case t.Value == "*":
			targets.Star = len(targets.Names)
		}
	}
	return targets
}

func (p *parser) returnStmt() Stmt {
	at := p.here()
	switch values := match[returnRule](p).Values; len(values) {
	case 0:
		return &Return{}
	case 1:
		return &Return{Value: values[0]}
	default:
		return &Return{Value: &List{ExprPos{at}, values}}
	}
}

func (p *parser) importStmt() Stmt {
	r := match[importRule](p)
	stmt := &Import{Module: r.Module.Value, Name: nameOf(&r.Alias)}
	if stmt.Name == nil {
		stmt.Name = nameOf(&r.Module)
	}
	p.bind(stmt.Name)
	switch r.Origin.Value {
	case "":
	case "本地包":
		stmt.Origin = FromPackage
	case "python":
		stmt.Origin = FromPython
	default:
		panic(unexpectedAt(posOf(&r.Origin), "不认识的导入来源「"+r.Origin.Value+"」", "「从」后面只能写「本地包」或「python」"))
	}
	return stmt
}
