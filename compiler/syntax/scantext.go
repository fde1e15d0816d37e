package syntax

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"jishi/bytecode/source"
)

// scanText takes a quoted text.
func (s *scanner) scanText() {
	start := s.cursor
	opener := openingQuotes(s.rest())
	closer := string(closingQuote(s.ch))
	triple := len(opener) > len(closer)
	if triple {
		closer = strings.Repeat(closer, 3)
	}
	s.skip(len(opener))
	for !strings.HasPrefix(s.rest(), closer) && !(triple && strings.HasPrefix(s.rest(), opener)) {
		switch {
		case s.ch == '\\':
			s.skipEscape()
		case !s.atLineEnd() || triple && s.ch == '\n':
			s.advance()
		default:
			at, hint := s.pos(1), "在文本的末尾补上「"+closer+"」"
			switch {
			case triple:
				at, s.wantsMore = start.pos(3), true
			case strings.ContainsAny(s.text[start.offset+len(opener):s.offset], `"'“”‘’`):
				hint += "；两头的引号要配对，中英文引号不能混用"
			default:
				hint += "；要写多行文本，两头各用三个引号"
			}
			s.fail(source.UnclosedText, at, "字符串没有正常结束，是不是漏了结束引号？", hint)
		}
	}
	s.skip(len(closer))
	s.emit(tokText, s.text[start.offset:s.offset], start)
}

// openingQuotes returns the one or three quotes that text starts with.
func openingQuotes(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	quote := text[:size]
	if strings.HasPrefix(text[size:], quote) && strings.HasPrefix(text[2*size:], quote) {
		return text[:3*size]
	}
	return quote
}

// skipEscape moves past a backslash and the character that it disarms.
func (s *scanner) skipEscape() {
	at := s.pos(1)
	s.advance()
	if s.atLineEnd() {
		s.fail(source.UnclosedText, at, "字符串末尾的转义符没有内容", `要写反斜杠本身，请写「\\」`)
	}
	s.advance()
}

// unquote returns the text that the value of a tokText stands for.
func unquote(quoted string) string {
	n := len(openingQuotes(quoted))
	return unescape(quoted[n : len(quoted)-n])
}

// unescape applies the escapes in text. An unknown one keeps its backslash.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	const written, meant = `ntr0\'"`, "\n\t\r\x00\\'\""
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\\' && i+1 < len(text) {
			if which := strings.IndexByte(written, text[i+1]); which >= 0 {
				c = meant[which]
				i++
			}
		}
		b.WriteByte(c)
	}
	return b.String()
}

// scanInterp takes interpolated text. Between its two backticks it emits
// literals and, for each pair of braces, the braces and the tokens within.
func (s *scanner) scanInterp() {
	opener := s.cursor
	s.advance()
	s.emit(tokBacktick, "`", opener)
	s.scanParts(opener, '`')
	closer := s.cursor
	s.advance()
	s.emit(tokBacktick, "`", closer)
}

// scanTemplate returns the tokens of the whole text as if it stood between backticks.
func (s *scanner) scanTemplate() []token {
	opener := s.cursor
	s.emit(tokBacktick, "`", opener)
	s.scanParts(opener, endOfText)
	s.emit(tokBacktick, "`", s.cursor)
	s.emit(tokEOF, "", s.cursor)
	return s.tokens
}

// scanParts takes literals and holes up to the character end.
func (s *scanner) scanParts(opener cursor, end rune) {
	start := s.cursor
	flush := func() {
		if s.offset > start.offset {
			s.emit(tokLiteral, unescape(s.text[start.offset:s.offset]), start)
		}
	}
	for s.ch != end {
		switch {
		case s.ch == '\\':
			s.skipEscape()
		case (s.ch == '{' || s.ch == '}') && s.peek() == s.ch:
			s.advance()
			flush()
			s.advance()
			start = s.cursor
		case s.ch == '{':
			flush()
			s.scanHole(opener)
			start = s.cursor
		case s.atLineEnd() && end != endOfText:
			s.fail(source.UnclosedText, s.pos(1), "插值字符串没有正常结束，是不是漏了反引号？",
				`插值字符串要写在一行里，换行用「\n」表示`)
		default:
			s.advance()
		}
	}
	flush()
}

// scanHole takes {expression} or {expression:format} in the text that starts at opener.
func (s *scanner) scanHole(opener cursor) {
	start, outer := s.cursor, s.brackets
	if s.holes++; s.holes > maxNesting {
		s.failWith(tooDeep(start.pos(1)))
	}
	s.advance()
	s.emit(tokPunct, "{", start)

	// Without its closing brace a hole swallows the closing backtick, and the
	// fault met next is only a symptom. The outermost hole names the cause.
	s.brackets = nil
	var err *source.Error
	if s.holes == 1 {
		err = catch(func() { s.scanHoleContents(start.line) })
	} else {
		s.scanHoleContents(start.line)
	}
	if err != nil && (err.Code == source.Unexpected || closesOnLine(s.text[start.offset:])) {
		s.failWith(err)
	}
	if err != nil || s.ch != '}' || s.line != start.line {
		s.wantsMore = false
		s.fail(source.UnclosedText, opener.pos(1), "插值表达式没有闭合，是不是漏了「}」？", "要写花括号本身，请写「{{」或「}}」")
	}

	closer := s.cursor
	s.advance()
	s.emit(tokPunct, "}", closer)
	s.brackets = outer
	s.holes--
}

// scanHoleContents stops at the closing brace, or else where the line ends.
func (s *scanner) scanHoleContents(line int) {
	var braces int    // open within the hole
	var functions int // anonymous ones, outside brackets, that still need their colon
	for !s.atLineEnd() && s.line == line && (s.ch != '}' || braces > 0) {
		outside := len(s.brackets) == 0
		if outside && functions == 0 && narrow(s.ch) == ':' {
			s.scanFormat()
			return
		}
		count := len(s.tokens)
		if start := s.cursor; s.ch == '#' { // a comment would hide the closing brace
			s.advance()
			s.emit(tokPunct, "#", start)
		} else {
			s.scanToken()
		}
		if len(s.tokens) == count {
			continue
		}
		switch value := s.tokens[count].Value; {
		case value == "{":
			braces++
		case value == "}":
			braces--
		case value == "函数" && outside && s.tokens[count-1].Value != ".":
			functions++
		case value == ":" && outside:
			functions--
		}
	}
}

func (s *scanner) scanFormat() {
	start := s.cursor
	s.advance()
	from := s.offset
	for !s.atLineEnd() && s.ch != '}' {
		if s.ch == '{' {
			s.fail(source.Unexpected, s.pos(1), "格式里不能再用「{」", "宽度或精度要用变量时，先拼好模板，再调用「文本.格式化」")
		}
		s.advance()
	}
	// Spaces before the brace are padding, unless they are all there is: a lone space is a sign.
	format := s.text[from:s.offset]
	s.emit(tokFormat, ":"+cmp.Or(strings.TrimRightFunc(format, isSpace), format), start)
}

// closesOnLine reports whether the brace that text starts with has a partner on
// its line, going by braces alone.
func closesOnLine(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	depth := 0
	for _, r := range line {
		switch r {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return true
			}
		}
	}
	return false
}
