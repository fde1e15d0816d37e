package tables

import (
	"iter"
	"slices"
	"strings"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/value"
)

// A call is one run of a function. It keeps the first failure, which replaces the
// result, so that a step may go on with a stand-in and loops ask only [call.ok].
type call struct {
	maker
	rt       *value.Runtime
	function string
	notTable string // formats the function's name and the argument
	blank    value.Value
	meter    limit.Meter
	row      int // the one that each yielded last
	err      error
}

// A maker declares functions whose tables are of one type.
type maker struct{ tables *value.NativeType }

func (m maker) function(declaration, help string, run func(c *call, args row) value.Value) *value.Builtin {
	name, _, _ := strings.Cut(declaration, "(")
	return value.Func(declaration, help, func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		c := &call{maker: m, rt: rt, function: name, blank: value.Str("")}
		result := run(c, args)
		return result, c.err
	})
}

// An operation gets a table and the arguments after it.
type operation func(c *call, t *Table, args row) value.Value

func (m maker) onTable(notTable string) func(declaration, help string, run operation) *value.Builtin {
	return func(declaration, help string, run operation) *value.Builtin {
		return m.function(declaration, help, func(c *call, args row) value.Value {
			c.notTable = notTable
			if t := c.table(args[0]); c.ok() {
				return run(c, t, args[1:])
			}
			return value.None
		})
	}
}

func (c *call) ok() bool { return c.err == nil }

// fail notes err, if it is the first, and returns a stand-in for the result.
func (c *call) fail(err error) value.Value {
	if c.ok() {
		c.err = err
	}
	return value.None
}

func (c *call) typeErrorf(format string, args ...any) value.Value {
	return c.fail(value.TypeErrorf(format, args...))
}

// spend counts memory for the result, and reports whether the call goes on.
func (c *call) spend(bytes int) bool {
	if c.ok() {
		c.err = c.meter.Add(c.rt, bytes)
	}
	return c.ok()
}

// each yields the rows while the call goes on, spending a row of that width on each.
func (c *call) each(rows []row, width int) iter.Seq2[int, row] {
	return func(yield func(int, row) bool) {
		for i, r := range rows {
			if c.row = i; !c.spend(rowSize(width)) || !yield(i, r) {
				return
			}
		}
	}
}

func (c *call) newTable(header row, rows []row) value.Value {
	return c.tables.New(&Table{header, rows})
}

func (c *call) table(v value.Value) *Table {
	t, ok := value.StateOf[*Table](v)
	if !ok {
		c.typeErrorf(c.notTable, c.function, c.rt.Show(v))
		return &Table{}
	}
	return t
}

// text returns the display form of v.
func (c *call) text(v value.Value) (s string) {
	if v.Is(value.KindText) {
		return v.Str()
	} else if c.ok() {
		s, c.err = c.rt.ToText(v)
		c.spend(len(s))
	}
	return s
}

// label is [call.text] as a value.
func (c *call) label(v value.Value) value.Value {
	if v.Is(value.KindText) {
		return v
	}
	return value.Str(c.text(v))
}

// items returns the elements of an iterable, for reading.
func (c *call) items(v value.Value) (items row) {
	if c.ok() {
		items, c.err = arg.Items(c.rt, v, c.function)
	}
	return items
}

// choice returns v as one of the given words, which the error calls what.
func (c *call) choice(v value.Value, what string, words ...string) string {
	word := c.text(v)
	if !slices.Contains(words, word) {
		c.typeErrorf("「%s」不认识的%s「%s」—— 只能是：%s", c.function, what, word, strings.Join(words, " / "))
	}
	return word
}

// column returns the first column of t with that name. After a failure it is 0.
func (c *call) column(t *Table, name value.Value) int {
	wanted := c.text(name)
	i := slices.IndexFunc(t.Header, func(v value.Value) bool { return v.Str() == wanted })
	if i < 0 && c.ok() {
		c.fail(value.TypeErrorf("表格里没有「%s」这一列", wanted).WithHint(c.describeHeader(t, wanted)))
	}
	return max(i, 0)
}

// columns takes one name or a list of them. After a failure it is empty.
func (c *call) columns(t *Table, names value.Value) (columns []int) {
	given := row{names}
	if names.Is(value.KindList) {
		given = names.List().Items()
	}
	if len(given) == 0 {
		c.typeErrorf("「%s」至少要给一个列名", c.function)
	}
	for _, name := range given {
		if columns = append(columns, c.column(t, name)); !c.spend(len(t.Header)) {
			return nil
		}
	}
	return columns
}

// columnsOrAll is [call.columns] where 空 means every column.
func (c *call) columnsOrAll(t *Table, names value.Value) []int {
	if names.IsNone() {
		return t.otherColumns()
	}
	return c.columns(t, names)
}
