package syntax

import (
	"math/big"
	"strconv"

	"jishi/bytecode/source"
)

// superName is the name of 超, which is special wherever it is a variable.
const superName = "超"

// atom parses a name, a literal or an expression in parentheses.
func (p *parser) atom() Expr {
	t := p.peek()
	switch t.Type {
	case tokName:
		return p.variable()
	case tokInt:
		return newInt(p.take(), t.Value)
	case tokFloat:
		value, _ := strconv.ParseFloat(t.Value, 64) // too large a one is infinite
		return &Float{ExprPos{p.take()}, value}
	case tokText:
		return &Text{ExprPos{p.take()}, unquote(t.Value)}
	case tokBacktick:
		return p.interp()
	}
	switch t.Value {
	case "真", "假":
		return &Bool{ExprPos{p.take()}, t.Value == "真"}
	case "空":
		return &Nil{ExprPos{p.take()}}
	case "新建":
		at := p.take()
		name := p.name("类名")
		name.At = at
		return name
	case "函数":
		return p.anonymousFunc()
	case "(":
		opener := p.take()
		x := p.expr()
		p.close(opener, ")")
		return x
	case "[":
		return p.list()
	case "{":
		return p.dictOrSet()
	}
	panic(p.notAValue())
}

func (p *parser) variable() Expr {
	t := p.peek()
	p.refuseForeign(t)
	name := nameOf(p.next())
	if !p.at("(") {
		return name
	}
	if name.Name == superName && p.look(1).Value == ")" {
		at := p.take()
		p.take()
		// The check that follows parsing knows the method, and fills in the names.
		return &Super{ExprPos{at}, &Name{ExprPos: name.ExprPos}, &Name{ExprPos: name.ExprPos}}
	}
	p.foreignCalls.call(name)
	return name
}

func newInt(at source.Pos, digits string) *Int {
	n := &Int{ExprPos: ExprPos{at}}
	if value, err := strconv.ParseInt(digits, 10, 64); err == nil {
		n.Value = value
	} else {
		n.Big, _ = new(big.Int).SetString(digits, 10)
	}
	return n
}

func (p *parser) interp() *Interp {
	interp := &Interp{ExprPos: ExprPos{p.take()}}
	for {
		switch t := p.next(); t.Type {
		case tokBacktick:
			return interp
		case tokLiteral:
			interp.Parts = append(interp.Parts, Part{Text: t.Value})
		default:
			interp.Parts = append(interp.Parts, p.hole())
		}
	}
}

// hole parses what follows an opening brace in interpolated text.
func (p *parser) hole() Part {
	part := Part{X: p.expr()}
	if p.peek().Type == tokFormat {
		part.Format = p.next().Value[len(":"):]
	}
	if !p.accept("}") {
		panic(p.surplus("花括号里只能写一个表达式，后面可以跟「:格式」"))
	}
	return part
}

func (p *parser) list() Expr {
	at := p.take()
	if p.accept("]") {
		return &List{ExprPos: ExprPos{at}}
	}
	first := p.expr()
	if p.at("遍历") {
		return p.comprehension(&Comprehension{ExprPos: ExprPos{at}, Kind: ListOf, Value: first}, "]")
	}
	return &List{ExprPos{at}, moreItems(p, at, "]", first, p.expr)}
}

func (p *parser) dictOrSet() Expr {
	at := p.take()
	if p.accept("}") {
		return &Dict{ExprPos: ExprPos{at}}
	}
	first := p.expr()
	if !p.at(":") {
		if p.at("遍历") {
			return p.comprehension(&Comprehension{ExprPos: ExprPos{at}, Kind: SetOf, Value: first}, "}")
		}
		return &Set{ExprPos{at}, moreItems(p, at, "}", first, p.expr)}
	}
	entry := p.entry(first)
	if p.at("遍历") {
		return p.comprehension(&Comprehension{ExprPos: ExprPos{at}, Kind: DictOf, Key: entry.Key, Value: entry.Value}, "}")
	}
	return &Dict{ExprPos{at}, moreItems(p, at, "}", entry, func() Entry { return p.entry(p.expr()) })}
}

func (p *parser) entry(key Expr) Entry {
	p.expect(":")
	return Entry{key, p.expr()}
}

// moreItems parses the items after the first, and the closing bracket.
func moreItems[T any](p *parser, opener source.Pos, closer string, first T, item func() T) []T {
	items := []T{first}
	if p.accept(",") {
		p.commaList(opener, closer, func() { items = append(items, item()) })
	} else {
		p.close(opener, closer)
	}
	return items
}

// comprehension completes c from its 遍历 on.
func (p *parser) comprehension(c *Comprehension, closer string) Expr {
	p.take()
	c.Var = p.bind(p.name("循环变量名"))
	p.expect("在")
	c.Iter = p.disjunction()
	if p.accept("如果") {
		c.Cond = p.expr()
	}
	p.close(c.At, closer)
	return c
}
