package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"jishi/bytecode/source"
)

// endOfText is the character that a scanner sees past the last one.
const endOfText rune = -1

// A cursor is a place in the text being scanned.
type cursor struct {
	offset    int
	line, col int
}

// pos returns the position of the n characters at c.
func (c cursor) pos(n int) source.Pos {
	return source.Pos{Line: int32(c.line), Col: int32(c.col), Len: int32(n)}
}

// A scanner cuts a text into tokens, a logical line at a time. At a fault it
// panics with a *source.Error, and must not be used again.
type scanner struct {
	text string
	cursor
	ch   rune // the character at the cursor
	next int  // the offset of the one after it

	tokens   []token      // of the line being scanned
	lastEnd  cursor       // just past the last token
	indents  []int        // widths of the open blocks
	brackets []source.Pos // those still open
	holes    int          // interpolation braces still open

	fragment  bool // the text is one logical line, whatever its layout
	wantsMore bool // the text ended inside a comment or a text that may span lines
	failed    bool
}

func newScanner(text string) *scanner {
	s := &scanner{text: text, cursor: cursor{line: 1}}
	s.advance()
	s.lastEnd = s.cursor
	return s
}

// advance moves the cursor on by one character.
func (s *scanner) advance() {
	if s.ch == '\n' {
		s.line, s.col = s.line+1, 0
	}
	s.col++
	s.offset = s.next
	if s.offset == len(s.text) {
		s.ch = endOfText
		return
	}
	r, size := utf8.DecodeRuneInString(s.text[s.offset:])
	s.ch, s.next = r, s.offset+size
}

// skip moves the cursor on by n bytes.
func (s *scanner) skip(n int) {
	for end := s.offset + n; s.offset < end; {
		s.advance()
	}
}

// rest returns the text from the cursor on.
func (s *scanner) rest() string { return s.text[s.offset:] }

// peek returns the character after the one at the cursor.
func (s *scanner) peek() rune {
	r, _ := utf8.DecodeRuneInString(s.text[s.next:])
	return r
}

func (s *scanner) atLineEnd() bool { return s.ch == '\n' || s.ch == endOfText }

func (s *scanner) fail(code source.Code, at source.Pos, message, hint string) {
	s.failWith(&source.Error{Code: code, Pos: at, Message: message, Hint: hint})
}

func (s *scanner) failWith(err *source.Error) {
	s.failed = true
	panic(err)
}

// emit adds the token that runs from start to the cursor.
func (s *scanner) emit(typ lexer.TokenType, value string, start cursor) {
	if len(s.tokens) == cap(s.tokens) {
		if len(s.tokens) >= maxLineTokens {
			s.failWith(tooLong(posOf(&s.tokens[0]), "这条语句", maxLineTokens, "个词和符号"))
		}
		// Doubling copies a huge line far less often than append would.
		s.tokens = slices.Grow(s.tokens, min(max(len(s.tokens), 16), maxLineTokens-len(s.tokens)))
	}
	s.tokens = append(s.tokens, token{Type: typ, Value: value, Pos: lexer.Position{Line: start.line, Column: start.col}})
	s.lastEnd = s.cursor
}

// scanLine returns the tokens of the next logical line: its indent or dedents,
// its words, a newline and an EOF. The newline is missing if the text ends with
// a bracket open, and after the last line come only dedents and the EOF.
// The next call overwrites the result.
func (s *scanner) scanLine() []token {
	s.tokens = s.tokens[:0]
	indent, start := s.skipToCode()
	if s.ch == endOfText && !s.fragment {
		last := s.lastLineStart()
		s.dedentTo(0, last)
		s.emit(tokEOF, "", last)
		return s.tokens
	}
	if !s.fragment {
		s.indentTo(s.measure(indent, start), start)
	}
	for s.ch != endOfText {
		if s.ch != '\n' {
			s.scanToken()
			continue
		}
		s.advance()
		if len(s.brackets) == 0 && !s.fragment {
			break
		}
		s.skipToCode()
	}
	end := s.lastEnd
	if len(s.brackets) == 0 {
		s.emit(tokNewline, "", end)
	}
	s.emit(tokEOF, "", end)
	return s.tokens
}

// lastLineStart returns the start of the last line, once the text is used up.
func (s *scanner) lastLineStart() cursor {
	if strings.HasSuffix(s.text, "\n") {
		return cursor{line: s.line - 1, col: 1}
	}
	return cursor{line: s.line, col: 1}
}

// skipToCode moves from the start of a line past blank lines and comments. It
// returns the white space that leads the line it stops on, and where that
// starts. Code that follows a #- -# comment is indented as the comment was.
func (s *scanner) skipToCode() (indent string, start cursor) {
	for {
		start = s.cursor
		s.skipWhite()
		indent = s.text[start.offset:s.offset]
		for s.ch == '#' {
			s.skipLeadingComment()
			s.skipWhite()
		}
		if s.ch != '\n' {
			return indent, start
		}
		s.advance()
	}
}

func (s *scanner) skipWhite() {
	for s.ch != '\n' && unicode.IsSpace(s.ch) {
		s.advance()
	}
}

// skipLeadingComment skips a comment with no code before it on its line. Only
// there can #- open one that spans lines.
func (s *scanner) skipLeadingComment() {
	if s.peek() != '-' {
		s.skipComment()
		return
	}
	end := strings.Index(s.rest(), "-#")
	if end < 0 {
		s.wantsMore = true
		s.fail(source.LexicalError, s.pos(len("#-")), "「#-」开始的注释没有结束，是不是漏了「-#」？",
			"如果这只是一条分隔线或单行注释，在「#」后面加一个空格")
	}
	s.skip(end + len("-#"))
}

