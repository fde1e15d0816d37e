package text

import (
	"bytes"
	"slices"
	"strings"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/digits"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/value"
)

const maxTablePlaces = 10

// A Column is one column of a table of text.
type Column struct {
	Cells []string
	Width int
	Left  bool // aligned left, as columns are that hold more than numbers
}

// Add appends a cell, and widens the column to fit it.
func (c *Column) Add(cell string) {
	c.Cells, c.Width = append(c.Cells, cell), max(c.Width, columnsOf(cell))
}

func table(rt *value.Runtime, args []value.Value) (value.Value, error) {
	rows, err := tableRows(rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	places := args[1]
	if !places.IsNone() {
		if !value.IsInteger(places) {
			return value.Value{}, value.TypeErrorf("「对齐表」的小数位要是不给或整数，给的是 %s", rt.Show(places))
		}
		if n := arg.Clamp(places); n < 0 || n > maxTablePlaces {
			return value.Value{}, value.ValueErrorf("「对齐表」的小数位要在 0 到 %d 之间（给的是 %s）", maxTablePlaces, rt.Show(places))
		}
	}
	var meter limit.Meter
	columns := make([]Column, len(rows[0]))
	for _, row := range rows {
		for i, v := range row {
			cell, err := cellText(rt, v, places)
			if err == nil {
				err = meter.Add(rt, len(cell))
			}
			if err != nil {
				return value.Value{}, err
			}
			columns[i].Add(cell)
			columns[i].Left = columns[i].Left || !arg.IsReal(v)
		}
	}
	return LayOut(rt, columns, len(rows))
}

// tableRows returns copies of the rows of v, all of one length.
func tableRows(rt *value.Runtime, v value.Value) ([][]value.Value, error) {
	const wanted = "「对齐表」要传一列值或一张表（列表）"
	switch {
	case v.Is(value.KindText) || v.Is(value.KindBytes):
		return nil, value.TypeErrorf(wanted + "，不能传文本")
	case !v.Iterable():
		return nil, value.TypeErrorf(wanted)
	}
	items, err := rt.Items(v)
	switch items = slices.Clone(items); {
	case err != nil:
		return nil, err
	case len(items) == 0:
		return nil, value.ValueErrorf("「对齐表」要至少有一个值，现在是空的")
	case !items[0].Is(value.KindList):
		return [][]value.Value{items}, nil
	}
	columns := items[0].List().Len()
	if err := rt.Reserve(int64(len(items)), int64(columns)*2*value.ItemSize); err != nil {
		return nil, err
	}
	rows := make([][]value.Value, len(items))
	for i, item := range items {
		row, err := rt.Items(item)
		if err != nil {
			return nil, err
		}
		if len(row) != columns {
			return nil, value.ValueErrorf("「对齐表」每行的列数要相同：第 1 行有 %d 列，第 %d 行有 %d 列", columns, i+1, len(row))
		}
		rows[i] = slices.Clone(row)
	}
	return rows, nil
}

func cellText(rt *value.Runtime, v, places value.Value) (string, error) {
	shown, err := arg.Text(rt, v)
	if places.IsNone() || !arg.IsReal(v) || strings.Contains(shown, "e") {
		return shown, err
	}
	n, finite := digits.Of(rt, v)
	if !finite {
		return shown, err
	}
	rounded := n.Round(int(places.Int()))
	rounded.Negative = n.Negative
	return rounded.Format(int(places.Int())), err
}

// LayOut returns the first rows of columns as lines, with two spaces between cells.
func LayOut(rt *value.Runtime, columns []Column, rows int) (value.Value, error) {
	var meter limit.Meter
	var out []byte
	for row := range rows {
		if row > 0 {
			out = append(out, '\n')
		}
		start := len(out)
		for _, c := range columns {
			left, right := strings.Repeat(" ", c.Width-columnsOf(c.Cells[row])), ""
			if c.Left {
				left, right = right, left
			}
			out = append(out, left+c.Cells[row]+right+"  "...)
			if err := meter.Text(rt, len(out)); err != nil {
				return value.Value{}, err
			}
		}
		out = out[:start+len(bytes.TrimRightFunc(out[start:], value.IsSpace))]
	}
	return value.StrOf(out), nil
}
