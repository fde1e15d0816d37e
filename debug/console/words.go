package console

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/debug"
)

// cutWord splits text at its first white space.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

// quotedLength returns the length of the quoted text with which text starts, or 0.
// A quote that is never closed, such as an apostrophe, is an ordinary character.
func quotedLength(text string) int {
	opener, size := utf8.DecodeRuneInString(text)
	closer := opener
	switch opener {
	case '"', '\'', '`':
	case '“':
		closer = '”'
	case '‘':
		closer = '’'
	case '「':
		closer = '」'
	case '『':
		closer = '』'
	default:
		return 0
	}
	escaped := false
	for i, r := range text[size:] {
		if r == closer && !escaped {
			return size + i + utf8.RuneLen(r)
		}
		escaped = r == '\\' && !escaped
	}
	return 0
}

// splitOutsideQuotes splits text at each of the separators that stands in no quotes.
func splitOutsideQuotes(text, separators string) (pieces []string) {
	start := 0
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if strings.ContainsRune(separators, r) {
			pieces, start = append(pieces, text[start:i]), i+size
		}
		i += max(size, quotedLength(text[i:]))
	}
	return append(pieces, text[start:])
}

// items splits a list at commas and white space outside quotes.
func items(text string) []string {
	spaced := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, text)
	return slices.DeleteFunc(splitOutsideQuotes(spaced, " ,，"), func(item string) bool { return item == "" })
}

// number reads an unsigned integer, whose digits may be full-width.
func number(text string) (int, bool) {
	n, err := strconv.ParseUint(width.Fold.String(text), 10, 31)
	return int(n), err == nil
}

// ParseLines reads a list of line numbers. bad is the first item that is none.
func ParseLines(text string) (lines []int, bad string) {
	for _, item := range items(text) {
		line, ok := number(item)
		if !ok {
			return nil, item
		}
		lines = append(lines, line)
	}
	return lines, ""
}

// parsePlace reads 行号, 文件:行号, 函数 or 类.方法. A bare number is a line of the selected frame's file.
func (c *console) parsePlace(text string) (spec debug.Spec, ok bool) {
	if spec.Line, ok = number(text); ok {
		spec.File = c.currentFile()
		return spec, true
	}
	if colon := strings.LastIndexAny(text, ":："); colon > 0 {
		_, size := utf8.DecodeRuneInString(text[colon:])
		spec.File = strings.Trim(text[:colon], `"'“”「」`)
		spec.Line, ok = number(text[colon+size:])
		return spec, ok
	}
	return debug.Spec{Kind: debug.OnFunction, Name: text}, !slices.ContainsFunc(strings.Split(text, "."), isNoName)
}

func isNoName(text string) bool {
	tree, _ := syntax.ParseExpr(source.NewFile("", text))
	_, isName := tree.(*syntax.Name)
	return !isName
}

// parsePlaces reads a list of places. bad is the first item that is none.
func (c *console) parsePlaces(text string) (specs []debug.Spec, bad string) {
	list := items(text)
	// Words and then one 文件:行号 are a path with spaces in it.
	if n := len(list); n > 1 && !strings.ContainsAny(text, ",，") && strings.ContainsAny(list[n-1], ":：") &&
		!slices.ContainsFunc(list[:n-1], isLine) {
		list = []string{text}
	}
	for _, item := range list {
		spec, ok := c.parsePlace(item)
		if !ok {
			return nil, item
		}
		specs = append(specs, spec)
	}
	return specs, ""
}

// isLine reports whether an item is 行号 or 文件:行号.
func isLine(item string) bool {
	_, ok := number(strings.TrimLeft(item[max(0, strings.LastIndexAny(item, ":：")):], ":："))
	return ok
}

// clauses are what may follow the place of a breakpoint.
type clauses struct{ condition, hits string }

// cutClauses takes 「如果 条件」 and 「次数 N」, in either order, off the end of text.
func cutClauses(text string) (head string, found clauses, err error) {
	head, condition, hasCondition := cutAtWord(text, false, "如果", "if")
	head, hits, hasHits := cutAtWord(head, false, "次数", "hits")
	// A variable may be called 次数 too, but then no whole expression comes before it.
	if before, after, ok := cutAtWord(condition, true, "次数", "hits"); ok && !hasHits && isExpression(before) {
		condition, hits, hasHits = before, after, true
	}
	switch {
	case hasCondition && condition == "":
		err = reply("「如果」后面要写条件，例如：断点 12 如果 合计 > 100")
	case hasHits && hits == "":
		err = reply("「次数」后面要写 N、>= N 或 % N，例如：断点 12 次数 3")
	}
	return head, clauses{condition, hits}, err
}

func (cl clauses) applyTo(spec debug.Spec) debug.Spec {
	spec.Condition, spec.Hits = cl.condition, cl.hits
	return spec
}

func isExpression(text string) bool {
	_, err := syntax.ParseExpr(source.NewFile("", text))
	return err == nil
}

// cutAtWord splits text around the first or last of the words that follows white
// space, stands in no quotes and is not the start of a longer name.
func cutAtWord(text string, last bool, words ...string) (before, after string, found bool) {
	before = text
	for i := 0; i < len(text) && (last || !found); {
		r, size := utf8.DecodeRuneInString(text[i:])
		i += max(size, quotedLength(text[i:]))
		if !unicode.IsSpace(r) {
			continue
		}
		for _, word := range words {
			rest, ok := strings.CutPrefix(text[i:], word)
			if next, _ := utf8.DecodeRuneInString(rest); ok && !unicode.IsLetter(next) && next != '_' {
				before, after, found = strings.TrimSpace(text[:i]), strings.TrimSpace(rest), true
			}
		}
	}
	return before, after, found
}
