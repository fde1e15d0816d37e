// Package options is the module 参数, which parses a script's command line.
package options

import (
	"slices"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// A registry is one import of the module. Its address is the key to its parsers,
// which is why it has a size.
type registry struct{ _ byte }

// parsers are those of one registry. A handle is an index plus one.
type parsers struct{ all []*parser }

// Save implements [value.Saver].
func (ps *parsers) Save(s *value.Snapshot) {
	value.KeepSlice(s, &ps.all)
	for _, p := range ps.all {
		value.KeepSlice(s, &p.options)
		for _, o := range p.options {
			s.Visit(o.initial)
		}
	}
}

func (r *registry) parsers(rt *value.Runtime) *parsers {
	return value.State(rt, r, func() *parsers { return new(parsers) })
}

// Module declares 参数.
func Module() module.Def {
	r := new(registry)
	return module.Def{Help: "解析脚本的命令行参数", Fresh: true, Funcs: []*value.Builtin{
		value.Func(`新建(名字, 说明="")`, "造一个解析器，给出它的句柄", arg.OnTexts(r.create)),
		value.Func(`选项(句柄, 名, 默认=空, 说明="")`, "声明「--名 值」", r.declareOption),
		value.Func(`标志(句柄, 名, 说明="")`, "声明开关「--名」", r.declareSwitch),
		value.Func("用法(句柄)", "用法说明的文本", r.usage),
		value.Func("解析(句柄, 参数们=空)", "解析成字典；也可以写 解析(参数列表, {选项: 默认值})", r.parse),
	}}
}

func errorf(format string, args ...any) *value.Exception {
	return value.Errorf(source.RuntimeError, format, args...)
}

func (r *registry) create(rt *value.Runtime, name, help string) (value.Value, error) {
	ps := r.parsers(rt)
	ps.all = append(ps.all, &parser{name: name, help: help})
	return value.Int(int64(len(ps.all))), nil
}

func (r *registry) lookUp(rt *value.Runtime, handle value.Value) (*parser, error) {
	if !value.IsInteger(handle) {
		return nil, errorf("这个值不是参数解析器（要用 参数.新建(...) 造一个）")
	}
	all, n := r.parsers(rt).all, arg.Clamp(handle)
	if n < 1 || n > len(all) {
		return nil, errorf("参数解析器已失效（是不是跨了脚本？解析器不能保存复用）")
	}
	return all[n-1], nil
}

func (r *registry) declareOption(rt *value.Runtime, args []value.Value) (value.Value, error) {
	return r.declare(rt, args[0], args[1], args[3], option{initial: args[2]})
}

func (r *registry) declareSwitch(rt *value.Runtime, args []value.Value) (value.Value, error) {
	return r.declare(rt, args[0], args[1], args[2], option{initial: value.False, isSwitch: true})
}

func (r *registry) declare(rt *value.Runtime, handle, name, help value.Value, o option) (value.Value, error) {
	p, err := r.lookUp(rt, handle)
	if err != nil {
		return value.Value{}, err
	}
	read := arg.NewReader(rt)
	if o.name, o.help = read.Text(name), read.Text(help); read.Err == nil {
		p.declare(o)
	}
	return handle, read.Err
}

func (r *registry) usage(rt *value.Runtime, args []value.Value) (value.Value, error) {
	p, err := r.lookUp(rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	return p.usage(rt)
}

func (r *registry) parse(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !value.IsInteger(args[0]) {
		return parseOnce(rt, args[0], args[1])
	}
	words := args[1]
	p, err := r.lookUp(rt, args[0])
	if err == nil && words.IsNone() {
		words, err = outside.ListReply(rt.World.Args())
	}
	if err != nil {
		return value.Value{}, err
	}
	return p.parse(rt, words)
}

// parseOnce parses words with the options that a dictionary of defaults declares.
func parseOnce(rt *value.Runtime, words, defaults value.Value) (value.Value, error) {
	switch {
	case defaults.IsNone():
		return value.Value{}, errorf("「参数.解析」的一次式需要两个参数（参数列表 + 「选项 → 默认值」字典），" +
			`例如 参数.解析(系统.参数(), {"数据": "默认.json"})；只有传句柄那种用法才能省略第二个参数`)
	case !defaults.Is(value.KindDict):
		return value.Value{}, errorf("「参数.解析」的第二个参数要是字典（选项名 → 默认值）")
	}
	var p parser
	read := arg.NewReader(rt)
	for name, initial := range defaults.Table().All() {
		o := option{name: read.Text(name), initial: initial, isSwitch: initial.IsBool()}
		if o.isSwitch {
			o.initial = value.False
		}
		p.declare(o)
	}
	if read.Err != nil {
		return value.Value{}, read.Err
	}
	return p.parse(rt, words)
}

// wordsOf returns a copy, since a word's own text form could change the list.
func wordsOf(rt *value.Runtime, words value.Value) ([]value.Value, error) {
	if words.Is(value.KindText) || !words.Iterable() {
		return nil, errorf("「参数.解析」要一个参数列表，通常写 参数.解析(解析器, 系统.参数())")
	}
	items, err := rt.Items(words)
	return slices.Clone(items), err
}
