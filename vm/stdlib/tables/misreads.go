package tables

import (
	"fmt"
	"slices"
	"strings"

	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/value"
)

// topRows is how many rows after the first are looked at for signs that a file
// is not laid out as its reader assumes.
const topRows = 10

// delimiterError reports a file whose header is one cell as it stands, but which
// another delimiter would cut into rows of one width. It is nil for any other.
func delimiterError(path string, s *scanner) error {
	if header, err := s.fork(',').next(); s.declared || err == nil && len(header) > 1 {
		return nil
	}
	for _, mark := range otherDelimiters {
		if !s.fork(mark).isGrid() {
			continue
		}
		name := "「" + string(mark) + "」"
		if mark == '\t' {
			name = "制表符"
		}
		return outside.FileErrorf("文件「%s」读不出来：它像是用%s分隔的，而 CSV 要用半角逗号", path, name).
			WithHint("把它另存为逗号分隔的 CSV，或者在最前面加一行 sep= 紧跟着分隔符；如果确实只有一列，给表头加上双引号")
	}
	return nil
}

// isGrid reports whether the top rows all have one width, of several cells.
func (s *scanner) isGrid() bool {
	for n := range topRows + 1 {
		record, err := s.next()
		if err != nil || len(record) != s.width || s.width < 2 {
			return err != nil && n > 1
		}
	}
	return true
}

// titleHint explains a header that is a title: only its first cell may be filled,
// and below it stand a row of several names and a row of that width. Otherwise it is "".
func (c *call) titleHint(header row, rows []row) string {
	if len(header) == 0 || filled(header[1:]) > 0 {
		return ""
	}
	rows = rows[:min(len(rows), topRows)]
	i := slices.IndexFunc(rows, func(r row) bool { return filled(r) > 1 })
	if i < 0 || i+1 == len(rows) || len(rows[i]) != len(rows[i+1]) || slices.ContainsFunc(rows[i], c.isNumber) {
		return ""
	}
	return fmt.Sprintf("表头看起来是 %s，请删掉它上面的标题和说明；要照原样取各行，用 表格.读表格 和 表格.数据行",
		c.rt.Show(value.ListOf(rows[i]...)))
}

func (c *call) isNumber(v value.Value) bool {
	_, ok := number(c.rt, v)
	return ok
}

// filled counts the cells of r that are not missing.
func filled(r row) (count int) {
	for _, v := range r {
		if !isMissing(v) {
			count++
		}
	}
	return count
}

// startsWithPeriod is false for a date that would fall into the wrong group if it
// were cut after its year or month. It is true for text that is no date at all.
func startsWithPeriod(date, period string) bool {
	switch digits := len(date) - len(strings.TrimLeft(date, "0123456789")); digits {
	case 0, 3, len("2026"), len("202609"):
		return true
	case 1, 2: // as in 1/9/2026
		return len(date) < len("1/9/26")
	case len("20260901"), len("20260901083000"):
		return period == "年"
	}
	return false // a spreadsheet's count of days, or a timestamp
}

// describeHeader says why the header of t may lack a name.
func (c *call) describeHeader(t *Table, wanted string) string {
	hint := "表头是 " + c.rt.Show(value.ListOf(t.Header...))
	isWanted := func(v value.Value) bool {
		return v.Is(value.KindText) && strings.TrimFunc(v.Str(), value.IsSpace) == wanted
	}
	switch top := t.Rows[:min(len(t.Rows), topRows)]; {
	case slices.ContainsFunc(t.Header, isWanted):
		return hint + "；列名前后的空格也算在名字里"
	case slices.ContainsFunc(top, func(r row) bool { return slices.ContainsFunc(r, isWanted) }):
		return hint + "；表头要在文件的第一行，请删掉它上面的标题和说明"
	case len(t.Header) == 1 && strings.ContainsAny(t.Header[0].Str(), otherDelimiters):
		return hint + "，只有一列：文件要用半角逗号分隔，或者在第一行用 sep=; 这样的写法说明分隔符"
	}
	return hint
}
