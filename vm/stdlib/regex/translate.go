package regex

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxPatternSize  = 1 << 20 // bytes
	maxGroupNesting = 1000
)

// A translator rewrites a pattern from Python's syntax into regexp2's, which is that
// of .NET. Every literal is quoted, so none of .NET's own constructs gets through.
type translator struct {
	pattern
	rest  string
	out   strings.Builder
	flags flags
	outer []flags // of what surrounds each open group
}

// flags are those that translation itself applies. regexp2 sees to i, m and s.
type flags struct{ ascii, verbose bool }

func translate(source string) (*pattern, error) {
	if len(source) > maxPatternSize {
		return nil, patternError(fmt.Sprintf("太长了，最多 %d MiB", maxPatternSize>>20))
	}
	t := translator{pattern: pattern{names: map[string]int{}, greedy: true}, rest: source}
	for t.rest != "" {
		if err := t.element(); err != nil {
			return nil, err
		}
	}
	if len(t.outer) > 0 {
		return nil, patternError("括号没有配对")
	}
	t.source = t.out.String()
	return &t.pattern, nil
}

func (t *translator) next() rune {
	r, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	return r
}

func (t *translator) take(prefix string) (taken bool) {
	t.rest, taken = strings.CutPrefix(t.rest, prefix)
	return taken
}

// until takes all up to and including end, and returns what stood before it.
func (t *translator) until(end string) (before string, found bool) {
	before, t.rest, found = strings.Cut(t.rest, end)
	return before, found
}

func (t *translator) write(s string) { t.out.WriteString(s) }

func (t *translator) element() error {
	switch r := t.next(); {
	case r == '\\':
		return t.escape()
	case r == '[':
		return t.class()
	case r == '(':
		return t.open()
	case r == ')':
		return t.close()
	case r == '{':
		t.braces()
	case strings.ContainsRune(".^$*+?|", r):
		written := t.out.String()
		lazy := r == '?' && strings.ContainsAny(written[max(len(written)-1, 0):], "*+?}")
		t.greedy = t.greedy && r != '|' && !lazy
		t.out.WriteRune(r)
	case t.flags.verbose && r == '#':
		t.until("\n")
	case !t.flags.verbose || !strings.ContainsRune(" \t\n\r\v\f", r):
		t.write(quote(r))
	}
	return nil
}

// braces translates a count of repeats, or a { that starts none.
func (t *translator) braces() {
	low := leading(t.rest, decimalDigits, len(t.rest))
	rest, high := t.rest[len(low):], ""
	if strings.HasPrefix(rest, ",") {
		high = "," + leading(rest[1:], decimalDigits, len(rest))
	}
	if rest, closed := strings.CutPrefix(rest[len(high):], "}"); closed && low+high != "" {
		t.rest = rest
		t.write("{" + cmp.Or(low, "0") + high + "}")
	} else {
		t.write(quote('{'))
	}
}

func (t *translator) class() error {
	if t.write("["); t.take("^") {
		t.write("^")
	}
	for first := true; first || !t.take("]"); first = false {
		low, members, err := t.member()
		if err != nil {
			return err
		}
		if strings.HasPrefix(t.rest, "-]") || !t.take("-") {
			t.write(cmp.Or(members, quote(low)))
			continue
		}
		high, moreMembers, err := t.member()
		if err != nil {
			return err
		}
		if members != "" || moreMembers != "" || low > high {
			return patternError("字符类里的范围不对；要表示 `-` 本身，请把它放在最后")
		}
		t.write(quote(low) + "-" + quote(high))
	}
	t.write("]")
	return nil
}

// member reads one character between brackets, or else the members of a class such as \d.
func (t *translator) member() (r rune, members string, err error) {
	switch {
	case t.rest == "" || t.rest == `\`:
		return 0, "", patternError("字符类没有收尾的 `]`")
	case !t.take(`\`):
		return t.next(), "", nil
	case t.take("b"):
		return '\b', "", nil
	}
	if members = classMembers(t.rest[0], t.flags.ascii); members != "" {
		t.rest = t.rest[1:]
		return 0, members, nil
	}
	r, err = t.escapedRune()
	return r, "", err
}

// open translates what follows an opening parenthesis.
func (t *translator) open() error {
	switch {
	case t.take("?#"):
		if _, closed := t.until(")"); !closed {
			return patternError("括号没有配对")
		}
		return nil
	case t.take("?P="):
		return t.enclosedReference(`\k<%d>`)
	case len(t.outer) == maxGroupNesting:
		return patternError(fmt.Sprintf("括号嵌套超过了 %d 层", maxGroupNesting))
	}
	t.outer = append(t.outer, t.flags)
	for _, opening := range [...]string{"?:", "?=", "?!", "?<=", "?<!", "?>"} {
		if t.take(opening) {
			t.write("(" + opening)
			return nil
		}
	}
	switch {
	case t.take("?("):
		return t.enclosedReference(`(?(%d)`)
	case t.take("?P<"):
		if err := t.name(); err != nil {
			return err
		}
	case t.take("?"):
		return t.setFlags()
	}
	t.groups++
	t.write("(")
	return nil
}

func (t *translator) close() error {
	if len(t.outer) == 0 {
		return patternError("括号没有配对")
	}
	t.flags, t.outer = t.outer[len(t.outer)-1], t.outer[:len(t.outer)-1]
	t.write(")")
	return nil
}

// name gives a name to the group that is being opened.
func (t *translator) name() error {
	name, closed := t.until(">")
	first, _ := utf8.DecodeRuneInString(name)
	odd := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if !closed || name == "" || unicode.IsDigit(first) || strings.ContainsFunc(name, odd) {
		return patternError("分组的名字不对，要写成 `(?P<名字>…)`")
	}
	if _, taken := t.names[name]; taken {
		return patternError("有两个分组都叫「" + name + "」")
	}
	t.names[name] = t.groups + 1
	return nil
}

func (t *translator) enclosedReference(format string) error {
	reference, closed := t.until(")")
	if !closed {
		return patternError("括号没有配对")
	}
	return t.reference(format, reference)
}

// reference writes format with the number of an earlier group.
func (t *translator) reference(format, reference string) error {
	n, ok := t.group(reference)
	if !ok || n == 0 {
		return patternError("引用了不存在的分组「" + reference + "」")
	}
	fmt.Fprintf(&t.out, format, n)
	return nil
}

// setFlags translates (?flags), for all that follows, and the start of (?flags:…).
func (t *translator) setFlags() error {
	passed, on := "", true
	for count := 0; ; count++ {
		switch r := t.next(); {
		case r == 'i' || r == 'm' || r == 's' || r == '-' && on:
			passed, on = passed+string(r), on && r != '-'
		case r == 'x':
			t.flags.verbose = on
		case r == 'a' || r == 'u':
			t.flags.ascii = r == 'a'
		case r == ':':
			t.write("(?" + strings.TrimSuffix(passed, "-") + ":")
			return nil
		case r == ')' && count > 0:
			t.outer = t.outer[:len(t.outer)-1]
			if passed = strings.TrimSuffix(passed, "-"); passed != "" {
				t.write("(?" + passed + ")")
			}
			return nil
		default:
			return patternError("不认识 `(?` 后面的写法；命名分组要写成 `(?P<名字>…)`")
		}
	}
}
