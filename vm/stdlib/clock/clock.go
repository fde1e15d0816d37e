// Package clock is the module 时间: the time of day, sleeping and timers.
package clock

import (
	"math"
	"time"

	"jishi/vm/stdlib/dates"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares 时间.
func Module() module.Def {
	timers := timerType()
	return module.Def{Help: "时钟、睡眠和计时", Types: []*value.NativeType{timers}, Funcs: append([]*value.Builtin{
		value.Func("现在()", "本地时间，如 2026-09-01 08:30:00", dates.FromNow(in(time.DateTime))),
		value.Func("此刻()", "字典：年、月、日、时、分、秒、星期", dates.FromNow(fields)),
		value.Func("时间戳()", "从 1970 年初（UTC）到现在的秒数", timestamp),
		value.Func("格式化时间戳(时间戳)", "时间戳对应的本地时间", formatTimestamp),
		value.Func("时区偏移()", "本地时间比 UTC 快多少，如 +08:00", dates.FromNow(in("-07:00"))),
		value.Func("睡眠(秒)", "等这么多秒", sleep),
		value.Func("高精度时间()", "只增不减的秒数，用来量间隔", elapsed),
		value.Func(`计时(名字="")`, "开始计时；有名字的计时器在「用」块结束时打印耗时", timerStarter(timers)),
	}, dates.Shared()...)}
}

func in(layout string) func(time.Time) value.Value {
	return func(t time.Time) value.Value { return value.Str(t.Format(layout)) }
}

func fields(t time.Time) value.Value {
	n := func(field int) value.Value { return value.Int(int64(field)) }
	return module.Record([]string{"年", "月", "日", "时", "分", "秒", "星期"},
		n(t.Year()), n(int(t.Month())), n(t.Day()), n(t.Hour()), n(t.Minute()), n(t.Second()), dates.Weekday(t))
}

func timestamp(rt *value.Runtime, _ []value.Value) (value.Value, error) {
	now, err := rt.World.Now()
	return value.Float(float64(now.UnixNano()) / 1e9), outside.Error(err)
}

func formatTimestamp(rt *value.Runtime, args []value.Value) (value.Value, error) {
	const beyondAnyDate = 1 << 40
	seconds, err := arg.Number(rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	if math.Abs(seconds) < beyondAnyDate {
		t, err := rt.World.Local(time.Unix(int64(math.Floor(seconds)), 0))
		if err != nil || 1 <= t.Year() && t.Year() <= dates.LastYear {
			return outside.TextReply(t.Format(time.DateTime), err)
		}
	}
	return value.Value{}, value.ValueErrorf("时间戳 %s 超出了范围（公元 1 年到 %d 年）", rt.Show(args[0]), dates.LastYear).
		WithHint("时间戳的单位是秒；如果是毫秒，先除以 1000")
}

func sleep(rt *value.Runtime, args []value.Value) (value.Value, error) {
	seconds, err := arg.Number(rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	return value.None, outside.Error(rt.World.Sleep(outside.Duration(seconds)))
}

func elapsed(rt *value.Runtime, _ []value.Value) (value.Value, error) {
	d, err := rt.World.Elapsed()
	return value.Float(d.Seconds()), outside.Error(err)
}
