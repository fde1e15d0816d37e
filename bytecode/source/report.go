package source

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

const (
	minGutter = 3 // cells for a line number
	tabWidth  = 4

	// Of a line longer than maxLineShown code points, a report shows only
	// lineContext of them on each side of the column.
	maxLineShown = 500
	lineContext  = 40
)

// Report renders e for the user: the head line, the place with its source line
// underlined, the call chain, the hint and the causes. It does not end in a
// line break.
func (e *Error) Report() string { return e.render(true) }

// Brief is Report without source lines. It is how a program prints an error.
func (e *Error) Brief() string { return e.render(false) }

func (e *Error) render(withSource bool) string {
	chain, note := e.chain()
	gutter := minGutter
	for _, link := range chain {
		gutter = max(gutter, len(strconv.Itoa(int(link.Pos.Line))))
	}
	var lines []string
	for _, link := range chain {
		if link != e {
			lines = append(lines, "起因：")
		}
		lines = append(lines, link.Error())
		lines = append(lines, link.placeLines(gutter, withSource)...)
		if link == e {
			lines = append(lines, e.traceLines()...)
		}
		if link.Hint != "" {
			lines = append(lines, "  提示："+strings.ReplaceAll(link.Hint, "\n", "\n        "))
		}
	}
	if note != "" {
		lines = append(lines, "起因：（"+note+"）")
	}
	return strings.Join(lines, "\n")
}

// placeLines draws the box that shows where e happened.
func (e *Error) placeLines(gutter int, withSource bool) []string {
	if !e.Pos.IsValid() {
		return nil
	}
	margin := strings.Repeat(" ", gutter+1)
	col := max(int(e.Pos.Col), 1)
	lines := []string{
		fmt.Sprintf("%s┌─ %s:%d:%d", margin, fileName(e.File), e.Pos.Line, col),
		margin + "│",
	}
	if withSource && e.File != nil {
		if line := e.File.Line(int(e.Pos.Line)); line != "" {
			text, marker := underline([]rune(line), col-1, int(e.Pos.Len))
			lines = append(lines,
				fmt.Sprintf("%*d │ %s", gutter, e.Pos.Line, text),
				margin+"│ "+marker)
		}
	}
	return append(lines, margin+"│")
}

// underline returns line as it is to be shown, and a marker that lies exactly
// under the n code points from index start.
func underline(line []rune, start, n int) (text, marker string) {
	start = min(start, len(line))
	var shown cells
	var tail string
	if len(line) > maxLineShown {
		if end := start + lineContext; end < len(line) {
			line, tail = line[:end], "..."
		}
		if skip := start - lineContext; skip > 0 {
			line, start = line[skip:], lineContext
			shown.write([]rune("..."))
		}
	}
	end := min(start+max(n, 1), len(line))
	from := shown.write(line[:start])
	to := shown.write(line[start:end])
	shown.write(line[end:])
	return shown.text.String() + tail,
		strings.Repeat(" ", from) + strings.Repeat("~", max(to-from-1, 0)) + "^"
}

// cells builds a line of text and counts the terminal cells that it fills.
type cells struct {
	text strings.Builder
	used int
}

// write appends runes and returns the number of cells filled so far.
func (c *cells) write(runes []rune) int {
	for _, r := range runes {
		switch {
		case r == '\t':
			n := tabWidth - c.used%tabWidth
			c.text.WriteString(strings.Repeat(" ", n))
			c.used += n
		case unicode.IsControl(r): // the terminal would obey it
			c.text.WriteRune(unicode.ReplacementChar)
			c.used++
		default:
			c.text.WriteRune(r)
			c.used += cellWidth(r)
		}
	}
	return c.used
}

func cellWidth(r rune) int {
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	switch width.LookupRune(r).Kind() {
	case width.EastAsianWide, width.EastAsianFullwidth:
		return 2
	}
	return 1
}
