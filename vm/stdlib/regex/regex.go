// Package regex is the module 正则: Python's regular expressions, translated for
// and matched by regexp2.
package regex

import (
	"slices"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares 正则.
func Module() module.Def {
	cache := patternCache{}
	var spare buffers
	declare := func(declaration, help string, run func(*search, []value.Value) (value.Value, error)) *value.Builtin {
		return value.Func(declaration, help, func(rt *value.Runtime, args []value.Value) (value.Value, error) {
			r := arg.NewReader(rt)
			source, subject := r.Text(args[0]), r.Text(args[len(args)-1])
			if r.Err != nil {
				return value.Value{}, r.Err
			}
			p, err := cache.get(source)
			if err != nil {
				return value.Value{}, err
			}
			s, err := newSearch(rt, p, subject, &spare)
			if err != nil {
				return value.Value{}, err
			}
			defer s.handOver(&spare)
			return run(s, args)
		})
	}
	return module.Def{Help: "正则表达式，写法同 Python", Funcs: []*value.Builtin{
		declare("匹配(模式, 文本)", "文本的开头是否符合模式", matchStart),
		declare("搜索(模式, 文本)", "第一处符合模式的文本，没有就是空文本", findFirst),
		declare("查找全部(模式, 文本)", "所有符合模式的文本；模式里有分组时取分组", findAll),
		declare("替换(模式, 替换为, 文本)", `替换所有符合模式的地方；\1 或 \g<名字> 代表分组`, replace),
		declare("拆分(模式, 文本)", "在符合模式的地方拆开", split),
		declare("分组(模式, 文本)", "第一处匹配里各个分组的文本", firstGroups),
	}}
}

func matchStart(s *search, _ []value.Value) (value.Value, error) {
	m, err := s.first(atStart)
	return value.Bool(m != nil), err
}

func findFirst(s *search, _ []value.Value) (value.Value, error) {
	m, err := s.first(anywhere)
	if m == nil {
		return s.empty, err
	}
	return s.text(m[0], value.None), err
}

func firstGroups(s *search, _ []value.Value) (value.Value, error) {
	m, err := s.first(anywhere)
	if m == nil {
		return value.ListOf(), err
	}
	groups := new(listBuilder)
	return groups.result(groups.addTexts(s, m[1:], value.None))
}

func findAll(s *search, _ []value.Value) (value.Value, error) {
	var found listBuilder
	return found.result(s.each(func(m match) error {
		if len(m) <= 2 {
			return found.addTexts(s, m[len(m)-1:], s.empty)
		}
		start := len(found.items)
		err := found.addTexts(s, m[1:], s.empty)
		found.items = append(found.items[:start], value.ListOf(found.items[start:]...))
		return err
	}))
}

func split(s *search, _ []value.Value) (value.Value, error) {
	var pieces listBuilder
	var done int32
	err := s.each(func(m match) error {
		m[0], done = span{done, m[0].start}, m[0].end
		return pieces.addTexts(s, m, value.None)
	})
	if err == nil {
		err = pieces.addTexts(s, []span{s.from(done)}, value.None)
	}
	return pieces.result(err)
}

func replace(s *search, args []value.Value) (value.Value, error) {
	if args[1].IsCallable() {
		return value.Value{}, value.TypeErrorf("「替换」的替换为要是文本，不能是函数").WithHint(`用 \1、\2 可以引用各个分组`)
	}
	source, err := arg.Text(s.rt, args[1])
	if err != nil {
		return value.Value{}, err
	}
	template, err := parseTemplate(source, s.pattern)
	if err != nil {
		return value.Value{}, err
	}
	var meter limit.Meter
	var done int32
	out := make([]byte, 0, len(s.subject))
	err = s.each(func(m match) error {
		out, done = s.appendText(out, span{done, m[0].start}), m[0].end
		for _, part := range template {
			if out = append(out, part.literal...); part.group != noGroup {
				out = s.appendText(out, m[part.group])
			}
			if err := meter.Text(s.rt, len(out)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return value.Value{}, err
	}
	out = s.appendText(out, s.from(done))
	return s.rt.StrOf(out), meter.Text(s.rt, len(out))
}

// A listBuilder gathers parts of the subject.
type listBuilder struct {
	items []value.Value
	meter limit.Meter
}

// addTexts adds the text of each span, or absent for a group that took no part.
func (b *listBuilder) addTexts(s *search, spans []span, absent value.Value) error {
	for _, part := range spans {
		if err := b.meter.Add(s.rt, 2*value.ItemSize+int(part.end-part.start)); err != nil {
			return err
		}
		if len(b.items) == cap(b.items) {
			// Go's own growth of a quarter copies a long list too often.
			b.items = slices.Grow(b.items, len(b.items)+4)
		}
		b.items = append(b.items, s.text(part, absent))
	}
	return nil
}

func (b *listBuilder) result(err error) (value.Value, error) { return value.NewList(b.items), err }
