package tables

import (
	"cmp"
	"slices"

	"jishi/vm/value"
)

func pivot(c *call, t *Table, args row) value.Value {
	method, down, across := c.method(args[3]), c.column(t, args[0]), c.column(t, args[1])
	a := c.aggregator(method, t, args[2])
	if !c.ok() {
		return value.None
	}
	var columns labels
	tallies := map[[2]int]tally{}
	rows := c.group(t, []int{down}, func(group int, r row) {
		at := [2]int{group, columns.id(c, cell(r, across))}
		sum := tallies[at]
		a.add(&sum, r)
		tallies[at] = sum
	})
	for i := range c.each(rows, len(columns.values)) {
		for j := range columns.values {
			rows[i] = append(rows[i], a.result(tallies[[2]int{i, j}]))
		}
	}
	return c.newTable(append(row{t.Header[down]}, columns.texts(c)...), rows)
}

func melt(c *call, t *Table, args row) value.Value {
	kept := c.columns(t, args[0])
	melted, width := t.otherColumns(kept...), len(kept)+2
	var rows []row
	for _, r := range c.each(t.Rows, width*len(melted)) {
		for _, column := range melted {
			rows = append(rows, append(appendCells(make(row, 0, width), r, kept, value.None), t.Header[column], cell(r, column)))
		}
	}
	return c.newTable(append(t.names(kept), value.Str("变量"), value.Str("值")), rows)
}

func spread(c *call, t *Table, args row) value.Value {
	keyColumn, valueColumn := c.column(t, args[0]), c.column(t, args[1])
	if !c.ok() {
		return value.None
	}
	others := t.otherColumns(keyColumn, valueColumn)
	var columns labels
	cells := map[[2]int]value.Value{}
	rows := c.group(t, others, func(group int, r row) {
		cells[[2]int{group, columns.id(c, cell(r, keyColumn))}] = cell(r, valueColumn)
	})
	for i := range c.each(rows, len(columns.values)) {
		for j := range columns.values {
			rows[i] = append(rows[i], cmp.Or(cells[[2]int{i, j}], c.blank))
		}
	}
	return c.newTable(append(t.names(others), columns.texts(c)...), rows)
}

// A join matches each row of a table with the first row of another that has its key.
type join struct {
	keyOf     func(value.Value) value.Value
	keepLeft  bool // rows of the first table that match nothing
	keepRight bool // and those of the second
}

func innerJoin(c *call, left *Table, args row) value.Value {
	rightKey := args[2]
	if !value.Truth(rightKey) {
		rightKey = args[1]
	}
	return join{keyOf: func(v value.Value) value.Value { return v }}.run(c, left, c.table(args[0]), args[1], rightKey)
}

func merge(c *call, left *Table, args row) value.Value {
	right, rightKey, kind := c.table(args[0]), args[2], c.choice(args[3], "连接方式", "左", "内", "外")
	if isMissing(rightKey) {
		rightKey = args[1]
	}
	return join{c.label, kind != "内", kind == "外"}.run(c, left, right, args[1], rightKey)
}

func (j join) run(c *call, left, right *Table, leftKey, rightKey value.Value) value.Value {
	leftColumn, rightColumn := c.column(left, leftKey), c.column(right, rightKey)
	if !c.ok() {
		return value.None
	}
	var keys labels
	var firsts []row // of the right table, by the number of their key
	for _, r := range c.each(right.Rows, 0) {
		if keys.id(c, j.keyOf(cell(r, rightColumn))) == len(firsts) {
			firsts = append(firsts, r)
		}
	}
	own, added := left.otherColumns(), right.otherColumns(rightColumn)
	header := slices.Concat(left.Header, right.names(added))
	var rows []row
	matched := make([]bool, len(firsts))
	for _, r := range c.each(left.Rows, len(header)) {
		id := keys.find(c, j.keyOf(cell(r, leftColumn)))
		if id < 0 && !j.keepLeft {
			continue
		}
		joined := appendCells(make(row, 0, len(header)), r, own, value.None)
		if id >= 0 {
			joined, matched[id] = appendCells(joined, firsts[id], added, value.None), true
		}
		rows = append(rows, padded(joined, len(header), c.blank))
	}
	for id, r := range firsts {
		if j.keepRight && !matched[id] && c.spend(rowSize(len(header))) {
			lone := padded(make(row, 0, len(header)), len(own), c.blank)
			lone[leftColumn] = cell(r, rightColumn)
			rows = append(rows, appendCells(lone, r, added, value.None))
		}
	}
	return c.newTable(header, rows)
}
