package tables

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// guard makes a spreadsheet show field as text where it would run it, by putting
// an apostrophe in front. So that [unguard] can undo exactly this, a formula that
// has apostrophes in front already gets one more.
func guard(field string) string {
	if isFormula(field) {
		return "'" + field
	}
	return field
}

// guardUnquoted is [guard] for a format that has no quoting. A spreadsheet still takes
// off the quotes around a cell, and would run what is inside.
func guardUnquoted(field string) string {
	if strings.HasPrefix(field, `"`) {
		return "'" + field
	}
	return guard(field)
}

func unguard(field string) string {
	if rest, marked := strings.CutPrefix(field, "'"); marked && isFormula(rest) {
		return rest
	}
	return field
}

// isFormula looks past apostrophes and blanks. A sign or @ starts much ordinary
// data (-5, +86 138-0000, @name), so there it takes more than the first character.
func isFormula(field string) bool {
	for field != "" && (field[0] <= ' ' || field[0] == '\'') {
		field = field[1:]
	}
	if len(field) < 2 {
		return false
	}
	switch field[0] {
	case '=':
		return strings.Trim(field, "=") != ""
	case '+', '-', '@':
		if !strings.ContainsAny(field[1:], "(!+*/^&") {
			return false
		}
		_, notNumber := strconv.ParseFloat(field, 64) // as -1e+16 is
		return notNumber != nil && computation().MatchString(field)
	}
	return false
}

var computation = sync.OnceValue(func() *regexp.Regexp {
	const (
		call       = `[A-Za-z][\w.]*\s*\(`
		link       = `\|.*!|![\w$]` // to another program or sheet
		arithmetic = `^[-+].*[\w)"]\s*[+*/^&]\s*[-\w("$]`
	)
	return regexp.MustCompile(`(?s)` + call + "|" + link + "|" + arithmetic)
})
