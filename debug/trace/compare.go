package trace

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"jishi/debug/recording"
	"jishi/vm/engine"
	"jishi/vm/value"
	"jishi/vm/world"
)

// A Verdict is the outcome of a comparison.
type Verdict struct {
	Agree  bool
	Report string // for the user
}

// Compare runs the programs, or replays the recordings, in two files side by side,
// until their calls, values or output differ. An error is one for [engine.Report].
//
// Of two programs only the first lives in c. The second is given the same input,
// clock and random numbers, and none of its effects happens again.
func Compare(ctx context.Context, first, second string, c world.Config, executor engine.NewExecutor) (Verdict, error) {
	replays := recording.IsFile(first) || recording.IsFile(second)
	var sides [2]*side
	titles := [2]string{"甲：", "乙："}
	for i, name := range []string{first, second} {
		s, config := newSide(titles[i]+name, c)
		if err := s.open(name, replays, config, executor); err != nil {
			return Verdict{}, err
		}
		sides[i] = s
	}
	m := &comparison{a: sides[0], b: sides[1], shadows: !replays, likeness: likeness{credit: startingCredit}}
	if m.shadows {
		m.b.program.World.Shadow(m.a.program.World)
		importAside(m.a.program)
		importAside(m.b.program)
	}
	err := cmp.Or(m.a.load(ctx, replays), m.b.load(ctx, replays))
	defer m.b.stop()
	defer m.a.stop()
	if err != nil {
		return Verdict{}, err
	}
	return m.run()
}

// importAside keeps the reading of source files out of the effects that two
// programs share, since each imports its own.
func importAside(p *engine.Program) {
	start := p.Runtime.Import
	p.Runtime.Import = func(what value.Import) (task value.Task, err error) {
		p.World.Aside(world.Perform, func() { task, err = start(what) })
		return asideTask{task}, err
	}
}

type asideTask struct{ value.Task }

func (t asideTask) Step(rt *value.Runtime, last value.Value, next *value.Step) (err error) {
	rt.World.Aside(world.Perform, func() { err = t.Task.Step(rt, last, next) })
	return err
}

// A comparison moves two sides in step.
type comparison struct {
	a, b     *side
	shadows  bool // b's World shadows a's
	likeness likeness
	agreed   int64 // events
}

// A difference is why two runs have parted.
type difference struct {
	topic  string
	detail string // may be empty
	stacks string // both sides as they stood then; if empty, as they stand now
}

func (m *comparison) run() (Verdict, error) {
	for m.a.now.kind != ends {
		if err := m.advance(); err != nil {
			return Verdict{}, err
		}
		found, err := m.check()
		if err != nil {
			return Verdict{}, err
		}
		if found == nil && (m.likeness.overdue() || m.a.now.kind == ends) {
			found = m.late(m.likeness.catchUp())
		}
		if found != nil {
			return Verdict{Report: m.report(found)}, nil
		}
		m.agreed++
	}
	report := fmt.Sprintf("两次运行一致：调用、值和输出都相同（比较了 %d 步）", m.agreed)
	if m.a.now.text != "" {
		report += "\n不过两边都没有正常结束：" + cut(m.a.now.text)
	}
	return Verdict{true, report}, nil
}

func (m *comparison) advance() error {
	if err := m.a.advance(); err != nil {
		return err
	}
	return m.b.advance()
}

func (m *comparison) report(d *difference) string {
	report := fmt.Sprintf("两次运行在第 %d 步分开：%s\n\n%s", m.agreed+1, d.topic, cmp.Or(d.stacks, m.stacks()))
	if d.detail != "" {
		report += "\n\n差别在 " + d.detail
	}
	return report
}

func (m *comparison) stacks() string { return m.a.describe() + "\n\n" + m.b.describe() }

// check compares the present events.
func (m *comparison) check() (*difference, error) {
	a, b := &m.a.now, &m.b.now
	switch {
	case a.kind == assigns && b.kind == assigns && a.values[0].name != b.values[0].name:
		return m.checkReordered()
	case a.kind != b.kind || a.name != b.name || len(a.values) != len(b.values):
		return &difference{topic: "做的事不同"}, nil
	case a.text != b.text:
		d := &difference{topic: topicOf(a.kind)}
		if a.String() == b.String() {
			d.detail = "文本：" + contrast(a.text, b.text)
		}
		return d, nil
	}
	if found := m.checkValues(a.values, b.values); found != nil {
		return &difference{topic: topicOf(a.kind), detail: found.String()}, nil
	}
	if a.kind == ends {
		return m.checkEnd(), nil
	}
	return nil, nil
}

func topicOf(k kind) string {
	switch k {
	case calls:
		return "参数不同"
	case returns:
		return "返回值不同"
	case raises:
		return "错误不同"
	case prints:
		return "输出不同"
	case ends:
		return "结局不同"
	}
	return "值不同"
}

func (m *comparison) checkValues(a, b []binding) *pair {
	for i := range a {
		if a[i].value == b[i].value {
			continue
		}
		if found := m.likeness.differ(pair{a[i].value, b[i].value, &way{name: cmp.Or(a[i].name, "返回值")}}); found != nil {
			return found
		}
	}
	return nil
}

// maxReordered is the longest row of assignments whose order does not matter.
const maxReordered = 64

// checkReordered reads on while both sides only assign, in case they make the same
// changes in another order.
func (m *comparison) checkReordered() (*difference, error) {
	parted := &difference{topic: "做的事不同", stacks: m.stacks()}
	var a, b []binding
	for len(a) < maxReordered && m.a.now.kind == assigns && m.b.now.kind == assigns {
		a, b = append(a, m.a.now.values[0]), append(b, m.b.now.values[0])
		slices.SortStableFunc(a, byName)
		slices.SortStableFunc(b, byName)
		if slices.CompareFunc(a, b, byName) == 0 {
			if found := m.checkValues(a, b); found != nil {
				parted.detail = found.String()
				break
			}
			m.agreed += int64(len(a) - 1)
			return nil, nil
		}
		if err := m.advance(); err != nil {
			return nil, err
		}
	}
	return parted, nil
}

func byName(a, b binding) int { return strings.Compare(a.name, b.name) }

// checkEnd looks for what no event has shown: an effect that only the first program
// had, or a write to a global's content that was reached through a call.
func (m *comparison) checkEnd() *difference {
	if m.shadows && m.a.program.World.Mark().Effects != m.b.program.World.Mark().Effects {
		return &difference{topic: "甲做过的一次外部操作（读写文件、读输入之类），乙没有做"}
	}
	for _, s := range m.a.follower.outlines.all[0].lines() {
		for _, p := range s.paths {
			a, b := m.a.program.Globals.Get(p.variable), m.b.program.Globals.Get(p.variable)
			if _, opens := sizeOf(a); opens && b.IsSet() {
				m.likeness.wait(pair{a, b, &way{name: p.variable}})
			}
		}
	}
	return nil
}

// late words a difference in values that had to wait.
func (m *comparison) late(found *pair) *difference {
	if found == nil {
		return nil
	}
	return &difference{topic: "值不同（到这一步才查出来，它可能更早就不同了）", detail: found.String()}
}
