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

// The grammar has a rule for each kind of line. The rule for a header stops
// short of its colon, which belongs to the block. A name is written as the role
// it plays, such as 类名, and that is what an error asks for if it is missing.
type (
	letRule struct {
		Name  token  `parser:"'令' @变量名"`
		Op    string `parser:"@赋值符号"`
		Value Expr   `parser:"@@"`
	}

	unpackRule struct {
		Targets []token `parser:"'令'? @( 变量名 ( ',' '*'? 变量名 )+ ) '='"`
		First   Expr    `parser:"@@"`
		Comma   token   `parser:"( @','"`
		Rest    []Expr  `parser:"  @@ ( ',' @@ )* )?"`
	}

	returnRule struct {
		Values []Expr `parser:"'返回' ( (?! 行尾) @@ ( ',' @@ )* )?"`
	}

	throwRule struct {
		Value Expr `parser:"'抛出' ( (?! 行尾) @@ )?"`
	}

	globalRule struct {
		Names []token `parser:"'全局' @( 变量名 ( ',' 变量名 )* )"`
	}

	importRule struct {
		Module token `parser:"'导入' @模块名"`
		Origin token `parser:"( '从' @来源 )?"`
		Alias  token `parser:"( '为' @别名 )?"`
	}

	ifRule struct {
		Cond Expr `parser:"( '如果' | '否则如果' | '否则' '如果' ) @@"`
	}

	forRule struct {
		Targets []token `parser:"'遍历' @( 循环变量名 ( ',' '*'? 循环变量名 )* )"`
		Iter    Expr    `parser:"'在' @@"`
	}

	repeatRule struct {
		Count Expr `parser:"'循环' @@ '次'?"`
	}

	whileRule struct {
		Cond Expr `parser:"'当' @@"`
	}

	funcRule struct {
		Name   token     `parser:"'函数' @函数名"`
		Params paramList `parser:"@@"`
		Result string    `parser:"( '->' @( ( 返回类型 | '空' | '函数' ) ( '.' 返回类型 )* ) )?"`
	}

	paramRule struct {
		Stars   string `parser:"@( '*' | '**' )?"`
		Name    token  `parser:"@参数名"`
		Type    string `parser:"( ':' @( ( 类型名 | '空' | '函数' ) ( '.' 类型名 )* ) )?"`
		Default Expr   `parser:"( '=' @@ )?"`
	}

	classRule struct {
		Name token `parser:"'类' @类名"`
		Base token `parser:"( '继承' @基类名 )?"`
	}

	catchRule struct {
		Type Expr  `parser:"'捕获' ( (?= 名字) @@ )?"`
		Name token `parser:"( '为' @异常变量的名字 )?"`
	}

	withRule struct {
		Value Expr  `parser:"'用' @@"`
		Name  token `parser:"'为' @名字"`
	}

	matchRule struct {
		Subject Expr `parser:"'匹配' @@"`
	}

	caseRule struct {
		Wildcard bool          `parser:"'情形' ( (?= ( '其他' | '_' ) ( ':' | '如果' ) ) @名字"`
		Values   []disjunction `parser:"       | (?! '如果') @@ ( ',' @@ )* )?"`
		Guard    Expr          `parser:"( '如果' @@ )?"`
	}

	enumRule struct {
		Name token `parser:"'枚举' @枚举名"`
	}

	memberRule struct {
		Name  token `parser:"@成员名"`
		Value Expr  `parser:"( '=' @@ )?"`
	}
)

// Besides Expr, these are the parts that a rule leaves to the expression parser.
type (
	// A disjunction is an expression that stops before a 如果.
	disjunction interface{ Expr }

	// A paramList is a *FuncLit that has only its parameters so far.
	paramList interface{ Expr }
)

// symbols names the token types for the grammar. It is the lexer.Definition
// that participle asks for.
type symbols map[string]lexer.TokenType

func newSymbols() symbols {
	s := symbols{"赋值符号": tokAssign, "行尾": tokNewline}
	for role := range strings.FieldsSeq("名字 变量名 循环变量名 函数名 参数名 类型名 返回类型 类名 基类名 模块名 来源 别名 枚举名 成员名 异常变量的名字") {
		s[role] = tokName
	}
	return s
}

func (s symbols) Symbols() map[string]lexer.TokenType { return s }

// Lex is never called: a rule is handed tokens that are already scanned.
func (symbols) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }

// A grammar holds the rules that one parser has needed so far, each as a
// *participle.Parser. Building them on demand keeps a short script from paying
// for the whole language.
type grammar struct {
	options []participle.Option
	rules   map[reflect.Type]any
}

func newGrammar(p *parser) *grammar {
	return &grammar{
		options: []participle.Option{
			participle.Lexer(newSymbols()),
			participle.UseLookahead(0), // never backtrack: a token once taken is kept
			delegate(p, func() Expr { return p.expr() }),
			delegate(p, func() disjunction { return p.disjunction() }),
			delegate(p, func() paramList { return p.params() }),
		},
		rules: map[reflect.Type]any{},
	}
}

// delegate has rules call parse for a T, on the tokens that they have reached.
func delegate[T any](p *parser, parse func() T) participle.Option {
	return participle.ParseTypeWith(func(tokens *lexer.PeekingLexer) (T, error) {
		outer := p.tokens
		p.tokens = tokens
		result := parse()
		p.tokens = outer
		return result, nil
	})
}

// match parses the rule R at the next token.
func match[R any](p *parser) *R {
	if p.grammar == nil {
		p.grammar = newGrammar(p)
	}
	key := reflect.TypeFor[R]()
	rule, built := p.grammar.rules[key].(*participle.Parser[R])
	if !built {
		rule = participle.MustBuild[R](p.grammar.options...)
		p.grammar.rules[key] = rule
	}
	result, err := rule.ParseFromLexer(p.tokens, participle.AllowTrailing(true))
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
	case wanted == "赋值符号":
		return p.wanted("一个赋值符号（=、+= 等）")
	case wanted == "为":
		return p.unexpected("「用」后面要用「为」接一个名字")
	case rest[0] == '<':
		return p.missingName(wanted)
	}
	return p.missing(wanted)
}
