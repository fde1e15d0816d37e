package tables

import (
	"encoding/binary"
	"fmt"
	"slices"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// labels numbers values in the order of their first appearance, comparing by ==.
type labels struct {
	values     row
	hashed     *value.Table
	unhashable []int // the numbers of the values that must be searched for
}

// find returns the number of v, or -1.
func (l *labels) find(c *call, v value.Value) int {
	if !v.Hashable() {
		c.fail(c.rt.Poll())
		for _, id := range l.unhashable {
			if c.equal(l.values[id], v) {
				return id
			}
		}
	} else if l.hashed != nil {
		if id := l.hashed.Get(v); id.IsSet() {
			return int(id.Int())
		}
	}
	return -1
}

// id is find that adds v if it is new.
func (l *labels) id(c *call, v value.Value) int {
	if id := l.find(c, v); id >= 0 {
		return id
	}
	id := len(l.values)
	if l.values = append(l.values, v); !v.Hashable() {
		l.unhashable = append(l.unhashable, id)
		return id
	} else if l.hashed == nil {
		l.hashed = value.NewDict(0)
	}
	l.hashed.Put(v, value.Int(int64(id)))
	return id
}

// texts returns the display forms of the values.
func (l *labels) texts(c *call) (texts row) {
	for _, v := range l.values {
		texts = append(texts, c.label(v))
	}
	return texts
}

// combinations is [labels] for keys of several cells.
type combinations struct {
	cells   labels
	ids     map[string]int // by the numbers of the cells
	scratch []byte
}

func (k *combinations) id(c *call, key row) (id int, isNew bool) {
	k.scratch = k.scratch[:0]
	for _, v := range key {
		k.scratch = binary.AppendUvarint(k.scratch, uint64(k.cells.id(c, v)))
	}
	if id, known := k.ids[string(k.scratch)]; known {
		return id, false
	} else if k.ids == nil {
		k.ids = map[string]int{}
	}
	id = len(k.ids)
	k.ids[string(k.scratch)] = id
	return id, true
}

// group sorts the rows of t by their cells in the given columns. It calls visit
// with each row and the number of its group, and returns the groups' keys.
func (c *call) group(t *Table, columns []int, visit func(group int, r row)) (keys []row) {
	var groups combinations
	var key row
	for _, r := range c.each(t.Rows, 0) {
		key = appendCells(key[:0], r, columns, value.None)
		id, isNew := groups.id(c, key)
		if isNew && c.spend(rowSize(len(key))) {
			keys = append(keys, slices.Clone(key))
		}
		visit(id, r)
	}
	return keys
}

// slot returns element i of *s, which grows to have it.
func slot[T any](s *[]T, i int) *T {
	if i >= len(*s) {
		*s = append(*s, make([]T, i+1-len(*s))...)
	}
	return &(*s)[i]
}

// number returns a cell as a float, if it is a number or spells one.
func number(rt *value.Runtime, v value.Value) (float64, bool) {
	if !v.Is(value.KindText) && !arg.IsNumeric(v) {
		return 0, false
	}
	n, err := rt.ToFloat(v)
	return n.Float(), err == nil
}

// notNumber fails on the cell v of the present row, with a hint that says where it is.
func (c *call) notNumber(v value.Value, message string) {
	advice := "数字要用半角，不能有千位分隔符、单位或别的文字"
	if isMissing(v) {
		advice = "这一格是空的，可以先用 表格.丢弃缺失 去掉这样的行"
	}
	c.fail(value.TypeErrorf("%s", message).WithHint(fmt.Sprintf("在第 %d 个数据行；%s", c.row+1, advice)))
}

// A tally sums up the numbers of a group.
type tally struct {
	count            int
	sum, least, most float64
}

func (t *tally) add(n float64) {
	if t.count == 0 || n < t.least {
		t.least = n
	}
	if t.count == 0 || n > t.most {
		t.most = n
	}
	t.count++
	t.sum += n
}

func (t tally) mean() float64 { return t.sum / float64(t.count) }

func (t tally) summary() value.Value {
	return module.Record([]string{"个数", "总和", "平均", "最大", "最小"},
		value.Int(int64(t.count)), value.Float(t.sum), value.Float(t.mean()), value.Float(t.most), value.Float(t.least))
}

// count adds the cell v of the named column to t. Here a missing cell is an error.
func (c *call) count(t *tally, v, column value.Value) {
	n, ok := number(c.rt, v)
	if !ok {
		c.notNumber(v, fmt.Sprintf("列「%s」里有不是数字的值「%s」，没法汇总", c.text(column), c.rt.Show(v)))
	}
	t.add(n)
}

func summarize(c *call, t *Table, args row) value.Value {
	column, all := c.column(t, args[0]), tally{}
	if len(t.Rows) == 0 {
		return c.typeErrorf("表格没有数据行，没法汇总「%s」", c.text(args[0]))
	}
	for _, r := range c.each(t.Rows, 0) {
		c.count(&all, cell(r, column), args[0])
	}
	return all.summary()
}

func summarizeGroups(c *call, t *Table, args row) value.Value {
	by, column := c.column(t, args[0]), c.column(t, args[1])
	var tallies []tally
	keys := c.group(t, []int{by}, func(group int, r row) { c.count(slot(&tallies, group), cell(r, column), args[1]) })
	summaries := value.NewDict(len(keys))
	for i, key := range c.each(keys, 16) {
		c.fail(c.rt.PutKey(summaries, key[0], tallies[i].summary()))
	}
	return summaries.Value()
}

// An aggregator boils the cells of one column down to a value, passing over missing ones.
type aggregator struct {
	*call
	method string
	column int
	name   string // of the column
}

func (c *call) method(v value.Value) string {
	return c.choice(v, "聚合方式", "求和", "平均", "计数", "最大", "最小")
}

func (c *call) aggregator(method string, t *Table, column value.Value) aggregator {
	return aggregator{c, method, c.column(t, column), c.text(column)}
}

func (a aggregator) add(t *tally, r row) {
	v := cell(r, a.column)
	if isMissing(v) {
		return
	} else if a.method == "计数" {
		t.count++
	} else if n, ok := number(a.rt, v); ok {
		t.add(n)
	} else {
		a.notNumber(v, fmt.Sprintf("「%s」：列「%s」里有不是数字的值「%s」，没法聚合", a.function, a.name, a.rt.Show(v)))
	}
}

func (a aggregator) result(t tally) value.Value {
	switch {
	case a.method == "计数":
		return value.Int(int64(t.count))
	case t.count == 0:
		return a.blank
	case a.method == "平均":
		return value.Float(t.mean())
	case a.method == "最大":
		return value.Float(t.most)
	case a.method == "最小":
		return value.Float(t.least)
	}
	return value.Float(t.sum)
}

// byGroup returns a table with a row for each group: its key, then its aggregate.
func (a aggregator) byGroup(t *Table, columns []int) value.Value {
	var tallies []tally
	rows := a.group(t, columns, func(group int, r row) { a.add(slot(&tallies, group), r) })
	for i, key := range rows {
		rows[i] = append(key, a.result(tallies[i]))
	}
	return a.newTable(append(t.names(columns), value.Str(a.name)), rows)
}

func groupBy(c *call, t *Table, args row) value.Value {
	method, columns := c.method(args[2]), c.columns(t, args[0])
	return c.aggregator(method, t, args[1]).byGroup(t, columns)
}

func resample(c *call, t *Table, args row) value.Value {
	if c.text(args[1]) == "周" {
		return c.typeErrorf("「按时间重采样」这一版还不支持「周」（要 ISO 周算法，不是字符串前缀）—— 先用 月 / 年，或者从 日期 模块自己算")
	}
	period, length := c.choice(args[1], "周期", "月", "年"), len("2006")
	if period == "月" {
		length = len("2006-01")
	}
	method, column := c.method(args[3]), c.column(t, args[0])
	a := aggregator{c, "计数", 0, "行数"}
	if !args[2].IsNone() {
		a = c.aggregator(method, t, args[2])
	}
	periods := &Table{Header: row{value.Str(c.text(args[0]) + "（" + period + "）")}}
	for _, r := range c.each(t.Rows, 2) {
		time, counted := c.label(cell(r, column)).Text(), value.True
		if !startsWithPeriod(time.String(), period) {
			return c.fail(value.ValueErrorf("「按时间重采样」：第 %d 行的「%s」是「%s」，看不出是哪一%s", c.row+1, c.text(args[0]), c.rt.Show(cell(r, column)), period).
				WithHint("日期要写成 2026-09-01 这样：年在最前面，年、月、日之间有分隔"))
		} else if !args[2].IsNone() {
			counted = cell(r, a.column)
		}
		periods.Rows = append(periods.Rows, row{c.rt.Substring(time, 0, min(length, time.Len())), counted})
	}
	a.column = 1
	return a.byGroup(periods, []int{0})
}
