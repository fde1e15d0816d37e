package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"jishi/bytecode/source"
)

// A token is known by its Value if it is a keyword or punctuation, and
// otherwise by its Type. Punctuation and digits are always in ASCII.
type token = lexer.Token

const (
	tokName lexer.TokenType = iota + 1
	tokKeyword
	tokPunct
	tokAssign // = and its compounds, such as +=
	tokInt
	tokFloat
	tokText     // Value keeps its quotes, so that "(" is never taken for a bracket
	tokBacktick // opens and closes interpolated text
	tokLiteral  // a run of plain text within it, with escapes applied
	tokFormat   // from the colon of {值:格式} up to the brace
	tokNewline  // lies just past the last token of its line
	tokIndent
	tokDedent
	tokEOF = lexer.EOF
)

func posOf(t *token) source.Pos {
	return source.Pos{
		Line: int32(t.Pos.Line),
		Col:  int32(t.Pos.Column),
		Len:  int32(utf8.RuneCountInString(t.Value)),
	}
}

func isKeyword(word string) bool {
	switch word {
	case "令", "全局", "如果", "否则如果", "否则", "遍历", "在", "循环", "次", "当", "中断", "继续",
		"函数", "返回", "导入", "从", "为", "类", "继承", "新建", "尝试", "捕获", "最终", "抛出",
		"用", "匹配", "情形", "枚举", "真", "假", "空", "与", "或", "非", "是", "不是", "不在":
		return true
	}
	return false
}

// leadingKeyword returns the longest keyword that name starts with, or "".
func leadingKeyword(name string) string {
	const hanBytes = 3
	for n := min(len(name), len("否则如果")) / hanBytes * hanBytes; n > 0; n -= hanBytes {
		if isKeyword(name[:n]) {
			return name[:n]
		}
	}
	return ""
}

// operatorType returns the type of the operator or punctuation mark op, or 0 if
// the language has no such thing.
func operatorType(op string) lexer.TokenType {
	switch op {
	case "=", "+=", "-=", "*=", "/=", "//=", "%=", "**=":
		return tokAssign
	case "+", "-", "*", "/", "//", "%", "**", "==", "!=", "<", "<=", ">", ">=",
		"(", ")", "[", "]", "{", "}", ",", ".", ":", "->", "^":
		return tokPunct
	}
	return 0
}

// narrow returns the ASCII form of a full-width digit or punctuation mark, and
// any other character unchanged.
func narrow(r rune) rune {
	switch r {
	case '、':
		return ','
	case '【':
		return '['
	case '】':
		return ']'
	case '《':
		return '<'
	case '》':
		return '>'
	case '￥':
		return '$'
	}
	if ascii := r - '！' + '!'; '!' <= ascii && ascii <= '~' {
		return ascii
	}
	return r
}

// strayPunctuation is what a Chinese keyboard easily gives but no rule accepts.
// Each is still a token, so that the error can say what was wanted instead.
const strayPunctuation = "；！？＆｜～＠＃＿￥＂＇"

// closingQuote returns the quote that ends a text opened by r, or 0 if r is not a quote.
func closingQuote(r rune) rune {
	switch r {
	case '"', '\'', '”', '’', '」', '』':
		return r
	case '“', '‘', '「', '『':
		return r + 1
	}
	return 0
}

const (
	noBreakSpace = '\u00a0'
	wideSpace    = '\u3000'
)

func isSpace(r rune) bool { return r == ' ' || r == '\t' || r == noBreakSpace || r == wideSpace }
func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isLetter(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || r == '_' || isHan(r)
}

func isHan(r rune) bool {
	return 0x4E00 <= r && r <= 0x9FFF || 0x3400 <= r && r <= 0x4DBF || 0xF900 <= r && r <= 0xFAFF
}

func allHan(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return !isHan(r) })
}