// skipComment skips to the end of the line, or past the -# of a #- on it.
func (s *scanner) skipComment() {
	s.advance()
	inline := s.ch == '-'
	for !s.atLineEnd() {
		s.advance()
		if inline && strings.HasPrefix(s.rest(), "-#") {
			s.skip(len("-#"))
			return
		}
	}
}

// measure returns the width of the indent that begins at start.
func (s *scanner) measure(indent string, start cursor) (width int) {
	const tabWidth = 4
	var firstSpace source.Pos
	var tabs bool
	at := start
	for _, r := range indent {
		switch r {
		case '\t':
			tabs = true
			width += tabWidth - width%tabWidth
		case ' ', noBreakSpace:
			if !firstSpace.IsValid() {
				firstSpace = at.pos(1)
			}
			width++
		case wideSpace:
			s.fail(source.WideSpaceIndent, at.pos(1), "行首缩进里不能用全角空格（U+3000），请改用半角空格",
				"把输入法切到半角，再重新敲这一行的缩进")
		default:
			s.badCharacter(r, at)
		}
		at.col++
	}
	if tabs && firstSpace.IsValid() {
		s.fail(source.MixedIndent, firstSpace, "同一行缩进里混用了 Tab 和空格，请统一", "通常每一层缩进用 4 个空格")
	}
	return width
}

func (s *scanner) indentWidth() int {
	if len(s.indents) == 0 {
		return 0
	}
	return s.indents[len(s.indents)-1]
}

func (s *scanner) indentTo(width int, at cursor) {
	if width > s.indentWidth() {
		s.indents = append(s.indents, width)
		s.emit(tokIndent, "", at)
		return
	}
	s.dedentTo(width, at)
}

func (s *scanner) dedentTo(width int, at cursor) {
	for width < s.indentWidth() {
		inner := s.indentWidth()
		s.indents = s.indents[:len(s.indents)-1]
		if outer := s.indentWidth(); width > outer {
			s.fail(source.BadIndent, at.pos(1), "这个缩进层级对不上前面的代码",
				fmt.Sprintf("这一行缩进了 %d 格，而前面的代码块缩进的是 %d 格和 %d 格", width, outer, inner))
		}
		s.emit(tokDedent, "", at)
	}
}

// scanToken takes one token, space or comment.
func (s *scanner) scanToken() {
	switch r := s.ch; {
	case isSpace(r):
		s.advance()
	case isLetter(r):
		s.scanWord()
	case isDigit(narrow(r)) || r == '.' && isDigit(narrow(s.peek())):
		s.scanNumber()
	case r == '#':
		s.skipComment()
	case r == '`':
		s.scanInterp()
	case closingQuote(r) != 0:
		s.scanText()
	default:
		s.scanOperator()
	}
}

func (s *scanner) scanWord() {
	start := s.cursor
	for isLetter(s.ch) || isDigit(s.ch) {
		s.advance()
	}
	if isDigit(narrow(s.ch)) {
		s.badCharacter(s.ch, s.cursor)
	}
	if word := s.text[start.offset:s.offset]; isKeyword(word) {
		s.emit(tokKeyword, word, start)
	} else {
		s.emit(tokName, word, start)
	}
}

func (s *scanner) scanNumber() {
	start, typ := s.cursor, tokInt
	wide := s.ch >= utf8.RuneSelf
	s.skipDigits()
	if s.ch == '.' || wide && s.ch == '．' {
		typ = tokFloat
		s.advance()
		s.skipDigits()
	}
	if s.ch == 'e' || s.ch == 'E' {
		exponent := s.text[s.next:]
		if sign := s.peek(); sign == '+' || sign == '-' {
			exponent = exponent[1:]
		}
		if first, _ := utf8.DecodeRuneInString(exponent); isDigit(narrow(first)) {
			typ = tokFloat
			s.skip(len(s.rest()) - len(exponent))
			s.skipDigits()
		}
	}
	if s.col-start.col > maxDigits {
		s.failWith(tooLong(start.pos(1), "这个数", maxDigits, "位"))
	}
	s.emit(typ, s.narrowed(start), start)
}

func (s *scanner) skipDigits() {
	for isDigit(narrow(s.ch)) {
		s.advance()
	}
}

// narrowed returns the text from start to the cursor, on one line, in ASCII.
func (s *scanner) narrowed(start cursor) string {
	text := s.text[start.offset:s.offset]
	if len(text) == s.col-start.col {
		return text
	}
	return strings.Map(narrow, text)
}

// scanOperator takes the longest operator, whatever the widths of its characters.
func (s *scanner) scanOperator() {
	start, first := s.cursor, s.ch
	s.advance()
	op := s.narrowed(start)
	for next := narrow(s.ch); strings.ContainsRune("=*/>", next) && operatorType(op+string(next)) != 0; next = narrow(s.ch) {
		s.advance()
		op = s.narrowed(start)
	}
	typ := operatorType(op)
	if typ == 0 {
		if !strings.ContainsRune(strayPunctuation, first) {
			s.badCharacter(first, start)
		}
		typ = tokPunct
	}
	switch op {
	case "(", "[", "{":
		if len(s.brackets) == maxNesting {
			s.failWith(tooDeep(start.pos(1)))
		}
		s.brackets = append(s.brackets, start.pos(1))
	case ")", "]", "}":
		s.brackets = s.brackets[:max(len(s.brackets)-1, 0)]
	}
	s.emit(typ, op, start)
}

func (s *scanner) badCharacter(r rune, at cursor) {
	shown := r
	if unicode.IsControl(r) {
		shown = unicode.ReplacementChar
	}
	s.fail(source.BadCharacter, at.pos(1), fmt.Sprintf("无法识别的字符「%c」（U+%04X）", shown, r), characterHint(r))
}
