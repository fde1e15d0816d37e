// Package testsuite is the module 测试.
package testsuite

import (
	"fmt"
	"slices"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares 测试. Each declaration has records and hooks of its own.
func Module() module.Def {
	key := new(byte)
	declare := func(declaration, help string, run func(*suite, []value.Value) (value.Value, error)) *value.Builtin {
		return value.Func(declaration, help, func(rt *value.Runtime, args []value.Value) (value.Value, error) {
			return run(value.State(rt, key, func() *suite { return newSuite(rt) }), args)
		})
	}
	return module.Def{Help: "写测试用例和断言", Fresh: true, Funcs: []*value.Builtin{
		declare("用例(名字, 函数=空)", "马上把函数当作一个用例来跑，返回它的记录", (*suite).oneCase),
		declare("用例们(名字, 数据们, 函数=空)", "对列表的每个元素各跑一个用例", (*suite).casePerItem),
		declare("每例前(函数)", "每个用例之前都调用这个函数；传 空 就取消", (*suite).setBefore),
		declare("每例后(函数)", "每个用例之后都调用这个函数；传 空 就取消", (*suite).setAfter),
		declare(`跳过(原因="")`, "结束当前的用例，记为跳过", (*suite).skip),
		declare("重置()", "清掉所有用例的记录", (*suite).reset),
		declare("统计()", "用例、通过、失败、出错和跳过各有多少", (*suite).statistics),
		declare("汇总()", "打印报告；没有全部通过就抛出 断言错误", (*suite).summarise),
		declare(`相等(实际, 期望, 说明="")`, "断言两个值相等", assertion("相等", equal)),
		declare(`不等(实际, 不该等于, 说明="")`, "断言两个值不相等", assertion("不等", unequal)),
		declare(`为真(条件, 说明="")`, "断言条件为真", assertion("为真", truthy)),
		declare(`为假(条件, 说明="")`, "断言条件为假", assertion("为假", falsy)),
		declare(`近似(实际, 期望, 误差=1e-09, 说明="")`, "断言两个数的差不超过误差", assertion("近似", near)),
		declare(`包含(容器, 元素, 说明="")`, "断言元素在容器里", assertion("包含", contains)),
		declare(`抛出(函数, 说明="")`, "断言调用函数会报错，并返回那个错误", (*suite).raises),
	}}
}

// skipType is the 类型 of the exception that ends a skipped case.
const skipType = "跳过用例"

// A suite is the state of one import.
type suite struct {
	rt            *value.Runtime
	before, after value.Value
	records       []record
	summarised    int      // how many of the records a report has covered
	running       []record // innermost last, since a case may run others
}

// A record is the outcome of a case.
type record struct {
	name     string
	failures []failure
	fault    string // what was raised, if anything was
	skipped  bool
	reason   string
}

type failure struct{ label, detail string }

func newSuite(rt *value.Runtime) *suite {
	s := &suite{rt: rt, before: value.None, after: value.None}
	rt.AtExit(s.warnIfUnreported)
	return s
}

// Save implements [value.Saver].
func (s *suite) Save(snapshot *value.Snapshot) {
	snapshot.Visit(s.before, s.after)
	// A record's failures are never changed in place, so they need no copy.
	value.Keep(snapshot, s)
	value.KeepSlice(snapshot, &s.records)
	value.KeepSlice(snapshot, &s.running)
}

func (s *suite) current() *record { return &s.running[len(s.running)-1] }

func (s *suite) oneCase(args []value.Value) (value.Value, error) {
	if args[1].IsNone() {
		return value.Value{}, value.Errorf(source.RuntimeError, `「测试.用例」要一个函数，写成 测试.用例("名字", 函数()：…)`)
	}
	name, err := arg.Text(s.rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	return s.run(name, args[1])
}

func (s *suite) casePerItem(args []value.Value) (value.Value, error) {
	items, body := args[1], args[2]
	if body.IsNone() {
		return value.Value{}, value.Errorf(source.RuntimeError, `「测试.用例们」要一个函数，写成 测试.用例们("名字", 数据们, 函数)`)
	}
	if !items.Is(value.KindList) {
		return value.Value{}, value.Errorf(source.RuntimeError, "「测试.用例们」的第二个参数（数据们）要是一个列表，得到了「%s」", items.TypeName())
	}
	name, err := arg.Text(s.rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	records := slices.Clone(items.List().Items())
	for i, item := range records {
		if records[i], err = s.run(fmt.Sprintf("%s[%d]", name, i+1), body, item); err != nil {
			return value.Value{}, err
		}
	}
	return value.NewList(records), nil
}

// run runs one case between the hooks and returns its record.
func (s *suite) run(name string, body value.Value, args ...value.Value) (value.Value, error) {
	s.running = append(s.running, record{name: name})
	defer func() { s.running = s.running[:len(s.running)-1] }()
	err := s.runHook(s.before, "前置出错 —— ")
	if r := s.current(); err == nil && r.fault == "" && !r.skipped {
		_, err = s.rt.Call(body, args...)
		if e := arg.Catchable(err); e != nil && e.Code == source.AssertionError {
			err = s.fail("断言", e.Text)
		}
		err = s.note(err, "")
	}
	if err == nil {
		err = s.runHook(s.after, "后置出错 —— ")
	}
	if err != nil {
		return value.Value{}, err
	}
	s.records = append(s.records, *s.current())
	return s.current().value(), nil
}

func (s *suite) runHook(hook value.Value, prefix string) error {
	if hook.IsNone() {
		return nil
	}
	_, err := s.rt.Call(hook)
	return s.note(err, prefix)
}

// note enters an exception in the current record. It returns any other error.
func (s *suite) note(err error, prefix string) error {
	switch e, r := arg.Catchable(err), s.current(); {
	case e == nil:
		return err
	case e.Subtype == skipType:
		r.skipped, r.reason = true, e.Text
	default:
		if r.fault != "" {
			r.fault += "；"
		}
		if r.fault += prefix + e.Code.Title(); e.Text != "" {
			r.fault += "（" + e.Text + "）"
		}
	}
	return nil
}

func (r *record) value() value.Value {
	textIf := func(present bool, text string) value.Value {
		if present {
			return value.Str(text)
		}
		return value.None
	}
	failures := make([]value.Value, len(r.failures))
	for i, f := range r.failures {
		failures[i] = value.ListOf(value.Str(f.label), value.Str(f.detail))
	}
	return module.Record([]string{"名字", "失败", "异常", "跳过"},
		value.Str(r.name), value.NewList(failures), textIf(r.fault != "", r.fault), textIf(r.skipped, r.reason))
}

func (s *suite) setBefore(args []value.Value) (value.Value, error) {
	s.before = args[0]
	return value.None, nil
}

func (s *suite) setAfter(args []value.Value) (value.Value, error) {
	s.after = args[0]
	return value.None, nil
}

func (s *suite) skip(args []value.Value) (value.Value, error) {
	if len(s.running) == 0 {
		return value.Value{}, value.Errorf(source.RuntimeError,
			"「测试.跳过」只能在用例里用（在用例外面调它等于把整份脚本静默跳过，那不是它的意思）")
	}
	e, err := s.rt.NewException(source.RuntimeError, args[0])
	if err != nil {
		return value.Value{}, err
	}
	e.Subtype = skipType
	return value.Value{}, e
}

func (s *suite) reset([]value.Value) (value.Value, error) {
	s.records, s.summarised = nil, 0
	return value.None, nil
}
