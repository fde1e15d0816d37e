package syntax

import "jishi/bytecode/source"

// A parser builds the tree of one text. At a fault it panics with a
// *source.Error, which the entry points catch.
type parser struct {
	scanner *scanner
	grammar *grammar // nil until a rule is needed

	line  []token // the logical line being parsed
	index int     // of the next token in it
	depth int     // of nesting

	foreignCalls foreignCalls
}

// catch runs f and returns the fault with which it panics, if any.
func catch(f func()) (err *source.Error) {
	defer func() {
		if r := recover(); r != nil {
			fault, ok := r.(*source.Error)
			if !ok {
				panic(r) // our own bug
			}
			err = fault
		}
	}()
	f()
	return nil
}

// load makes line, which ends in an EOF, the one being parsed.
func (p *parser) load(line []token) {
	p.line, p.index = line, 0
	if p.grammar != nil {
		p.grammar.hasLine = false
	}
}

// peek returns the next token. It is valid until the line ends.
func (p *parser) peek() *token { return &p.line[p.index] }

// next returns the next token, which is not the EOF, and moves past it.
func (p *parser) next() *token {
	p.index++
	return &p.line[p.index-1]
}

// look returns the token n places after the next, or before it if n is
// negative. Outside the line it returns the line's EOF.
func (p *parser) look(n int) *token {
	if i := p.index + n; 0 <= i && i < len(p.line) {
		return &p.line[i]
	}
	return &p.line[len(p.line)-1]
}

// here returns the position of the next token.
func (p *parser) here() source.Pos { return posOf(p.peek()) }

// take moves past the next token and returns its position.
func (p *parser) take() source.Pos { return posOf(p.next()) }

// at reports whether the next token is the given keyword or punctuation.
func (p *parser) at(value string) bool { return p.peek().Value == value }

// accept moves past the next token if it is the given keyword or punctuation.
func (p *parser) accept(value string) bool {
	if !p.at(value) {
		return false
	}
	p.next()
	return true
}

// expect takes the given keyword or punctuation.
func (p *parser) expect(value string) source.Pos {
	if !p.at(value) {
		panic(p.missing(value))
	}
	return p.take()
}

// name takes a name that plays the given role.
func (p *parser) name(role string) *Name {
	if p.peek().Type != tokName {
		panic(p.missingName(role))
	}
	return nameOf(p.next())
}

// nameOf returns the node for t, or nil if t is a name that a rule left out.
func nameOf(t *token) *Name {
	if t.Value == "" {
		return nil
	}
	return &Name{ExprPos{posOf(t)}, t.Value}
}

// bind notes that the program binds name, which may be nil, and returns it.
func (p *parser) bind(name *Name) *Name {
	if name != nil {
		p.foreignCalls.bind(name.Name)
	}
	return name
}

// close takes the partner of the bracket at opener.
func (p *parser) close(opener source.Pos, closer string) {
	if !p.accept(closer) {
		panic(p.unclosed(opener, closer))
	}
}

// commaList calls item for each element of a list that may end in a comma, and
// then takes the closing bracket.
func (p *parser) commaList(opener source.Pos, closer string, item func()) {
	for !p.at(closer) {
		item()
		if !p.accept(",") {
			break
		}
	}
	p.close(opener, closer)
}

// acceptNewline moves on to the next line if this one is used up.
func (p *parser) acceptNewline() bool {
	if p.peek().Type != tokNewline {
		return false
	}
	p.load(p.scanner.scanLine())
	return true
}

// nest goes one level deeper; unnest comes back.
func (p *parser) nest() {
	if p.depth++; p.depth > maxNesting {
		panic(tooDeep(p.here()))
	}
}

func (p *parser) unnest() { p.depth-- }
