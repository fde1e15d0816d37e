package options

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/value"
)

type parser struct {
	name, help string
	options    []option
}

type option struct {
	name, help string
	initial    value.Value
	isSwitch   bool
}

func (p *parser) index(name string) int {
	return slices.IndexFunc(p.options, func(o option) bool { return o.name == name })
}

// declare adds o, or puts it in the place of the option with its name.
func (p *parser) declare(o option) {
	if i := p.index(o.name); i >= 0 {
		p.options[i] = o
	} else {
		p.options = append(p.options, o)
	}
}

func (p *parser) usage(rt *value.Runtime) (value.Value, error) {
	lines := []string{"用法：" + p.name + " [命令] [选项]"}
	if p.help != "" {
		lines = append(lines, "  "+p.help)
	}
	if len(p.options) > 0 {
		lines = append(lines, "选项：")
	}
	read := arg.NewReader(rt)
	for _, o := range p.options {
		if o.isSwitch {
			lines = append(lines, fmt.Sprintf("  --%-10s %s", o.name, o.help))
		} else {
			lines = append(lines, fmt.Sprintf("  --%s <值>     %s（默认 %s）", o.name, o.help, read.Text(o.initial)))
		}
	}
	return value.Str(strings.Join(lines, "\n")), read.Err
}

func (p *parser) parse(rt *value.Runtime, given value.Value) (value.Value, error) {
	words, err := wordsOf(rt, given)
	if err != nil {
		return value.Value{}, err
	}
	result := value.NewDict(len(p.options) + 2)
	for _, o := range p.options {
		result.Put(value.Str(o.name), o.initial)
	}
	var command string
	var positional []value.Value
	for len(words) > 0 {
		word, err := arg.Text(rt, words[0])
		switch {
		case err != nil:
		case word == "--":
			positional, words = append(positional, words[1:]...), nil
		case strings.HasPrefix(word, "--"):
			words, err = p.takeOption(word[2:], words[1:], result)
		case command == "" && len(positional) == 0:
			command, words = word, words[1:]
		default:
			positional, words = append(positional, words[0]), words[1:]
		}
		if err != nil {
			return value.Value{}, err
		}
	}
	result.Put(value.Str("命令"), value.Str(command))
	result.Put(value.Str("位置"), value.NewList(positional))
	return result.Value(), nil
}

// takeOption stores the option spelled by word, and returns the words it leaves.
func (p *parser) takeOption(word string, rest []value.Value, result *value.Table) ([]value.Value, error) {
	name, attached, hasValue := strings.Cut(word, "=")
	var v value.Value
	switch i := p.index(name); {
	case i < 0:
		return nil, errorf("不认识选项「--%s」。已声明的有：%s\n（敲错了？跑 `--帮助` 看用法）", name, p.declared())
	case p.options[i].isSwitch && hasValue:
		return nil, errorf("「--%s」是个开关，不该给值", name)
	case p.options[i].isSwitch:
		v = value.True
	case hasValue:
		v = value.Str(attached)
	case len(rest) == 0:
		return nil, errorf("「--%s」后面要跟一个值", name)
	default:
		v, rest = rest[0], rest[1:]
	}
	result.Put(value.Str(name), v)
	return rest, nil
}

func (p *parser) declared() string {
	names := make([]string, len(p.options))
	for i, o := range p.options {
		names[i] = "--" + o.name
	}
	return cmp.Or(strings.Join(names, "、"), "（没有）")
}
