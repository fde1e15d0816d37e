package settings

import (
	"cmp"
	"strings"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/value"
)

func trim(s string) string { return strings.TrimFunc(s, value.IsSpace) }

func takeSeparator(v value.Value) (string, error) {
	if !v.Is(value.KindText) || v.Str() == "" {
		return "", value.TypeErrorf("「分隔符」要传非空文本")
	}
	return v.Str(), nil
}

func decodePairs(rt *value.Runtime, f file, options []value.Value) (value.Value, error) {
	separator, err := takeSeparator(options[0])
	if err != nil {
		return value.Value{}, err
	}
	var meter limit.Meter
	pairs, number := value.NewDict(0), 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(f.text)) {
		number++
		if line = trim(line); line == "" || line[0] == '#' {
			continue
		}
		key, content, ok := strings.Cut(line, separator)
		if !ok {
			return value.Value{}, f.errorf("第 %d 行没有「%s」：%s", number, separator, rt.Show(value.Str(line))).WithHint(likelySlip(line))
		} else if key = trim(key); key == "" {
			return value.Value{}, f.errorf("第 %d 行的键是空的", number)
		}
		if err := meter.Add(rt, len(line)+4*value.ItemSize); err != nil {
			return value.Value{}, err
		}
		pairs.Put(value.Str(key), value.Str(unquote(trim(content))))
	}
	return pairs.Value(), nil
}

// likelySlip explains a line that lacks the separator.
func likelySlip(line string) string {
	switch {
	case strings.HasPrefix(line, "["):
		return "这种文件不分节；可以把节名写进键里，例如 数据库.端口 = 3306"
	case strings.HasPrefix(line, ";"), strings.HasPrefix(line, "//"), strings.HasPrefix(line, "＃"):
		return "注释要用半角的「#」开头"
	case strings.ContainsAny(line, "＝："):
		return "这一行里有全角的「＝」或「：」，要换成半角的分隔符"
	}
	return "每行要写成「键 = 值」；文件用的是别的分隔符就传 分隔符 参数"
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// unquote takes off the quotes around a whole value, or else a comment after it.
func unquote(s string) string {
	if len(s) >= 2 && isQuote(s[0]) && s[len(s)-1] == s[0] {
		return s[1 : len(s)-1]
	}
	var open byte
	for i, c := range []byte(s) {
		switch {
		case open == 0 && c == '#':
			return trim(s[:i])
		case open == 0 && isQuote(c):
			open = c
		case open == c:
			open = 0
		}
	}
	return s
}

func encodePairs(rt *value.Runtime, pairs, separatorArg value.Value) (string, error) {
	if !pairs.Is(value.KindDict) {
		return "", value.TypeErrorf("「写键值」的第二个参数要传字典")
	}
	separator, err := takeSeparator(separatorArg)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	var meter limit.Meter
	read := arg.NewReader(rt)
	for k, v := range pairs.Table().All() {
		key, content := read.Text(k), read.Text(v)
		if content == "" || content != trim(content) || isQuote(content[0]) || strings.Contains(content, "#") {
			content = `"` + content + `"`
		}
		line := key + separator + content
		if err := cmp.Or(read.Err, checkPair(key, separator, line), meter.Text(rt, out.Len()+len(line))); err != nil {
			return "", err
		}
		out.WriteString(line + "\n")
	}
	return out.String(), nil
}

// checkPair refuses a line that would be read back as something else.
func checkPair(key, separator, line string) error {
	name := trim(strings.TrimPrefix(key, "\uFEFF")) // as it is read from the first line
	switch mark := cmp.Or(trim(separator), separator); {
	case strings.ContainsAny(line, "\r\n"):
		return value.ValueErrorf("「写键值」：「%s」这一项里有换行，读回来会变成几项", key).WithHint("多行的内容请用 配置.写JSON")
	case name == "":
		return value.ValueErrorf("「写键值」：键不能是空的")
	case name[0] == '#':
		return value.ValueErrorf("「写键值」：键「%s」以「#」开头，读回来会被当成注释", key)
	case strings.Contains(key, mark):
		return value.ValueErrorf("「写键值」：键「%s」里有分隔符「%s」", key, mark)
	}
	return nil
}
