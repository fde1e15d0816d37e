package syntax

import (
	"math"
	"math/big"

	"jishi/bytecode/source"
)

// compound parses a statement that has blocks, or returns nil if the next
// token starts none.
func (p *parser) compound() Stmt {
	switch keyword := p.peek().Value; keyword {
	case "如果":
		return p.ifStmt()
	case "遍历":
		r := match[forRule](p)
		return &For{Targets: p.targets(r.Targets), Iter: r.Iter, Body: p.block(keyword)}
	case "循环":
		count := match[repeatRule](p).Count
		return &Repeat{Count: count, Body: p.block(keyword)}
	case "当":
		cond := match[whileRule](p).Cond
		return &While{Cond: cond, Body: p.block(keyword)}
	case "函数":
		return p.funcDef()
	case "类":
		return p.classDef()
	case "尝试":
		return p.tryStmt()
	case "用":
		r := match[withRule](p)
		return &With{Value: r.Value, Name: p.bind(nameOf(&r.Name)), Body: p.block(keyword)}
	case "匹配":
		return p.matchStmt()
	case "枚举":
		return p.enumDef()
	}
	return nil
}

// isHeader reports whether a logical line ends in a colon that follows something.
// Its last two tokens are the newline and the EOF.
func isHeader(line []token) bool { return len(line) >= 4 && line[len(line)-3].Value == ":" }

// block parses the colon that ends the header of keyword, and the statements under it.
func (p *parser) block(keyword string) []Stmt {
	return p.blockOf(keyword, p.statement)
}

func (p *parser) blockOf(keyword string, statement func() Stmt) (body []Stmt) {
	p.endHeader(keyword)
	if p.at(":") { // an empty block need not be indented
		return []Stmt{statement()}
	}
	p.indented(func() { body = append(body, statement()) })
	return body
}

func (p *parser) endHeader(keyword string) {
	if !p.accept(":") {
		panic(p.fault(source.MissingColon, "「"+keyword+"」后面要跟冒号「：」，然后换行缩进写代码块"))
	}
	if !p.acceptNewline() {
		err := p.fault(source.MissingBlock, "冒号后面必须换行，然后缩进写代码块")
		err.Hint = "把冒号后面的内容挪到下一行，前面多空 4 格"
		panic(err)
	}
}

// indented calls item until the indented lines that come next are used up.
func (p *parser) indented(item func()) {
	if p.peek().Type != tokIndent {
		panic(&source.Error{
			Code:    source.MissingBlock,
			Pos:     p.here(),
			Message: "这个语句需要一个代码块：换行后缩进，或写一个冒号表示空块",
		})
	}
	p.next()
	p.nest()
	for p.peek().Type != tokDedent {
		item()
	}
	p.unnest()
	p.next()
}

// atClause reports whether keyword comes next and belongs to the indented block just ended.
func (p *parser) atClause(keyword string) bool {
	return p.at(keyword) && p.look(-1).Type == tokDedent
}

func (p *parser) ifStmt() Stmt {
	stmt := &If{}
	for keyword := "如果"; ; keyword = "否则如果" {
		cond := match[ifRule](p).Cond
		stmt.Branches = append(stmt.Branches, &Branch{cond, p.block(keyword)})
		if !p.atClause("否则如果") && (!p.atClause("否则") || p.look(1).Value != "如果") {
			break
		}
	}
	if p.atClause("否则") {
		p.take()
		stmt.Else = p.block("否则")
	}
	return stmt
}

func (p *parser) funcDef() Stmt {
	at := p.here()
	r := match[funcRule](p)
	name := p.bind(nameOf(&r.Name))
	fn := r.Signature.(*FuncLit)
	fn.At, fn.Name = at, name.Name
	fn.Body = p.block("函数")
	return &FuncDef{Name: name, Func: fn}
}

func (p *parser) classDef() Stmt {
	r := match[classRule](p)
	return &ClassDef{Name: p.bind(nameOf(&r.Name)), Base: nameOf(&r.Base), Body: p.blockOf("类", p.classMember)}
}

