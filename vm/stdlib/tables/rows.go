package tables

import (
	"cmp"
	"slices"
	"strings"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/value"
)

func fromRecords(c *call, args row) value.Value {
	if !args[0].Is(value.KindList) {
		return c.typeErrorf("「从记录」要传一个**字典列表**（例如 JSON 接口返回的那种）")
	}
	var names labels
	var rows []row
	for _, record := range args[0].List().Items() {
		if !record.Is(value.KindDict) {
			return c.typeErrorf("「从记录」的每一项都要是字典，遇到了「%s」", record.TypeName())
		}
		r := make(row, 0, len(names.values))
		for key, v := range record.Table().All() {
			i := names.id(c, c.label(key))
			r = padded(r, i+1, value.None)
			r[i] = v
		}
		if rows = append(rows, r); !c.spend(rowSize(cap(r))) {
			break
		}
	}
	for i, r := range rows {
		if !c.spend((len(names.values) - len(r)) * value.ItemSize) {
			break
		}
		rows[i] = padded(r, len(names.values), value.None)
	}
	return c.newTable(names.values, rows)
}

// padded extends r, which must be the caller's own, to at least width cells.
func padded(r row, width int, filler value.Value) row {
	for len(r) < width {
		r = append(r, filler)
	}
	return r
}

func toRecords(c *call, args row) value.Value {
	t, ok := value.StateOf[*Table](args[0])
	if !ok {
		return c.typeErrorf("「转记录」要传一个表格（用 表格.读表格 或 表格.从记录 得到）")
	} else if hint := c.titleHint(t.Header, t.Rows); hint != "" {
		return c.fail(value.ValueErrorf("「转记录」：表格的第一行像是标题，不是表头").WithHint(hint))
	}
	return c.listOf(t, 2*len(t.Header), func(r row) value.Value {
		r = r[:min(len(r), len(t.Header))]
		record := value.NewDict(len(r))
		for i, v := range r {
			record.Put(t.Header[i], v)
		}
		return record.Value()
	})
}

// listOf returns the list of what item makes of each row, which is about width values.
func (c *call) listOf(t *Table, width int, item func(row) value.Value) value.Value {
	items := make(row, 0, len(t.Rows))
	for _, r := range c.each(t.Rows, width) {
		items = append(items, item(r))
	}
	return value.NewList(items)
}

func transpose(c *call, args row) value.Value {
	var columns []row
	rows := c.items(args[0])
	for n, item := range rows {
		r := c.items(item)
		if n == 0 {
			columns = make([]row, len(r))
		}
		if !c.spend(rowSize(len(r))) {
			break
		} else if len(r) != len(columns) {
			return c.fail(value.ValueErrorf("「转置」每行的格数要相同：第 1 行有 %d 格，第 %d 行有 %d 格", len(columns), n+1, len(r)))
		}
		for i, v := range r {
			columns[i] = append(columns[i], v)
		}
	}
	lists := make(row, len(columns))
	for i, column := range columns {
		lists[i] = value.NewList(column)
	}
	return value.NewList(lists)
}

func header(_ *call, t *Table, _ row) value.Value { return value.ListOf(t.Header...) }

func dataRows(c *call, t *Table, _ row) value.Value {
	return c.listOf(t, len(t.Header), func(r row) value.Value { return value.ListOf(r...) })
}

func pick(c *call, t *Table, args row) value.Value {
	columns := c.columns(t, args[0])
	return c.listOf(t, len(columns), func(r row) value.Value {
		if args[0].Is(value.KindList) {
			return value.NewList(appendCells(make(row, 0, len(columns)), r, columns, value.None))
		}
		return cell(r, columns[0])
	})
}

func selectColumns(c *call, t *Table, args row) value.Value {
	columns := c.columns(t, args[0])
	rows := make([]row, len(t.Rows))
	for i, r := range c.each(t.Rows, len(columns)) {
		rows[i] = appendCells(make(row, 0, len(columns)), r, columns, c.blank)
	}
	return c.newTable(t.names(columns), rows)
}

// keep returns the table of those rows of t that are wanted.
func (c *call) keep(t *Table, wanted func(row) bool) value.Value {
	var rows []row
	for _, r := range c.each(t.Rows, 0) {
		if wanted(r) {
			rows = append(rows, r)
		}
	}
	return c.newTable(t.Header, rows)
}

func (c *call) equal(a, b value.Value) bool {
	equal, err := value.Equal(a, b)
	c.fail(err)
	return equal
}

func filter(c *call, t *Table, args row) value.Value {
	column := c.column(t, args[0])
	return c.keep(t, func(r row) bool { return c.equal(cell(r, column), args[1]) })
}

