// Package tables is the module 表格: CSV files, and tables in memory.
package tables

import (
	"fmt"

	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares 表格.
func Module() module.Def {
	m := maker{&value.NativeType{Name: "表格"}}
	const plain, advice = "需要一个表格，但得到了「%[2]s」", "「%s」要传一个表格（现在是「%s」）—— 用 表格.读表格 或 表格.从记录 得到"
	basic, derived := m.onTable(plain), m.onTable(advice)
	return module.Def{Help: "CSV 文件的读写，表格的筛选、汇总和变形", Funcs: []*value.Builtin{
		m.function("读表格(路径)", "把 CSV 文件读成表格；第一行是表头，每格都是文本", readTable),
		m.function("读字典表格(路径)", "把 CSV 文件读成字典的列表", readDicts),
		m.function("写表格(路径, 行列表, 防公式=真)", "把表格或行的列表写成 CSV；像公式的文本前面会加 '，真要写公式就把 防公式 设成假", writeRows),
		m.function("写字典表格(路径, 字典列表, 防公式=真)", "把字典的列表写成 CSV；表头是第一个字典的键", writeDicts),
		m.function("追加(路径, 行, 防公式=真)", "在 CSV 文件末尾加一行；文件不存在就新建", appendRow),
		m.function("从记录(记录们)", "把字典的列表变成表格", fromRecords),
		m.function("转记录(t)", "把表格变成字典的列表", toRecords),
		m.function("转置(行列表)", "行列互换后的列表", transpose),
		basic("表头(t)", "列名的列表", header),
		basic("数据行(t)", "各行的列表，不含表头", dataRows),
		basic("挑选(t, 列)", "一列的值；给列名的列表就是各行的这几列", pick),
		basic("筛选(t, 列名, 值)", "这一列等于值的那些行", filter),
		basic("排序按(t, 列名, 倒序=假)", "按一列排好序的表格：数字在前，其余按文本", sortBy),
		basic("汇总(t, 列名)", "一列的个数、总和、平均、最大和最小", summarize),
		basic("分组汇总(t, 分组列, 值列)", "每一组的 汇总", summarizeGroups),
		basic(`连接(表甲, 表乙, 键甲, 键乙="")`, "给表甲的每行接上表乙里键相等的第一行", innerJoin),
		derived("转文本(t)", "各列对齐的文本", toText),
		derived("转TSV(t, 防公式=假)", "用制表符分隔的文本；要贴进电子表格就把 防公式 设成真，像公式的文本前面会加 '", toTSV),
		derived(`透视(t, 行, 列, 值, 聚合="求和")`, "透视表；聚合是 求和、平均、计数、最大 或 最小", pivot),
		derived(`按列分组(t, 分组列们, 值列, 聚合="求和")`, "每组一行的表格", groupBy),
		derived("融化(t, 保留列们)", "宽表变长表：其余的列变成「变量」和「值」", melt),
		derived("展开列(t, 键列, 值列)", "长表变宽表：键列的每个值变成一列", spread),
		derived(`填充缺失(t, 列, 方法="前向")`, "填上一列的空格子；方法是 前向、平均，或者要填的值", fillMissing),
		derived("丢弃缺失(t, 列们=空)", "去掉这些列里有空格子的行", dropMissing),
		derived("取列(t, 列们)", "只有这几列的表格", selectColumns),
		derived("切片行(t, 起=0, 止=空)", "只有这一段行的表格", sliceRows),
		derived("去重(t, 列们=空)", "这些列都相同的行只留第一行", distinct),
		derived(`转换列(t, 列, 类型="整数")`, "把一列转成 整数、小数 或 文本", convertColumn),
		derived(`合并(甲, 乙, 键甲, 键乙="", 方式="左")`, "按键的文本接起两个表格；方式是 左、内 或 外", merge),
		derived(`按时间重采样(表, 时间列, 周期="月", 值列=空, 聚合="求和")`, "按 月 或 年 分组的表格", resample),
	}}
}

// A Table is the state of a 表格. It never changes, so tables share their rows.
// A row may be shorter or longer than the header, whose names are texts.
type Table struct {
	Header row
	Rows   []row
}

type row = []value.Value

// Save implements [value.Saver], since a cell may be a list or the like.
func (t *Table) Save(s *value.Snapshot) {
	s.Visit(t.Header...)
	for _, r := range t.Rows {
		s.Visit(r...)
		s.AddSize(rowSize(len(r)))
	}
}

func (t *Table) String() string {
	return fmt.Sprintf("<表格 %d 行 x %d 列>", len(t.Rows), len(t.Header))
}

// rowSize is roughly the bytes of a row, without what its cells refer to.
func rowSize(cells int) int { return limit.ListSize + cells*value.ItemSize }

// cellOr returns cell i of r, or absent if r ends before it.
func cellOr(r row, i int, absent value.Value) value.Value {
	if i < len(r) {
		return r[i]
	}
	return absent
}

func cell(r row, i int) value.Value { return cellOr(r, i, value.None) }

// appendCells adds the given cells of r to dst.
func appendCells(dst, r row, columns []int, absent value.Value) row {
	for _, i := range columns {
		dst = append(dst, cellOr(r, i, absent))
	}
	return dst
}

func isMissing(v value.Value) bool { return v.IsNone() || v.Is(value.KindText) && v.Str() == "" }

// otherColumns returns the columns of t but those excluded.
func (t *Table) otherColumns(excluded ...int) (columns []int) {
	skip := make([]bool, len(t.Header))
	for _, i := range excluded {
		skip[i] = true
	}
	for i := range t.Header {
		if !skip[i] {
			columns = append(columns, i)
		}
	}
	return columns
}

// names returns the given part of the header.
func (t *Table) names(columns []int) row { return appendCells(nil, t.Header, columns, value.None) }
