package testsuite

import (
	"cmp"
	"fmt"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/value"
)

// A check returns what is wrong with its arguments, or "" if they pass.
type check func(rt *value.Runtime, args []value.Value) (detail string, err error)

// assertion makes a function of test. Its last argument is the program's own label.
func assertion(name string, test check) func(*suite, []value.Value) (value.Value, error) {
	return func(s *suite, args []value.Value) (value.Value, error) {
		detail, err := test(s.rt, args)
		if err != nil || detail == "" {
			return value.None, err
		}
		return value.None, s.fail(s.label(args[len(args)-1], name), detail)
	}
}

func (s *suite) label(given value.Value, name string) string {
	if given.IsNone() {
		return name
	}
	return cmp.Or(s.rt.Show(given), name)
}

// fail records a failure inside a case, and outside one returns it as an error.
func (s *suite) fail(label, detail string) error {
	if len(s.running) == 0 {
		return value.Errorf(source.AssertionError, "%s：%s", label, detail)
	}
	r := s.current()
	r.failures = append(r.failures, failure{label, detail})
	return nil
}

func (s *suite) raises(args []value.Value) (value.Value, error) {
	body, label := args[0], args[1]
	if !body.IsCallable() {
		// The failure to call it would pass for the error that is expected.
		return value.Value{}, value.TypeErrorf("「测试.抛出」要一个函数，得到了「%s」", body.TypeName())
	}
	_, err := s.rt.Call(body)
	if e := arg.Catchable(err); e != nil {
		return e.Value(), nil
	}
	if err != nil {
		return value.Value{}, err
	}
	return value.None, s.fail(s.label(label, "抛出"), "期望报错，但它正常跑完了")
}

// unless returns "" if passed, and else format filled in with the values in full.
func unless(rt *value.Runtime, passed bool, format string, values ...value.Value) (string, error) {
	if passed {
		return "", nil
	}
	r, texts := arg.NewReader(rt), make([]any, len(values))
	for i, v := range values {
		texts[i] = r.Text(v)
	}
	return fmt.Sprintf(format, texts...), r.Err
}

func equal(rt *value.Runtime, args []value.Value) (string, error) {
	same, err := value.Equal(args[0], args[1])
	if err != nil {
		return "", err
	}
	return unless(rt, same, "期望 %s，实际 %s", args[1], args[0])
}

func unequal(rt *value.Runtime, args []value.Value) (string, error) {
	same, err := value.Equal(args[0], args[1])
	if err != nil {
		return "", err
	}
	return unless(rt, !same, "不该等于 %s，但实际就是它", args[1])
}

func truthy(rt *value.Runtime, args []value.Value) (string, error) {
	return unless(rt, value.Truth(args[0]), "期望为真，实际是 %s", args[0])
}

func falsy(rt *value.Runtime, args []value.Value) (string, error) {
	return unless(rt, !value.Truth(args[0]), "期望为假，实际是 %s", args[0])
}

func near(rt *value.Runtime, args []value.Value) (string, error) {
	actual, expected, tolerance := args[0], args[1], args[2]
	difference, err := rt.Sub(actual, expected)
	if err != nil {
		return unless(rt, false, "「%s」与「%s」不能比大小", actual, expected)
	}
	if order, _ := value.Compare(difference, value.Int(0)); order == value.Before {
		difference, _ = rt.Neg(difference)
	}
	within, err := rt.LessEqual(difference, tolerance)
	if err != nil {
		return "", err
	}
	return unless(rt, within, "期望 %s（±%s），实际 %s", expected, tolerance, actual)
}

func contains(rt *value.Runtime, args []value.Value) (string, error) {
	found, err := rt.Contains(args[0], args[1])
	if arg.Catchable(err) != nil {
		return unless(rt, false, "「%s」不能判包含", args[0])
	}
	if err != nil {
		return "", err
	}
	return unless(rt, found, "%s 里没有 %s", args[0], args[1])
}
