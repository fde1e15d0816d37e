package syntax

import (
	"github.com/alecthomas/participle/v2/lexer"

	"jishi/bytecode/source"
)

// A parser builds the tree of one text. At a fault it panics with a
// *source.Error, which the entry points catch.
type parser struct {
	scanner *scanner
	grammar *grammar // nil until a rule is needed

	line   []token             // the logical line being parsed
	tokens *lexer.PeekingLexer // the place in it
	room   int                 // how many tokens p.tokens can hold
	start  lexer.Checkpoint    // the place of a line's first token
	ended  int32               // the line on which the previous logical line ended
	depth  int                 // of nesting
	python pythonCalls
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

// load makes line the one being parsed.
//
// A PeekingLexer is meant to be filled once, with a whole file. Writing each
// line over the last instead spares an allocation many times the file's size.
func (p *parser) load(line []token) {
	p.line = line
	if len(line) <= p.room {
		copy(p.tokens.Range(0, lexer.RawCursor(len(line))), line)
		p.tokens.LoadCheckpoint(p.start)
		return
	}
	queue := tokenQueue(line)
	p.tokens, _ = lexer.Upgrade(&queue) // a tokenQueue never fails
	p.room, p.start = len(line), p.tokens.MakeCheckpoint()
}

// A tokenQueue is a lexer.Lexer over tokens that end in an EOF.
type tokenQueue []token

func (q *tokenQueue) Next() (token, error) {
	t := (*q)[0]
	*q = (*q)[1:]
	return t, nil
}

// peek returns the next token. It is valid until the line ends.
func (p *parser) peek() *token { return p.tokens.Peek() }

// look returns the token n places after the next, or before it if n is
// negative. Outside the line it returns the line's EOF.
func (p *parser) look(n int) *token {
	if i := p.tokens.Cursor() + n; 0 <= i && i < len(p.line) {
		return &p.line[i]
	}
	return &p.line[len(p.line)-1]
}

// take moves past the next token and returns its position.
func (p *parser) take() source.Pos { return posOf(p.tokens.Next()) }

// at reports whether the next token is the given keyword or punctuation.
func (p *parser) at(value string) bool { return p.peek().Value == value }

// accept moves past the next token if it is the given keyword or punctuation.
func (p *parser) accept(value string) bool {
	if !p.at(value) {
		return false
	}
	p.tokens.Next()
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
	return nameOf(p.tokens.Next())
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
		p.python.bind(name.Name)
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
	t := p.peek()
	if t.Type != tokNewline {
		return false
	}
	p.ended = int32(t.Pos.Line)
	p.load(p.scanner.scanLine())
	return true
}

// nest goes one level deeper; unnest comes back.
func (p *parser) nest() {
	if p.depth++; p.depth > maxNesting {
		panic(tooDeep(posOf(p.peek())))
	}
}

func (p *parser) unnest() { p.depth-- }
