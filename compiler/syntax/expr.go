package syntax

// How tightly the operators bind that take two operands and can be chained
// from the left. Tighter still are **, then the unary minus.
const (
	precNone = iota
	precOr
	precAnd
	precCompare
	precSum
	precProduct
)

func precedence(op string) int {
	switch op {
	case "或":
		return precOr
	case "与":
		return precAnd
	case "==", "!=", "<", "<=", ">", ">=", "在", "不在", "是", "不是":
		return precCompare
	case "+", "-":
		return precSum
	case "*", "/", "//", "%":
		return precProduct
	}
	return precNone
}

// expr parses a whole expression.
func (p *parser) expr() Expr {
	x := p.disjunction()
	if !p.at("如果") {
		return x
	}
	p.nest()
	cond := &Conditional{ExprPos: ExprPos{p.take()}, Then: x}
	cond.Cond = p.expr()
	if !p.accept("否则") {
		panic(p.unexpected("条件表达式少了「否则」"))
	}
	cond.Else = p.expr()
	p.unnest()
	return cond
}

// disjunction parses an expression that leaves a 如果 after it to the caller.
func (p *parser) disjunction() Expr { return p.binary(precOr) }

// binary parses operands joined by operators that bind at least as tightly as lowest.
func (p *parser) binary(lowest int) Expr {
	x := p.power()
	for {
		op := p.peek()
		prec := precedence(op.Value)
		if prec < lowest {
			return x
		}
		at := ExprPos{posOf(op)}
		switch prec {
		case precOr, precAnd:
			run := &Logical{at, operatorFor[LogicalOp](op.Value), []Expr{x}}
			for p.accept(op.Value) {
				run.Operands = append(run.Operands, p.binary(prec+1))
			}
			x = run
		case precCompare:
			chain := &Compare{ExprPos: at, Operands: append(make([]Expr, 0, 2), x)}
			for precedence(p.peek().Value) == precCompare {
				chain.Ops = append(chain.Ops, operatorFor[CompareOp](p.next().Value))
				chain.Operands = append(chain.Operands, p.binary(prec+1))
			}
			x = chain
		default:
			p.next()
			x = &Binary{at, operatorFor[BinaryOp](op.Value), x, p.binary(prec + 1)}
		}
	}
}

func (p *parser) power() Expr {
	x := p.unary()
	if !p.at("**") {
		return x
	}
	p.nest()
	x = &Binary{ExprPos{p.take()}, Pow, x, p.power()}
	p.unnest()
	return x
}

func (p *parser) unary() (x Expr) {
	p.nest()
	switch p.peek().Value {
	case "-":
		x = &Unary{ExprPos{p.take()}, Neg, p.unary()}
	case "非":
		x = &Unary{ExprPos{p.take()}, Not, p.binary(precCompare)}
	default:
		x = p.postfix(p.atom())
	}
	p.unnest()
	return x
}

// postfix parses the calls, attributes and subscripts that follow x.
func (p *parser) postfix(x Expr) Expr {
	for {
		switch p.peek().Value {
		case "(":
			x = p.call(x)
		case ".":
			at := p.take()
			if typ := p.peek().Type; typ != tokName && typ != tokKeyword {
				panic(p.missingName("属性名"))
			}
			x = &Attr{ExprPos{at}, x, p.next().Value}
		case "[":
			x = p.subscript(x)
		default:
			return x
		}
	}
}

func (p *parser) call(fn Expr) Expr {
	call := &Call{ExprPos: ExprPos{p.take()}, Func: fn}
	p.commaList(call.At, ")", func() {
		if name := p.peek(); name.Type == tokName && p.look(1).Value == "=" {
			at := p.take()
			p.take()
			call.Named = append(call.Named, NamedArg{at, name.Value, p.expr()})
		} else {
			call.Args = append(call.Args, p.expr())
		}
	})
	return call
}

func (p *parser) subscript(x Expr) Expr {
	at := p.take()
	var low Expr
	if !p.at(":") {
		low = p.expr()
	}
	if !p.accept(":") {
		p.close(at, "]")
		return &Index{ExprPos{at}, x, low}
	}
	slice := &Slice{ExprPos: ExprPos{at}, X: x, Low: low}
	if !p.at(":") && !p.at("]") {
		slice.High = p.expr()
	}
	if p.accept(":") && !p.at("]") {
		slice.Step = p.expr()
	}
	p.close(at, "]")
	return slice
}
