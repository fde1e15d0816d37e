package text

import (
	"strconv"
	"strings"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/value"
)

// A piece of a template is literal text, then perhaps a field.
type piece struct {
	literal  string
	argument int // noField if there is none
	spec     string
}

const noField = -1

func format(rt *value.Runtime, args []value.Value) (value.Value, error) {
	template, err := arg.Text(rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	pieces, needed, err := parseTemplate(make([]piece, 0, 8), template)
	if err != nil {
		return value.Value{}, err
	}
	if args = args[1:]; needed != len(args) {
		return value.Value{}, value.ValueErrorf("「格式化」的模板里有 %d 个占位符，但给了 %d 个参数", needed, len(args))
	}
	var meter limit.Meter
	out := make([]byte, 0, shortText)
	for _, p := range pieces {
		out = append(out, p.literal...)
		if p.argument == noField {
			continue
		}
		field, err := rt.Format(args[p.argument], p.spec)
		if err != nil {
			return value.Value{}, err
		}
		out = append(out, field...)
		if err := meter.Text(rt, len(out)); err != nil {
			return value.Value{}, err
		}
	}
	return value.StrOf(out), nil
}

// parseTemplate appends the pieces of template, and counts the arguments they need.
func parseTemplate(pieces []piece, template string) (_ []piece, needed int, err error) {
	var automatic, numbered int
	for {
		at := indexBrace(template)
		if at < 0 {
			break
		}
		literal, brace, rest := template[:at], template[at:at+1], template[at+1:]
		if strings.HasPrefix(rest, brace) {
			pieces, template = append(pieces, piece{template[:at+1], noField, ""}), rest[1:]
			continue
		}
		end := indexBrace(rest)
		if brace == "}" || end < 0 || rest[end] == '{' {
			return nil, 0, value.ValueErrorf("「格式化」的模板里花括号没有配对").WithHint("要写花括号本身，请写成 {{ 或 }}")
		}
		name, spec, _ := strings.Cut(rest[:end], ":")
		argument := automatic
		if name == "" {
			automatic++
		} else if argument, err = fieldNumber(name); err != nil {
			return nil, 0, err
		} else {
			numbered = max(numbered, argument+1)
		}
		pieces, template = append(pieces, piece{literal, argument, spec}), rest[end+1:]
	}
	if automatic > 0 && numbered > 0 {
		return nil, 0, value.ValueErrorf("「格式化」的模板里不能混用 {} 和 {0} 两种占位符")
	}
	return append(pieces, piece{template, noField, ""}), automatic + numbered, nil
}

// indexBrace is quicker than [strings.IndexAny] on the short runs between fields.
func indexBrace(s string) int {
	for i := range len(s) {
		if s[i] == '{' || s[i] == '}' {
			return i
		}
	}
	return -1
}

func fieldNumber(name string) (int, error) {
	n, err := strconv.ParseUint(name, 10, 30)
	if err != nil {
		return 0, value.Errorf(source.KeyError, "字典里没有键「%s」", name).
			WithHint("「格式化」的占位符只能写成 {} 或 {0}；要按名字填，请用 `{名字}` 这样的插值文本")
	}
	return int(n), nil
}
