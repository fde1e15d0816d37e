package clock

import (
	"fmt"
	"time"

	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// A timer is the state of a 计时器. Its times are readings of World.Elapsed.
type timer struct {
	name              string
	start, end        time.Duration
	stopped, reported bool
}

// Save implements [value.Saver].
func (t *timer) Save(s *value.Snapshot) { value.Keep(s, t) }

func timerType() *value.NativeType {
	method := func(declaration, help string, run func(*timer, *value.Runtime) (value.Value, error)) *value.Builtin {
		return module.Method(declaration, help, func(t *timer, rt *value.Runtime, _ []value.Value) (value.Value, error) {
			return run(t, rt)
		})
	}
	return &value.NativeType{Name: "计时器", Methods: []*value.Builtin{
		method("耗时()", "开始以来的秒数；停下之后不再变", (*timer).seconds),
		method("停()", "停下，给出秒数", (*timer).stop),
		value.MethodFunc("进入()", "给出计时器自己", func(_ *value.Runtime, args []value.Value) (value.Value, error) {
			return args[0], nil
		}),
		method("退出()", "停下；有名字就打印一次耗时", (*timer).exit),
	}}
}

func timerStarter(timers *value.NativeType) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		if !args[0].Is(value.KindText) {
			return value.Value{}, value.TypeErrorf("「计时」的名字要传文本")
		}
		start, err := rt.World.Elapsed()
		return timers.New(&timer{name: args[0].Str(), start: start}), outside.Error(err)
	}
}

func (t *timer) seconds(rt *value.Runtime) (_ value.Value, err error) {
	if !t.stopped {
		t.end, err = rt.World.Elapsed()
	}
	return value.Float((t.end - t.start).Seconds()), outside.Error(err)
}

func (t *timer) stop(rt *value.Runtime) (value.Value, error) {
	seconds, err := t.seconds(rt)
	t.stopped = err == nil
	return seconds, err
}

func (t *timer) exit(rt *value.Runtime) (value.Value, error) {
	seconds, err := t.stop(rt)
	if err != nil || t.name == "" || t.reported {
		return value.None, err
	}
	t.reported = true
	return value.None, outside.Error(rt.World.Print(fmt.Appendf(nil, "%s 耗时 %.3f 秒\n", t.name, seconds.Float())))
}
