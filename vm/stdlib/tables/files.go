package tables

import (
	"cmp"
	"io"
	"iter"
	"slices"
	"strings"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/value"
	"jishi/vm/world"
)

// bom starts a file that is written, so that Excel takes it for UTF-8.
const bom = "\uFEFF"

func (c *call) path(v value.Value) string {
	if v.IsNone() {
		c.typeErrorf("需要提供文件路径")
	}
	return c.text(v)
}

func (c *call) readText(path string) string {
	if !c.ok() {
		return ""
	}
	content, err := c.rt.World.ReadFile(path)
	if world.KindOf(err) == world.NotFound {
		c.fail(outside.FileErrorf("找不到文件「%s」", path))
	}
	c.fail(outside.HintedFailure(err, "文件「"+path+"」读不出来"))
	text, ok := source.DecodeText(content)
	if !ok {
		c.fail(outside.FileErrorf("文件「%s」读不出来：它不是 UTF-8 编码", path).WithHint("在 Excel 或 WPS 里把它另存为「CSV UTF-8」"))
	}
	return text
}

// records yields the records of the file at path. Each is the caller's to keep.
func (c *call) records(path string) iter.Seq[row] {
	return func(yield func(row) bool) {
		s := newScanner(c.readText(path))
		for c.fail(delimiterError(path, s)); c.ok(); {
			fields, err := s.next()
			if err == io.EOF {
				return
			} else if err != nil {
				c.fail(outside.FileErrorf("文件「%s」读不出来：第 %d 行的引号不配对", path, s.line()).
					WithHint(`用引号开头的格子要用引号结尾；格子里的引号要写两遍，例如 "他说""好"""`))
			} else if c.spend(rowSize(2*len(fields)) + s.offset() - s.start) {
				record := make(row, len(fields))
				for i, field := range fields {
					record[i] = value.Str(unguard(field))
				}
				if !yield(record) {
					return
				}
			}
		}
	}
}

func readTable(c *call, args row) value.Value {
	path := c.path(args[0])
	records := slices.Collect(c.records(path))
	if len(records) == 0 {
		return c.fail(outside.FileErrorf("文件「%s」是空的，没有表头", path))
	}
	return c.newTable(records[0], records[1:])
}

func readDicts(c *call, args row) value.Value {
	var header, dicts row
	var top []row
	path := c.path(args[0])
	for record := range c.records(path) {
		if header == nil {
			header = record
			continue
		} else if len(top) < topRows {
			top = append(top, record)
		}
		dict := value.NewDict(len(header))
		for i, name := range header {
			dict.Put(name, cell(record, i))
		}
		if len(record) > len(header) {
			dict.Put(value.None, value.ListOf(record[len(header):]...))
		}
		dicts = append(dicts, dict.Value())
		c.spend(rowSize(len(header)))
	}
	if hint := c.titleHint(header, top); hint != "" {
		return c.fail(outside.FileErrorf("文件「%s」读不出来：第一行像是标题，不是表头", path).WithHint(hint))
	}
	return value.NewList(dicts)
}

// A sheet is CSV that is being written.
type sheet struct {
	*call
	out     []byte
	guarded bool // against text that a spreadsheet would run as a formula
}

func (c *call) newSheet(guarded value.Value) *sheet {
	return &sheet{call: c, out: []byte(bom), guarded: value.Truth(guarded)}
}

// isEmpty reports whether the sheet is a new file with nothing in it yet.
func (s *sheet) isEmpty() bool { return string(s.out) == bom }

func (s *sheet) add(record row) {
	for i, v := range record {
		var field string
		if !v.IsNone() {
			field = s.text(v)
		}
		if s.guarded {
			field = guard(field)
		}
		if !s.spend(len(field) + 1) {
			return
		}
		if i > 0 {
			s.out = append(s.out, ',')
		}
		if s.wouldMislead(field, len(record)) {
			s.out = appendQuoted(s.out, field)
		} else {
			s.out = appendField(s.out, field)
		}
	}
	s.out = append(s.out, "\r\n"...)
}

// wouldMislead reports whether field, as the next of a record of that width, needs
// quotes that CSV itself does not ask for: without them its line would be taken
// for a blank one, for one with another delimiter, or for one that names a delimiter.
func (s *sheet) wouldMislead(field string, width int) bool {
	if width == 1 {
		return strings.TrimSpace(field) == "" || s.isEmpty() && strings.ContainsAny(field, otherDelimiters)
	}
	return s.isEmpty() && field == declaration
}

// store hands the finished content to an effect that writes it.
func (s *sheet) store(write func(path, content string) error, path string) value.Value {
	if s.ok() {
		s.failWriting(write(path, string(s.out)), path)
	}
	return value.None
}

func (s *sheet) failWriting(err error, path string) {
	s.fail(outside.HintedFailure(err, "没法写入文件「"+path+"」"))
}

func writeRows(c *call, args row) value.Value {
	path, s := c.path(args[0]), c.newSheet(args[2])
	if t, ok := value.StateOf[*Table](args[1]); ok {
		s.add(t.Header)
		for _, r := range c.each(t.Rows, 0) {
			s.add(r)
		}
	} else {
		for _, r := range c.items(args[1]) {
			s.add(c.items(r))
		}
	}
	return s.store(c.rt.World.WriteFile, path)
}

func writeDicts(c *call, args row) value.Value {
	path, s := c.path(args[0]), c.newSheet(args[2])
	if !args[1].Is(value.KindList) || args[1].List().Len() == 0 {
		return c.typeErrorf("「写字典表格」需要一个非空的字典列表")
	}
	var header, record row
	var first *value.Table
	for n, item := range args[1].List().Items() {
		if !item.Is(value.KindDict) {
			return c.typeErrorf("列表里的元素应该是字典，但出现了「%s」", c.rt.Show(item))
		} else if n == 0 {
			first, header = item.Table(), item.Table().Keys()
			s.add(header)
		}
		for key := range item.Table().All() {
			if !first.Has(key) {
				return c.fail(value.ValueErrorf("「写字典表格」：第 %d 个字典的键「%s」在第一个字典里没有，写不进去", n+1, c.rt.Show(key)).
					WithHint("表头取自第一个字典；要所有的键，用 表格.写表格(路径, 表格.从记录(字典列表))"))
			}
		}
		record = record[:0]
		for _, key := range header {
			record = append(record, cmp.Or(item.Table().Get(key), value.None))
		}
		if s.add(record); !c.spend(len(header)) {
			break
		}
	}
	return s.store(c.rt.World.WriteFile, path)
}

func appendRow(c *call, args row) value.Value {
	path, record, s := c.path(args[0]), c.items(args[1]), c.newSheet(args[2])
	if !c.ok() {
		return value.None
	}
	ends, err := c.rt.World.ReadEnds(path, len(bom))
	switch {
	case strings.HasPrefix(ends.First, "\xFF\xFE"), strings.HasPrefix(ends.First, "\xFE\xFF"):
		err = &world.Error{Kind: world.Failed, Detail: "它是 UTF-16 编码的，请先另存为「CSV UTF-8」"}
	case ends.Last == bom, strings.HasSuffix(ends.Last, "\n"), strings.HasSuffix(ends.Last, "\r"):
		s.out = nil
	case ends.Last != "":
		s.out = []byte("\r\n")
	}
	s.failWriting(err, path)
	s.add(record)
	return s.store(c.rt.World.AppendFile, path)
}
