package engine

import (
	"fmt"
	"unicode/utf8"

	"jishi/bytecode/source"
)

// Clip cuts text after limit characters, and says so.
func Clip(text string, limit int) string {
	count := 0
	for at := range text {
		if count++; count > limit {
			return fmt.Sprintf("%s…（共 %d 个字）", text[:at], utf8.RuneCountInString(text))
		}
	}
	return text
}

// Abridge returns a copy of e, which may be nil, for a reader who cannot take any
// amount. In it and its causes, texts are cut after that many characters, and only that
// many of the innermost calls are kept.
func Abridge(e *source.Error, characters, calls int) *source.Error {
	const maxName = 300
	var first *source.Error
	seen := map[*source.Error]bool{} // the causes may form a ring
	for link := &first; e != nil && !seen[e]; e, link = e.Cause, &(*link).Cause {
		short := *e
		short.Message, short.Hint = Clip(e.Message, characters), Clip(e.Hint, characters)
		short.Trace, short.Cause = nil, nil
		for _, call := range e.Trace[max(0, len(e.Trace)-calls):] {
			call.Func = Clip(call.Func, maxName)
			short.Trace = append(short.Trace, call)
		}
		seen[e], *link = true, &short
	}
	return first
}
