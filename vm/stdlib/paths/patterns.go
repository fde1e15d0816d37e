package paths

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"jishi/vm/value"
)

// compilePattern translates a pattern for file names. filepath.Match will not do:
// it has escapes, negates a set with ^ and refuses an unclosed one.
func compilePattern(pattern string) (*regexp.Regexp, error) {
	var re strings.Builder
	// No set ends after the last ], so an unclosed [ does not search that far.
	tail := utf8.RuneCountInString(pattern[strings.LastIndexByte(pattern, ']')+1:])
	for rest := []rune(pattern); len(rest) > 0; rest = rest[1:] {
		switch end := setEnd(rest[:max(len(rest)-tail, 1)]); {
		case rest[0] == '*':
			re.WriteString(".*")
		case rest[0] == '?':
			re.WriteString(".")
		case end > 0:
			re.WriteString(translateSet(rest[1:end]))
			rest = rest[end:]
		default:
			re.WriteString(regexp.QuoteMeta(string(rest[0])))
		}
	}
	compiled, err := regexp.Compile(`(?s)^` + re.String() + `$`)
	if err != nil {
		return nil, value.ValueErrorf("「按模式找」的模式太长了")
	}
	return compiled, nil
}

// setEnd returns where the set that starts pattern closes, or 0 if it is no set.
func setEnd(pattern []rune) int {
	second := 2 // a set's first member may be a ]
	if len(pattern) > 1 && pattern[1] == '!' {
		second++
	}
	if pattern[0] == '[' && second < len(pattern) {
		if i := slices.Index(pattern[second:], ']'); i >= 0 {
			return second + i
		}
	}
	return 0
}

func translateSet(members []rune) string {
	// No name holds a NUL, which keeps a set of backward ranges from being empty.
	class := []byte(`[\x00`)
	if members[0] == '!' {
		class, members = []byte(`[^\x00`), members[1:]
	}
	for ; len(members) > 0; members = members[1:] {
		low, high := members[0], members[0]
		if len(members) > 2 && members[1] == '-' {
			high, members = members[2], members[2:]
		}
		if low <= high {
			class = fmt.Appendf(class, `\x{%x}-\x{%x}`, low, high)
		}
	}
	return string(class) + "]"
}
