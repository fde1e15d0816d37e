package debug

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Fragment is the start of an expression, up to the cursor.
type Fragment struct {
	Frame     int
	Text      string
	Functions bool // it is the start of a function's name for a breakpoint instead
}

// Completions are the ways to finish the name with which a Fragment ends.
type Completions struct {
	Typed string   // the end of the text, with which each word starts
	Words []string // sorted
}

// Complete suggests names, and after a dot fields and methods. It runs no code of the program.
func (s *Session) Complete(ctx context.Context, f Fragment) (Completions, error) {
	return askInFrame(ctx, s, f.Frame, func(depth int) (Completions, error) {
		head := strings.TrimRightFunc(f.Text, isNamePart)
		typed := f.Text[len(head):]
		var names []string
		if receiver, dotted := strings.CutSuffix(head, "."); f.Functions {
			typed, names = f.Text, s.sources.functionNames()
		} else if !dotted {
			names = s.rt.BuiltinNames()
			for _, v := range slices.Concat(s.target.Variables(depth), s.target.Globals(depth)) {
				names = append(names, v.Name)
			}
		} else if e, err := s.parseExpression(lastOperand(receiver)); err == nil && e.passive {
			if v, err := s.evaluate(e, depth); err == nil {
				names = s.rt.AttrNames(v)
			}
		}
		words := filter(names, func(name string) bool { return strings.HasPrefix(name, typed) })
		slices.Sort(words)
		return Completions{typed, slices.Compact(words)}, nil
	})
}

func isNamePart(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// lastOperand returns the name, with its fields and indexes, that ends text.
func lastOperand(text string) string {
	start, open := len(text), 0
	for start > 0 {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		switch {
		case r == ']':
			open++
		case r == '[' && open > 0:
			open--
		case open == 0 && r != '.' && !isNamePart(r):
			return text[start:]
		}
		start -= size
	}
	return text
}
