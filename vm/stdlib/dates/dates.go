// Package dates is the module 日期. A date is a text, or inside the package a
// midnight in UTC.
package dates

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

const (
	// LastYear is the last year that a date can have; the first is 1.
	LastYear      = 9999
	secondsPerDay = 24 * 60 * 60
)

// Module declares 日期.
func Module() module.Def {
	datetime := &value.NativeType{Name: "datetime"}
	return module.Def{Help: "日期的计算和格式化", Funcs: append(Shared(),
		value.Func("今年()", "今年是哪一年", FromNow(func(t time.Time) value.Value { return number(t.Year()) })),
		value.Func("本月()", "现在是几月", FromNow(func(t time.Time) value.Value { return number(int(t.Month())) })),
		value.Func("本年天数()", "今年有多少天", FromNow(func(t time.Time) value.Value {
			return number(lastOfMonth(t.Year(), time.December).YearDay())
		})),
		value.Func("解析(日期文本)", "日期对象", onDate(func(t time.Time) value.Value { return datetime.New(moment(t.Unix())) })),
		value.Func(`格式化(日期文本, 格式="%Y-%m-%d")`, "按 strftime 的格式写出日期", arg.OnTexts(format)),
		value.Func("减天数(天数, 日期文本)", "这么多天之前的日期", shifter(func(t time.Time, n int) time.Time { return addDays(t, -n) })),
		value.Func("加月(月数, 日期文本)", "这么多个月之后的日期；没有那一天就取月末", shifter(addMonths)),
		value.Func("加年(年数, 日期文本)", "这么多年之后的日期", shifter(func(t time.Time, n int) time.Time { return addMonths(t, 12*n) })),
		value.Func("解析ISO(文本)", "ISO 时间里的日期部分", arg.OnText(parseISO)),
		value.Func("相差天数(日期文本1, 日期文本2)", "前一个日期减后一个的天数", comparer(value.Int)),
		value.Func("早于(日期文本1, 日期文本2)", "前一个日期是不是更早", comparer(func(days int64) value.Value { return value.Bool(days < 0) })),
		value.Func("晚于(日期文本1, 日期文本2)", "前一个日期是不是更晚", comparer(func(days int64) value.Value { return value.Bool(days > 0) })),
		value.Func("相等(日期文本1, 日期文本2)", "是不是同一天", comparer(func(days int64) value.Value { return value.Bool(days == 0) })),
		value.Func("月天数(年, 月)", "那个月有多少天", daysInMonth),
	)}
}

// Shared declares the functions that 时间 has too.
func Shared() []*value.Builtin {
	return []*value.Builtin{
		value.Func("今天()", "今天的日期，如 2026-09-01", FromNow(dateText)),
		value.Func("星期名(日期文本)", "那天是星期几，从「一」到「日」", onDate(Weekday)),
		value.Func("加天数(天数, 日期文本)", "这么多天之后的日期", shifter(addDays)),
	}
}

// FromNow makes a function that presents the local time.
func FromNow(present func(time.Time) value.Value) value.BuiltinFunc {
	return func(rt *value.Runtime, _ []value.Value) (value.Value, error) {
		now, err := rt.World.LocalNow()
		return present(now), outside.Error(err)
	}
}

// Weekday names t's day of the week.
func Weekday(t time.Time) value.Value {
	return value.Str([...]string{"日", "一", "二", "三", "四", "五", "六"}[t.Weekday()])
}

// A moment is the state of a datetime, in Unix seconds.
type moment int64

func (m moment) String() string { return time.Unix(int64(m), 0).UTC().Format(time.DateTime) }

// Ordinal implements [value.Ordinal].
func (m moment) Ordinal() int64 { return int64(m) }

func number(n int) value.Value { return value.Int(int64(n)) }

func dateText(t time.Time) value.Value { return value.Str(t.Format(time.DateOnly)) }

