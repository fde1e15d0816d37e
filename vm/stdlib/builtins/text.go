package builtins

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"jishi/vm/value"
)

func textMethods() []*value.Builtin {
	return []*value.Builtin{
		value.MethodFunc("拆分(分隔符=空)", "按分隔符拆成列表；不给分隔符就按空白拆", split),
		value.MethodFunc("替换(旧, 新)", "把所有的「旧」换成「新」", replace),
		value.MethodFunc("查找(子串)", "子串第一次出现的位置，没有就是 -1", textFind),
		textTest("包含(子串)", "有没有这个子串", strings.Contains),
		textTest("开头是(前缀)", "是不是以前缀开头", strings.HasPrefix),
		textTest("结尾是(后缀)", "是不是以后缀结尾", strings.HasSuffix),
		value.MethodFunc("大写()", "字母都换成大写", changeCase('a', cases.Upper)),
		value.MethodFunc("小写()", "字母都换成小写", changeCase('A', cases.Lower)),
		value.MethodFunc("去空白()", "去掉两端的空白", trim),
		value.MethodFunc("转整数()", "把文本读成整数", toInt),
		value.MethodFunc("转小数()", "把文本读成小数", toFloat),
	}
}

// checkTexts checks the arguments after the receiver.
func checkTexts(method string, args []value.Value) error {
	for _, v := range args[1:] {
		if !v.Is(value.KindText) {
			return value.TypeErrorf("「%s」需要文本参数，得到了「%s」", method, v.TypeName())
		}
	}
	return nil
}

func textTest(declaration, help string, test func(s, part string) bool) *value.Builtin {
	method := value.MethodFunc(declaration, help, nil)
	method.Run = func(_ *value.Runtime, args []value.Value) (value.Value, error) {
		if err := checkTexts(method.Name, args); err != nil {
			return value.Value{}, err
		}
		return value.Bool(test(args[0].Str(), args[1].Str())), nil
	}
	return method
}

func split(rt *value.Runtime, args []value.Value) (value.Value, error) {
	s := args[0].Str()
	if args[1].IsNone() {
		return splitAtSpaces(rt, s)
	}
	if err := checkTexts("拆分", args); err != nil {
		return value.Value{}, err
	}
	separator := args[1].Str()
	if separator == "" {
		return value.Value{}, value.ValueErrorf("分隔符不能是空文本").WithHint("要拆成一个个字符，写 [字 遍历 字 在 文]")
	}
	list, pieces, err := rt.MakeList(strings.Count(s, separator)+1, pieceSize)
	for i := range pieces {
		before, after, _ := strings.Cut(s, separator)
		pieces[i], s = rt.Word(before), after
	}
	return list, err
}

func splitAtSpaces(rt *value.Runtime, s string) (value.Value, error) {
	// Finding the words first gives the list its exact size.
	type bounds struct{ start, end int32 }
	words, start := make([]bounds, 0, 32), 0
	for at := range len(s) {
		// No space starts with one of these bytes.
		if c := s[at]; c-'!' < 0xC2-'!' || c > 0xE3 {
			continue
		}
		r, size := utf8.DecodeRuneInString(s[at:])
		if !value.IsSpace(r) {
			continue
		}
		if at > start {
			words = append(words, bounds{int32(start), int32(at)})
		}
		start = at + size
	}
	if start < len(s) {
		words = append(words, bounds{int32(start), int32(len(s))})
	}
	list, pieces, err := rt.MakeList(len(words), pieceSize)
	for i := range pieces {
		pieces[i] = rt.Word(s[words[i].start:words[i].end])
	}
	return list, err
}

// pieceSize is roughly the bytes that a text takes besides its characters.
const pieceSize = 16

func replace(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if err := checkTexts("替换", args); err != nil {
		return value.Value{}, err
	}
	s, old, with := args[0].Str(), args[1].Str(), args[2].Str()
	count := strings.Count(s, old)
	if count == 0 {
		return args[0], nil
	}
	if err := rt.ReserveText(int64(len(s)) + int64(count)*int64(len(with)-len(old))); err != nil {
		return value.Value{}, err
	}
	return rt.Str(strings.Replace(s, old, with, count)), nil
}

func textFind(_ *value.Runtime, args []value.Value) (value.Value, error) {
	if err := checkTexts("查找", args); err != nil {
		return value.Value{}, err
	}
	offset := strings.Index(args[0].Str(), args[1].Str())
	if offset < 0 {
		return value.Int(-1), nil
	}
	return intValue(args[0].Text().IndexAt(offset)), nil
}

// changeCase flips the 26 ASCII letters from first on by itself, and leaves a
// text with letters of any other alphabet to the full rules of Unicode.
func changeCase(first byte, caser func(language.Tag, ...cases.Option) cases.Caser) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		s := args[0].Str()
		var high byte
		var flips bool
		for i := range len(s) {
			high, flips = high|s[i], flips || s[i]-first < 26
		}
		if high >= utf8.RuneSelf && strings.ContainsFunc(s, mayHaveCase) {
			return rt.Str(caser(language.Und).String(s)), nil
		} else if !flips {
			return args[0], nil
		}
		var buffer [64]byte
		changed := append(buffer[:0], s...)
		for i, c := range changed {
			if c-first < 26 {
				changed[i] ^= 'a' ^ 'A'
			}
		}
		return rt.StrOf(changed), nil
	}
}

// mayHaveCase is false for ASCII, the ideographs and the punctuation that goes with them.
func mayHaveCase(r rune) bool {
	return !(r < utf8.RuneSelf || '⺀' <= r && r <= '鿿' || '！' <= r && r <= '＠' || '‐' <= r && r <= '…')
}

func trim(rt *value.Runtime, args []value.Value) (value.Value, error) {
	s := args[0].Str()
	if trimmed := strings.TrimFunc(s, value.IsSpace); len(trimmed) < len(s) {
		return rt.Word(trimmed), nil
	}
	return args[0], nil
}