func (p *parser) classMember() Stmt {
	first := *p.peek()
	stmt := p.statement()
	what := "「" + first.Value + "」语句"
	switch n := stmt.(type) {
	case *FuncDef, *Empty:
		return stmt
	case *Assign:
		if _, ok := n.Target.(*Name); ok {
			return stmt
		}
		what = "给属性或下标赋值的语句"
	case *AugAssign:
		what = "「" + n.Op.String() + "=」赋值"
	case *Unpack:
		what = "解包赋值"
	case *ExprStmt:
		what = "单独的表达式"
	}
	panic(unexpectedAt(stmt.Pos(), "类体里只能写方法（函数）和类变量（名 = 值），不能写"+what,
		"要执行的代码请放进方法里，说明文字请写成「#」注释"))
}

func (p *parser) tryStmt() Stmt {
	at := p.take()
	stmt := &Try{Body: p.block("尝试")}
	for p.atClause("捕获") {
		clause := &Catch{At: p.here()}
		r := match[catchRule](p)
		clause.Type, clause.Name = r.Type, p.bind(nameOf(&r.Name))
		clause.Body = p.block("捕获")
		stmt.Catches = append(stmt.Catches, clause)
	}
	if p.atClause("最终") {
		p.take()
		stmt.Finally = p.block("最终")
	}
	if stmt.Catches == nil && stmt.Finally == nil {
		panic(unexpectedAt(at, "「尝试」后面至少要有一个「捕获」或一个「最终」", foreign(p.peek().Value).hint()))
	}
	return stmt
}

func (p *parser) matchStmt() Stmt {
	stmt := &Match{Subject: match[matchRule](p).Subject}
	p.endHeader("匹配")
	var catchAll *Case
	p.indented(func() {
		if !p.at("情形") {
			p.refuseGlued(p.peek())
			panic(p.unexpected("「匹配」的代码块里只能写「情形」"))
		}
		if catchAll != nil {
			panic(unexpectedAt(catchAll.At, "「情形 其他」要放在最后一条（它把剩下的情况全接住）", ""))
		}
		c := &Case{At: p.here()}
		r := match[caseRule](p)
		for _, value := range r.Values {
			c.Values = append(c.Values, value)
		}
		c.Guard, c.Body = r.Guard, p.block("情形")
		if r.Wildcard && c.Guard == nil {
			catchAll = c
		}
		stmt.Cases = append(stmt.Cases, c)
	})
	return stmt
}

func (p *parser) enumDef() Stmt {
	stmt := &EnumDef{Name: p.bind(nameOf(&match[enumRule](p).Name))}
	p.endHeader("枚举")
	previous := &Member{Value: &Int{}}
	p.indented(func() {
		previous = p.member(previous)
		stmt.Members = append(stmt.Members, previous)
		p.acceptNewline()
	})
	return stmt
}

func (p *parser) member(previous *Member) *Member {
	if p.peek().Type != tokName {
		panic(p.missingName("成员名"))
	}
	r := match[memberRule](p)
	m := &Member{At: posOf(&r.Name), Name: r.Name.Value, Value: r.Value, last: p.here().Line}
	m.StartsLine = m.At.Line != previous.At.Line
	if m.Value == nil {
		last, ok := previous.Value.(*Int)
		if !ok {
			panic(unexpectedAt(m.At, "成员「"+m.Name+"」要写出自己的值：上一个成员的值不是直接写出的非负整数，没法自动加 1",
				"写成「"+m.Name+" = 值」"))
		}
		m.Value = successor(last, m.At)
	}
	return m
}

// successor returns a literal at the given place that is one more than n.
func successor(n *Int, at source.Pos) *Int {
	if n.Big == nil && n.Value < math.MaxInt64 {
		return &Int{ExprPos: ExprPos{at}, Value: n.Value + 1}
	}
	value := n.Big
	if value == nil {
		value = big.NewInt(n.Value)
	}
	return &Int{ExprPos: ExprPos{at}, Big: new(big.Int).Add(value, big.NewInt(1))}
}
