package tables

import (
	"slices"
	"strings"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/text"
	"jishi/vm/value"
)

func toText(c *call, t *Table, _ row) value.Value {
	if len(t.Header) == 0 {
		return c.blank
	}
	columns := make([]text.Column, len(t.Header))
	for i, name := range t.Header {
		column := &columns[i]
		column.Add(name.Str())
		column.Add("") // the dashes, once the width is known
		var hasNumber, hasOther bool
		for _, r := range t.Rows {
			v := cellOr(r, i, c.blank)
			if !isMissing(v) {
				hasNumber, hasOther = hasNumber || arg.IsReal(v), hasOther || !arg.IsReal(v)
			}
			shown := c.text(v)
			if !c.spend(len(shown) + value.ItemSize) {
				return value.None
			}
			column.Add(shown)
		}
		column.Cells[1], column.Left = strings.Repeat("-", column.Width), hasOther || !hasNumber
	}
	laidOut, err := text.LayOut(c.rt, columns, len(t.Rows)+2)
	c.fail(err)
	return laidOut
}

func toTSV(c *call, t *Table, args row) value.Value {
	var out strings.Builder
	for n, r := range c.each(slices.Concat([]row{t.Header}, t.Rows), 0) {
		if n > 0 {
			out.WriteByte('\n')
		}
		for i, v := range r {
			field := c.text(v)
			if value.Truth(args[0]) {
				field = guardUnquoted(field)
			}
			if strings.ContainsAny(field, "\t\r\n") {
				return c.typeErrorf("第 %d 行第 %d 格里含制表符或换行，TSV 装不下 —— 要写这种内容请用 表格.写表格 存成 CSV", n+1, i+1)
			} else if out.Len()+len(field) >= value.MaxTextSize {
				return c.fail(c.rt.ReserveText(int64(out.Len() + len(field) + 1)))
			} else if !c.spend(len(field)) {
				return value.None
			} else if i > 0 {
				out.WriteByte('\t')
			}
			out.WriteString(field)
		}
	}
	return value.Str(out.String())
}
