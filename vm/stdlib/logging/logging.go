// Package logging is the module 日志.
package logging

import (
	"slices"
	"strings"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

type level int

const (
	debugLevel level = iota
	infoLevel
	warningLevel
	errorLevel
)

// levelNames returns the names by level. The last is above every message.
func levelNames() []string { return []string{"调试", "信息", "警告", "错误", "静默"} }

func (l level) String() string { return levelNames()[l] }

// A logger is one import of the module. Its address is the key to its settings.
type logger struct{ initial settings }

type settings struct {
	level  level
	prefix string
}

// Save implements [value.Saver].
func (s *settings) Save(snapshot *value.Snapshot) { value.Keep(snapshot, s) }

func (l *logger) settings(rt *value.Runtime) *settings {
	return value.State(rt, l, func() *settings { return new(l.initial) })
}

// Module declares 日志.
func Module() module.Def {
	l := &logger{settings{level: infoLevel}}
	return module.Def{Help: "分级别的日志", Fresh: true, Funcs: []*value.Builtin{
		value.Func("级别们()", "所有级别，从低到高", levels),
		value.Func("取级别()", "当前的级别，起初是「信息」", l.level),
		value.Func("设级别(级别)", "只写这个级别和更高级别的日志", arg.OnText(l.setLevel)),
		value.Func("设前缀(前缀)", "每行开头的文字；空文本表示不要", arg.OnText(l.setPrefix)),
		value.Func("调试(*内容)", "往标准输出写一行；默认级别下不显示", l.writer(debugLevel)),
		value.Func("信息(*内容)", "往标准输出写一行", l.writer(infoLevel)),
		value.Func("警告(*内容)", "往标准错误写一行", l.writer(warningLevel)),
		value.Func("错误(*内容)", "往标准错误写一行；不抛出异常", l.writer(errorLevel)),
	}}
}

func levels(*value.Runtime, []value.Value) (value.Value, error) {
	return outside.ListReply(levelNames(), nil)
}

func (l *logger) level(rt *value.Runtime, _ []value.Value) (value.Value, error) {
	return value.Str(l.settings(rt).level.String()), nil
}

func (l *logger) setLevel(rt *value.Runtime, name string, _ []value.Value) (value.Value, error) {
	i := slices.Index(levelNames(), name)
	if i < 0 {
		return value.Value{}, value.ValueErrorf("不认识级别「%s」", name).WithHint("可用的级别：" + strings.Join(levelNames(), "、"))
	}
	l.settings(rt).level = level(i)
	return value.None, nil
}

func (l *logger) setPrefix(rt *value.Runtime, prefix string, _ []value.Value) (value.Value, error) {
	l.settings(rt).prefix = prefix
	return value.None, nil
}

func (l *logger) writer(at level) value.BuiltinFunc {
	tag := "[" + at.String() + "]"
	return func(rt *value.Runtime, args []value.Value) (_ value.Value, err error) {
		s := l.settings(rt)
		if at < s.level {
			return value.None, nil
		}
		line := make([]byte, 0, 128)
		if s.prefix != "" {
			line = append(append(line, s.prefix...), ' ')
		}
		line = append(line, tag...)
		for _, v := range args {
			if line, err = rt.AppendText(append(line, ' '), v); err != nil {
				return value.Value{}, err
			}
		}
		write := rt.World.Print
		if at >= warningLevel {
			write = rt.World.PrintError
		}
		return value.None, outside.Error(write(append(line, '\n')))
	}
}
