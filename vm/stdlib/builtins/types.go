package builtins

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jishi/vm/value"
)

func typeFunctions() []*value.Builtin {
	names := new(typeNamer)
	return []*value.Builtin{
		value.Global("整数(值)", "转成整数；小数部分直接去掉", toInt).WithQuick(quickInt),
		value.Global("小数(值)", "转成小数", toFloat),
		value.Global("文本(值)", "转成文本，和打印出来的一样", toText),
		value.Global("精确(值)", "转成按十进制计算的精确小数，适合算钱", toDecimal),
		value.Global("序数(字符)", "一个字符的 Unicode 码点", codePoint).WithQuick(quickCodePoint),
		value.Global("字符(码点)", "Unicode 码点对应的字符", character).WithQuick(quickCharacter),
		value.Global("类型(值)", "类型的名字", names.typeOf).WithQuick(names.quick),
		value.Global("是实例(值, 类)", "值是不是这个类（或它的子类）的实例；类也可以是类型的名字", isInstance),
	}
}

func toInt(rt *value.Runtime, args []value.Value) (value.Value, error) { return rt.ToInt(args[0]) }

func toFloat(rt *value.Runtime, args []value.Value) (value.Value, error) { return rt.ToFloat(args[0]) }

func toDecimal(_ *value.Runtime, args []value.Value) (value.Value, error) {
	x, err := value.ToDecimal(args[0])
	return value.Decimal(x), err
}

func toText(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if args[0].Is(value.KindText) {
		return args[0], nil
	}
	return rt.Join("", args[0])
}

func codePoint(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !args[0].Is(value.KindText) {
		return value.Value{}, value.TypeErrorf("「序数」要一个字符，得到了「%s」", args[0].TypeName())
	}
	switch r, size := utf8.DecodeRuneInString(args[0].Str()); size {
	case 0:
		return value.Value{}, value.ValueErrorf("「序数」要一个字符，但给的是空文本")
	case len(args[0].Str()):
		return value.Int(int64(r)), nil
	}
	return value.Value{}, value.ValueErrorf("「序数」要**正好一个**字符，但给的是 %d 个：「%s」", args[0].Text().Len(), rt.Show(args[0]))
}

func character(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !value.IsInteger(args[0]) {
		return value.Value{}, value.TypeErrorf("「字符」要一个整数码点，得到了「%s」", args[0].TypeName())
	}
	if n, _ := value.AsIndex(args[0]); uint(n) <= unicode.MaxRune && utf8.ValidRune(rune(n)) {
		return rt.Char(rune(n)), nil
	}
	return value.Value{}, value.ValueErrorf("码点 %s 超出范围，合法范围是 0 到 %d", rt.Show(args[0]), unicode.MaxRune)
}

// A typeNamer keeps the last name given for each kind, which is nearly always the next.
type typeNamer [value.KindCount]value.Value

func (names *typeNamer) typeOf(_ *value.Runtime, args []value.Value) (value.Value, error) {
	last := &names[args[0].Kind()]
	if name := args[0].TypeName(); !last.IsSet() || last.Str() != name {
		*last = value.Str(name)
	}
	return *last, nil
}

func (names *typeNamer) quick(_ *value.Runtime, v, extra, _ value.Value) (name value.Value) {
	if v.Kind() <= value.KindSet && !extra.IsSet() { // these kinds have one name each
		name = names[v.Kind()]
	}
	return name
}

// typeNames are the names that 是实例 accepts. No value here has some of them.
var typeNames = [...]string{
	"整数", "文本", "小数", "列表", "字典", "布尔", "空", "集合", "字节", "精确小数", "文件", "函数", "方法",
	"内建函数", "内建方法", "模块", "异常类型", "异常", "datetime", "表格", "切片", "原样片段", "其他",
}

func isInstance(rt *value.Runtime, args []value.Value) (value.Value, error) {
	v, class := args[0], args[1]
	switch {
	case class.Is(value.KindClass):
		return value.Bool(v.Is(value.KindInstance) && v.Instance().Class().Extends(class.Class())), nil
	case !class.Is(value.KindText):
		return value.Value{}, value.TypeErrorf("「是实例」的第二个参数要是一个类或类型名（文本），但给的是「%s」",
			class.TypeName()).WithHint(`内建类型的名字要加引号，例如 是实例(值, "整数")`)
	case v.Kind().TypeName() == class.Str() && v.Kind() <= value.KindSet:
		return value.True, nil
	case !slices.Contains(typeNames[:], class.Str()):
		return value.Value{}, value.ValueErrorf("「%s」不是内建类型名", rt.Show(class)).WithHint(
			"自己定义的类不加引号；内建类型名有：" + strings.Join(typeNames[:], "、"))
	}
	return value.Bool(v.TypeName() == class.Str()), nil
}
