package testsuite

import (
	"cmp"
	"fmt"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// A tally counts cases, except that failures are assertions.
type tally struct{ cases, passed, failures, faults, skipped int }

func tallyOf(records []record) tally {
	t := tally{cases: len(records)}
	for _, r := range records {
		t.failures += len(r.failures)
		switch {
		case r.fault != "":
			t.faults++
		case r.skipped:
			t.skipped++
		case len(r.failures) == 0:
			t.passed++
		}
	}
	return t
}

func (t tally) clean() bool { return t.failures == 0 && t.faults == 0 }

func (t tally) line() string {
	tail := fmt.Sprintf("%d 个用例", t.cases)
	if t.skipped > 0 {
		tail += fmt.Sprintf("，跳过 %d", t.skipped)
	}
	if t.clean() {
		return "✅ 全部通过 （" + tail + "）\n"
	}
	return fmt.Sprintf("❌ 通过 %d / 失败 %d / 出错 %d （%s）\n", t.passed, t.failures, t.faults, tail)
}

func (s *suite) statistics([]value.Value) (value.Value, error) {
	t, n := tallyOf(s.records), func(count int) value.Value { return value.Int(int64(count)) }
	return module.Record([]string{"用例", "通过", "失败", "出错", "跳过"}, n(t.cases), n(t.passed), n(t.failures), n(t.faults), n(t.skipped)), nil
}

func (s *suite) summarise([]value.Value) (value.Value, error) {
	var problems, report []byte
	for _, r := range s.records {
		switch {
		case r.fault != "":
			problems = fmt.Appendf(problems, "✗ %s：用例里出错 —— %s\n", r.name, r.fault)
		case r.skipped && r.reason != "":
			report = fmt.Appendf(report, "⏭ %s：%s\n", r.name, r.reason)
		case r.skipped:
			report = fmt.Appendf(report, "⏭ %s\n", r.name)
		}
		for _, f := range r.failures {
			problems = fmt.Appendf(problems, "✗ %s · %s：%s\n", r.name, f.label, f.detail)
		}
	}
	s.summarised = len(s.records)
	t, w := tallyOf(s.records), s.rt.World
	if err := cmp.Or(w.PrintError(problems), w.Print(append(report, t.line()...)), w.Flush()); err != nil {
		return value.Value{}, err
	}
	if !t.clean() {
		return value.Value{}, value.Errorf(source.AssertionError, "测试没全过：失败 %d 项、出错 %d 项", t.failures, t.faults)
	}
	return value.True, nil
}

// warnIfUnreported keeps failures from passing unseen when 汇总 was forgotten.
func (s *suite) warnIfUnreported() error {
	t := tallyOf(s.records[s.summarised:])
	if t.clean() {
		return nil
	}
	return s.rt.World.PrintError(fmt.Appendf(nil,
		"警告：有测试没通过（失败 %d 项、出错 %d 项），但没有汇总。在最后调用 测试.汇总() 就能看到详情\n", t.failures, t.faults))
}
