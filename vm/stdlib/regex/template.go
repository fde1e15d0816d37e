package regex

import (
	"strconv"
	"strings"

	"jishi/vm/value"
)

// A part of a replacement is literal text, then perhaps the text of a group.
type part struct {
	literal string
	group   int
}

const noGroup = -1

// parseTemplate reads what 替换 puts in place of each match of p.
func parseTemplate(template string, p *pattern) (parts []part, err error) {
	for {
		literal, rest, found := strings.Cut(template, `\`)
		next := part{literal, noGroup}
		switch {
		case !found:
			return append(parts, next), nil
		case rest == "":
			return nil, value.ValueErrorf("替换模板不该以反斜杠结尾")
		}
		if reference, after, ok := cutReference(rest); ok {
			if next.group, ok = p.group(reference); !ok {
				return nil, value.ValueErrorf("替换模板引用了不存在的分组 `\\%s`", rest[:len(rest)-len(after)])
			}
			template = after
		} else if r, after, ok := cutOctal(rest); ok {
			next.literal, template = literal+string(r), after
		} else if i := strings.IndexByte(controlNames+`b\`, rest[0]); i >= 0 {
			next.literal, template = literal+(controls + "\b\\")[i:i+1], rest[1:]
		} else if isASCIILetter(rune(rest[0])) {
			return nil, value.ValueErrorf("替换模板里有不认识的转义 `\\%c`", rest[0]).WithHint(`分组写成 \1 或 \g<名字>，反斜杠本身写成两个反斜杠`)
		} else {
			next.literal, template = literal+`\`, rest
		}
		parts = append(parts, next)
	}
}

// cutReference takes the number or name of a group off what follows a backslash.
func cutReference(s string) (reference, rest string, ok bool) {
	if inside, named := strings.CutPrefix(s, "g<"); named {
		return strings.Cut(inside, ">")
	}
	return cutGroupNumber(s)
}

// group returns the number of the group with that number or name.
func (p *pattern) group(reference string) (int, bool) {
	if n, err := strconv.ParseUint(reference, 10, 30); err == nil {
		return int(n), int(n) <= p.groups
	}
	n, ok := p.names[reference]
	return n, ok
}
