package repl

import (
	"slices"
	"strings"
	"unicode"

	"jishi/vm/stdlib"
)

const indent = "    "

// complete is the session's [lineedit.Completer]. It runs none of the user's code.
func (s *session) complete(before string) (head string, words []string) {
	if strings.TrimSpace(before) == "" {
		return before, []string{indent}
	}
	lead := strings.TrimRightFunc(before, func(r rune) bool {
		return r == '.' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
	})
	path := strings.Split(before[len(lead):], ".")
	owners, partial := path[:len(path)-1], path[len(path)-1]
	switch {
	case strings.TrimSpace(lead) == "导入":
		for _, module := range stdlib.Modules() {
			words = append(words, module.Name)
		}
	case len(owners) > 0:
		words = s.attributes(owners)
	default:
		words = s.globals()
	}
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, partial) })
	slices.Sort(words)
	return strings.TrimSuffix(before, partial), slices.Compact(words)
}

func (s *session) globals() []string {
	names := s.program.Runtime.BuiltinNames()
	for name := range s.names {
		if s.program.Globals.Get(name).IsSet() {
			names = append(names, name)
		}
	}
	return names
}

// attributes returns what can follow the dotted name whose parts are path.
func (s *session) attributes(path []string) []string {
	rt, owner := s.program.Runtime, s.program.Globals.Get(path[0])
	if !owner.IsSet() {
		return nil
	}
	for _, name := range path[1:] {
		var err error
		if owner, err = rt.GetAttr(owner, name); err != nil {
			return nil
		}
	}
	return slices.Clone(rt.AttrNames(owner))
}
