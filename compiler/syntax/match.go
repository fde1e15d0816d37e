package syntax

import (
	"errors"
	"io"
	"reflect"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"jishi/bytecode/source"
)

// symbols names the token types for the grammar. It is the lexer.Definition
// that participle asks for.
type symbols map[string]lexer.TokenType

func newSymbols() symbols {
	s := symbols{"行尾": tokNewline}
	for role := range strings.FieldsSeq("名字 变量名 循环变量名 函数名 类名 基类名 模块名 来源 别名 枚举名 成员名 异常变量的名字") {
		s[role] = tokName
	}
	return s
}

func (s symbols) Symbols() map[string]lexer.TokenType { return s }

// Lex is never called: a rule is handed tokens that are already scanned.
func (symbols) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }

// A grammar runs rules for one parser. It builds each when it is first needed,
// which keeps a short script from paying for the whole language.
type grammar struct {
	options []participle.Option
	rules   map[reflect.Type]any // each a *participle.Parser

	tokens  *lexer.PeekingLexer
	start   lexer.Checkpoint // the first place in tokens
	room    int              // how many tokens it can hold
	hasLine bool             // it holds the parser's current line
}

func newGrammar(p *parser) *grammar {
	return &grammar{
		options: []participle.Option{
			participle.Lexer(newSymbols()),
			participle.UseLookahead(0), // never backtrack: a token once taken is kept
			delegate(p, p.expr),
			delegate(p, func() disjunction { return p.disjunction() }),
			delegate(p, func() signature { return p.signature() }),
		},
		rules: map[reflect.Type]any{},
	}
}

// delegate has rules call parse for a T, from the token that they have reached.
func delegate[T any](p *parser, parse func() T) participle.Option {
	return participle.ParseTypeWith(func(tokens *lexer.PeekingLexer) (T, error) {
		p.index = tokens.Cursor()
		result := parse()
		seek(tokens, p.index)
		return result, nil
	})
}

// seek moves tokens forward until the one at index is next.
func seek(tokens *lexer.PeekingLexer, index int) {
	tokens.FastForward(lexer.RawCursor(index - 1))
}

// load puts line into g.tokens.
//
// A PeekingLexer is meant to be filled once, with a whole file. Writing each
// line over the last instead spares an allocation many times the file's size.
func (g *grammar) load(line []token) {
	if len(line) > g.room {
		queue := tokenQueue(line)
		g.tokens, _ = lexer.Upgrade(&queue) // a tokenQueue never fails
		g.start, g.room = g.tokens.MakeCheckpoint(), len(line)
	} else {
		copy(g.tokens.Range(0, lexer.RawCursor(len(line))), line)
		g.tokens.LoadCheckpoint(g.start)
	}
	g.hasLine = true
}

// A tokenQueue is a lexer.Lexer over tokens that end in an EOF.
type tokenQueue []token

func (q *tokenQueue) Next() (token, error) {
	t := (*q)[0]
	*q = (*q)[1:]
	return t, nil
}

// match parses the rule R at the next token.
func match[R any](p *parser) *R {
	if p.grammar == nil {
		p.grammar = newGrammar(p)
	}
	g, key := p.grammar, reflect.TypeFor[R]()
	rule, built := g.rules[key].(*participle.Parser[R])
	if !built {
		rule = participle.MustBuild[R](g.options...)
		g.rules[key] = rule
	}
	if !g.hasLine {
		g.load(p.line)
	}
	seek(g.tokens, p.index)
	result, err := rule.ParseFromLexer(g.tokens, participle.AllowTrailing(true))
	p.index = g.tokens.Cursor()
	if err != nil {
		panic(p.mismatch(err))
	}
	return result
}

// mismatch words the failure of a rule, which has stopped at the token at fault.
func (p *parser) mismatch(err error) *source.Error {
	unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err)
	if !ok { // the only other failure is a repetition that goes on too long
		return tooLong(posOf(&p.line[0]), "这条语句", participle.MaxIterations, "项")
	}
	// Participle tells what it wanted only in its message, which ends in the
	// rest of the rule: `(expected <类名> ("继承" <基类名>)?)`.
	const lead = "(expected "
	message := unexpected.Message()
	rest := strings.TrimLeft(message[strings.LastIndex(message, lead)+len(lead):], "(")
	wanted := rest[1 : 1+strings.IndexAny(rest[1:], `>"`)]
	switch {
	case wanted == "为":
		return p.unexpected("「用」后面要用「为」接一个名字")
	case rest[0] == '<':
		return p.missingName(wanted)
	}
	return p.missing(wanted)
}