func dropMissing(c *call, t *Table, args row) value.Value {
	columns := c.columnsOrAll(t, args[0])
	return c.keep(t, func(r row) bool {
		return !slices.ContainsFunc(columns, func(i int) bool { return i < len(r) && isMissing(r[i]) })
	})
}

func distinct(c *call, t *Table, args row) value.Value {
	columns := c.columnsOrAll(t, args[0])
	var seen combinations
	key := make(row, len(columns))
	return c.keep(t, func(r row) bool {
		for i, column := range columns {
			key[i] = c.label(cellOr(r, column, c.blank))
		}
		_, isNew := seen.id(c, key)
		return isNew
	})
}

func sliceRows(c *call, t *Table, args row) value.Value {
	read := arg.NewReader(c.rt)
	bound := func(v value.Value, usual int) int {
		if v.IsNone() {
			return usual
		}
		i := read.Int(v)
		if i < 0 {
			i += len(t.Rows)
		}
		return min(max(i, 0), len(t.Rows))
	}
	start, end := bound(args[0], 0), bound(args[1], len(t.Rows))
	c.fail(read.Err)
	return c.newTable(t.Header, t.Rows[start:max(start, end)])
}

// A sortKey orders numbers by value, and after them all else by its text.
type sortKey struct {
	number float64
	text   string
	isText bool
	row    int
}

func (a sortKey) compare(b sortKey) int {
	switch {
	case a.isText && b.isText:
		return strings.Compare(a.text, b.text)
	case a.isText:
		return 1
	case b.isText:
		return -1
	}
	return cmp.Compare(a.number, b.number)
}

func sortBy(c *call, t *Table, args row) value.Value {
	column, direction := c.column(t, args[0]), 1
	if value.Truth(args[1]) {
		direction = -1
	}
	keys := make([]sortKey, 0, len(t.Rows))
	for i, r := range c.each(t.Rows, 0) {
		if n, ok := number(c.rt, cell(r, column)); ok {
			keys = append(keys, sortKey{number: n, row: i})
		} else {
			keys = append(keys, sortKey{text: c.text(cell(r, column)), isText: true, row: i})
		}
	}
	slices.SortFunc(keys, func(a, b sortKey) int { return cmp.Or(direction*a.compare(b), a.row-b.row) })
	rows := make([]row, len(keys))
	for i, key := range keys {
		rows[i] = t.Rows[key.row]
	}
	return c.newTable(t.Header, rows)
}

// rewrite returns t with a column's cells replaced by what change makes of them and their row's number.
func (c *call) rewrite(t *Table, column int, change func(v value.Value, rowNumber int) value.Value) value.Value {
	rows := make([]row, len(t.Rows))
	for i, r := range c.each(t.Rows, len(t.Header)) {
		rows[i] = padded(slices.Clone(r), column+1, c.blank)
		rows[i][column] = change(rows[i][column], i+1)
	}
	return c.newTable(t.Header, rows)
}

func fillMissing(c *call, t *Table, args row) value.Value {
	column, filler := c.column(t, args[0]), args[1]
	var method string
	if filler.Is(value.KindText) {
		method = filler.Str()
	}
	switch method {
	case "前向":
		filler = value.Value{}
	case "平均":
		mean, known := aggregator{c, method, column, c.text(args[0])}, tally{}
		for _, r := range c.each(t.Rows, 0) {
			mean.add(&known, r)
		}
		if known.count == 0 {
			return c.newTable(t.Header, t.Rows)
		}
		filler = mean.result(known)
	}
	return c.rewrite(t, column, func(v value.Value, _ int) value.Value {
		if isMissing(v) {
			return cmp.Or(filler, v)
		} else if method == "前向" {
			filler = v
		}
		return v
	})
}

func convertColumn(c *call, t *Table, args row) value.Value {
	kind := c.choice(args[1], "类型", "整数", "小数", "文本")
	return c.rewrite(t, c.column(t, args[0]), func(v value.Value, rowNumber int) value.Value {
		if isMissing(v) {
			return v
		} else if kind == "文本" {
			return c.label(v)
		}
		// Through a 小数, a long integer such as an identity number would lose digits.
		if kind == "整数" && (v.Is(value.KindText) || arg.IsNumeric(v)) {
			if exact, err := c.rt.ToInt(v); err == nil {
				return exact
			}
		}
		if n, ok := number(c.rt, v); ok && kind == "小数" {
			return value.Float(n)
		} else if whole, err := c.rt.ToInt(value.Float(n)); ok && err == nil {
			return whole
		}
		return c.typeErrorf("「转换列」：第 %d 行的「%s」是「%s」，转不成%s", rowNumber, c.text(args[0]), c.rt.Show(v), kind)
	})
}