func parse(text string) (time.Time, error) {
	layout := "2006-1-2"
	if strings.Contains(text, "/") {
		layout = "2006/1/2"
	}
	t, err := time.Parse(layout, strings.TrimFunc(text, value.IsSpace))
	if err != nil || t.Year() < 1 {
		return t, value.ValueErrorf("「%s」不是有效的日期，请写成 2026-09-01 这样的格式", text)
	}
	return t, nil
}

func onDate(present func(time.Time) value.Value) value.BuiltinFunc {
	return arg.OnText(func(_ *value.Runtime, text string, _ []value.Value) (value.Value, error) {
		t, err := parse(text)
		return present(t), err
	})
}

func format(rt *value.Runtime, text, pattern string) (value.Value, error) {
	t, err := parse(text)
	if err == nil {
		err = rt.ReserveText(int64(len(pattern) + longestField*strings.Count(pattern, "%")))
	}
	if err != nil {
		return value.Value{}, err
	}
	return value.Str(strftime(t, pattern)), nil
}

func shifter(shift func(t time.Time, n int) time.Time) value.BuiltinFunc {
	const beyondAnyDate = 2 * 366 * LastYear // and safe to multiply
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		read := arg.NewReader(rt)
		n, text := read.Int(args[0]), read.Text(args[1])
		if read.Err != nil {
			return value.Value{}, read.Err
		}
		t, err := parse(text)
		if err != nil {
			return value.Value{}, err
		}
		if t = shift(t, min(max(n, -beyondAnyDate), beyondAnyDate)); t.Year() < 1 || t.Year() > LastYear {
			return value.Value{}, value.ValueErrorf("算出的日期超出了范围（公元 1 年到 %d 年）", LastYear)
		}
		return dateText(t), nil
	}
}

func addDays(t time.Time, n int) time.Time { return t.AddDate(0, 0, n) }

// addMonths stops at the end of a shorter month, where AddDate would run on.
func addMonths(t time.Time, n int) time.Time {
	last := lastOfMonth(t.Year(), t.Month()+time.Month(n))
	return addDays(last, min(t.Day()-last.Day(), 0))
}

func lastOfMonth(year int, month time.Month) time.Time {
	return time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC)
}

func comparer(present func(daysApart int64) value.Value) value.BuiltinFunc {
	return arg.OnTexts(func(_ *value.Runtime, first, second string) (value.Value, error) {
		a, err := parse(first)
		if err != nil {
			return value.Value{}, err
		}
		b, err := parse(second)
		return present((a.Unix() - b.Unix()) / secondsPerDay), err
	})
}

var isoDate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d{4})-(\d\d)-(\d\d)(?:$|[T ])`) })

func parseISO(_ *value.Runtime, text string, _ []value.Value) (value.Value, error) {
	fields := isoDate().FindStringSubmatch(strings.TrimFunc(text, value.IsSpace))
	if fields == nil {
		return value.Value{}, value.ValueErrorf("「%s」不是有效的 ISO 日期，例如 2026-10-12 或 2026-10-12T08:30:00Z", text)
	}
	t, err := parse(strings.Join(fields[1:], "-"))
	if err != nil {
		field := func(i int) int { n, _ := strconv.Atoi(fields[i]); return n }
		return value.Value{}, value.ValueErrorf("「%s」里的日期不存在（%d 年 %d 月没有 %d 日）", text, field(1), field(2), field(3))
	}
	return dateText(t), nil
}

func daysInMonth(rt *value.Runtime, args []value.Value) (value.Value, error) {
	const leapCycle = 400
	read := arg.NewReader(rt)
	year, month := read.Int(args[0]), read.Int(args[1])
	if read.Err == nil && (month < 1 || month > 12) {
		return value.Value{}, value.ValueErrorf("月份要在 1~12 之间（现在是 %d）", month)
	}
	return number(lastOfMonth(year%leapCycle, time.Month(month)).Day()), read.Err
}
