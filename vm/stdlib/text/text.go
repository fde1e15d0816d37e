// Package text is the module 文本.
package text

import (
	"slices"
	"strings"
	"unicode/utf8"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares 文本.
func Module() module.Def {
	return module.Def{Help: "拼接、对齐、格式化和判断文本", Funcs: []*value.Builtin{
		value.Func(`拼接(序列, 分隔符="")`, "把各个元素连成一段文本", join),
		value.Func("显示宽度(值)", "在终端里占几列，汉字算两列", displayWidth),
		value.Func(`左对齐(文本, 宽度, 填充=" ")`, "在右边补到这么多列", padder(alignLeft)),
		value.Func(`右对齐(文本, 宽度, 填充=" ")`, "在左边补到这么多列", padder(alignRight)),
		value.Func(`居中(文本, 宽度, 填充=" ")`, "在两边补到这么多列", padder(alignCentre)),
		value.Func(`填充(文本, 宽度, 填充字符=" ")`, "同 居中", padder(alignCentre)),
		value.Func("补零(文本, 宽度)", "在左边补 0，正负号留在最前面", padWithZeros),
		value.Func("重复(文本, 次数)", "把文本重复这么多遍", repeat),
		value.Func("计数(文本, 子串)", "子串出现了几次，重叠的不算", arg.OnTexts(count)),
		value.Func("是数字(文本)", "是否不为空，而且全是数字", predicate(all(isDigit))),
		value.Func("是字母(文本)", "是否不为空，而且全是字母或汉字", predicate(all(isLetter))),
		value.Func("是空白(文本)", "是否不为空，而且全是空白", predicate(all(value.IsSpace))),
		value.Func("是大写(文本)", "是否有大写字母，而且没有小写字母", predicate(onlyCase(isUpper, isLower))),
		value.Func("是小写(文本)", "是否有小写字母，而且没有大写字母", predicate(onlyCase(isLower, isUpper))),
		value.Func("首字母大写(文本)", "第一个字符大写，其余小写", capitalize),
		value.Func("去前缀(文本, 前缀)", "如果以前缀开头，就去掉它", arg.OnTexts(trimPrefix)),
		value.Func("去后缀(文本, 后缀)", "如果以后缀结尾，就去掉它", arg.OnTexts(trimSuffix)),
		value.Func("切成三段(文本, 分隔符)", "在第一个分隔符处切成 [前, 分隔符, 后]", arg.OnTexts(partition)),
		value.Func("按行拆分(文本)", "各行组成的列表，不带换行符", splitLines),
		value.Func(`截断(文本, 宽度, 省略号="…")`, "超过这么多个字符就截短，并加上省略号", truncate),
		value.Func("格式化(模板, *参数)", "把参数填进模板里的 {}、{0} 或 {:.2f}", format),
		value.Func("小数位(值, 位=2)", "四舍五入，写出正好这么多位小数", fixed("小数位", 0, "")),
		value.Func("百分比(值, 位=0)", "写成百分数，例如 0.125 得 13%", fixed("百分比", 2, "%")),
		value.Func("千分位(值)", "整数部分每三位加一个逗号", thousands),
		value.Func("对齐表(行们, 小数位=空)", "把一张表排成各列对齐的文本", table),
	}}
}

// shortText is the size of the buffers, on the stack, in which most results fit.
const shortText = 128

func join(rt *value.Runtime, args []value.Value) (value.Value, error) {
	separator, err := arg.Text(rt, args[1])
	if err != nil {
		return value.Value{}, err
	}
	items, err := rt.Items(args[0])
	if err != nil {
		return value.Value{}, err
	}
	size := int64(len(separator)) * int64(max(len(items)-1, 0))
	for _, item := range items {
		if !item.Is(value.KindText) {
			return joinValues(rt, items, separator)
		}
		size += int64(len(item.Str()))
	}
	if size <= value.MaxQuickJoin {
		return rt.Join(separator, items...)
	}
	if err := rt.ReserveText(size); err != nil {
		return value.Value{}, err
	}
	var joined strings.Builder
	joined.Grow(int(size))
	for i, item := range items {
		if i > 0 && separator != "" {
			joined.WriteString(separator)
		}
		joined.WriteString(item.Str())
	}
	return value.Str(joined.String()), nil
}

// joinValues is join for items whose size as text is not known beforehand.
func joinValues(rt *value.Runtime, items []value.Value, separator string) (_ value.Value, err error) {
	var meter limit.Meter
	joined := make([]byte, 0, shortText)
	// A 文本 method may change the list that holds the items.
	for i, item := range slices.Clone(items) {
		if i > 0 {
			joined = append(joined, separator...)
		}
		if joined, err = rt.AppendText(joined, item); err != nil {
			return value.Value{}, err
		}
		if err := meter.Text(rt, len(joined)); err != nil {
			return value.Value{}, err
		}
	}
	return rt.StrOf(joined), nil
}

func repeat(rt *value.Runtime, args []value.Value) (value.Value, error) {
	r := arg.NewReader(rt)
	s, times := r.Text(args[0]), r.Int(args[1])
	if r.Err != nil {
		return value.Value{}, r.Err
	}
	return rt.Mul(value.Str(s), value.Int(int64(times)))
}

func count(_ *value.Runtime, s, part string) (value.Value, error) {
	return value.Int(int64(strings.Count(s, part))), nil
}

func trimPrefix(rt *value.Runtime, s, prefix string) (value.Value, error) {
	return rt.Str(strings.TrimPrefix(s, prefix)), nil
}

func trimSuffix(rt *value.Runtime, s, suffix string) (value.Value, error) {
	return rt.Str(strings.TrimSuffix(s, suffix)), nil
}

func partition(rt *value.Runtime, s, separator string) (value.Value, error) {
	if separator == "" {
		return value.Value{}, value.ValueErrorf("分隔符不能是空文本")
	}
	before, after, found := strings.Cut(s, separator)
	if !found {
		separator = ""
	}
	return value.ListOf(rt.Str(before), rt.Str(separator), rt.Str(after)), nil
}

func splitLines(rt *value.Runtime, args []value.Value) (value.Value, error) {
	s, err := arg.Text(rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	return Lines(rt, s)
}

// Lines returns the list of the lines of s, which end at any Unicode line break.
func Lines(rt *value.Runtime, s string) (value.Value, error) {
	expected := strings.Count(s, "\n") + 1
	if err := rt.Reserve(int64(expected), 2*value.ItemSize); err != nil {
		return value.Value{}, err
	}
	lines := make([]value.Value, 0, expected)
	for s != "" {
		var line string
		line, s = cutLine(s)
		lines = append(lines, rt.Str(line))
	}
	return value.NewList(lines), nil
}

func cutLine(s string) (line, rest string) {
	for i := range len(s) {
		// Every line break starts with one of these bytes.
		if c := s[i]; c >= ' ' && c != 0xC2 && c != 0xE2 {
			continue
		}
		switch r, size := utf8.DecodeRuneInString(s[i:]); r {
		case '\r':
			return s[:i], strings.TrimPrefix(s[i+1:], "\n")
		case '\n', '\v', '\f', 0x1C, 0x1D, 0x1E, 0x85, 0x2028, 0x2029:
			return s[:i], s[i+size:]
		}
	}
	return s, ""
}

func truncate(rt *value.Runtime, args []value.Value) (value.Value, error) {
	r := arg.NewReader(rt)
	s, length, ellipsis := r.Text(args[0]), r.Int(args[1]), r.Text(args[2])
	switch {
	case r.Err != nil:
		return value.Value{}, r.Err
	case length < 0:
		return value.Value{}, value.TypeErrorf("「截断」的宽度不能是负数，得到了 %s", rt.Show(args[1]))
	case prefix(s, length) == s:
		return value.Str(s), nil
	}
	ellipsis = prefix(ellipsis, length)
	return value.Str(prefix(s, length-utf8.RuneCountInString(ellipsis)) + ellipsis), nil
}

// prefix returns the first n code points of s.
func prefix(s string, n int) string {
	for i := range s {
		if n--; n < 0 {
			return s[:i]
		}
	}
	return s
}
