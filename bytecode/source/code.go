package source

import "fmt"

// A Code is the kind of an error. Its number, title and type name are part of
// the language: programs and tools match on them.
type Code int

// Errors found before a program runs.
const (
	LexicalError    Code = 100 // heads the family of 1xx
	BadIndent       Code = 101
	MixedIndent     Code = 102
	WideSpaceIndent Code = 103
	UnclosedText    Code = 104
	BadCharacter    Code = 105
	GluedKeyword    Code = 106
	SyntaxError     Code = 200 // heads the family of 2xx
	Unexpected      Code = 201
	MissingBlock    Code = 202
	MissingColon    Code = 203
	MissingName     Code = 204
	UnclosedBracket Code = 205
)

// Errors that a program can catch.
const (
	Unknown           Code = 0   // the root of every family
	SemanticError     Code = 300 // heads the family of 3xx
	NameError         Code = 301
	ImportError       Code = 302
	TypeMismatch      Code = 303
	Redefined         Code = 304
	StaticNotCallable Code = 305
	RuntimeError      Code = 2000
	ZeroDivision      Code = 2001
	TypeError         Code = 2002
	IndexError        Code = 2003
	KeyError          Code = 2004
	ValueError        Code = 2005
	NotCallable       Code = 2006
	FileError         Code = 2007
	AssertionError    Code = 2008
	Thrown            Code = 2009
	EndOfInput        Code = 2010
	EncodingError     Code = 2011
	Interrupted       Code = 2100
)

type codeInfo struct {
	code     Code
	parent   Code
	title    string
	typeName string // "" where it is the title
}

// codeTable is sorted by code.
var codeTable = [...]codeInfo{
	{Unknown, Unknown, "未知错误", ""},
	{LexicalError, Unknown, "词法错误", ""},
	{BadIndent, LexicalError, "缩进错误", ""},
	{MixedIndent, LexicalError, "缩进混用了 Tab 和空格", ""},
	{WideSpaceIndent, LexicalError, "缩进中出现了全角空格", ""},
	{UnclosedText, LexicalError, "字符串没有正常结束", ""},
	{BadCharacter, LexicalError, "无法识别的字符", ""},
	{GluedKeyword, LexicalError, "关键字与后面的内容粘连了", ""},
	{SyntaxError, Unknown, "语法错误", ""},
	{Unexpected, SyntaxError, "这里出现了意外的内容", ""},
	{MissingBlock, SyntaxError, "这个语句需要一个代码块", ""},
	{MissingColon, SyntaxError, "这里少了冒号「：」", ""},
	{MissingName, SyntaxError, "这里需要一个名字", ""},
	{UnclosedBracket, SyntaxError, "括号没有闭合", ""},
	{SemanticError, Unknown, "语义错误", ""},
	{NameError, SemanticError, "找不到这个名字", ""},
	{ImportError, SemanticError, "找不到这个函数", ""},
	{TypeMismatch, SemanticError, "类型不匹配", ""},
	{Redefined, SemanticError, "这个名字不能重复定义", ""},
	{StaticNotCallable, SemanticError, "这个东西不能调用", ""},
	{RuntimeError, Unknown, "运行期错误", ""},
	{ZeroDivision, RuntimeError, "不能除以零", "除零错误"},
	{TypeError, RuntimeError, "类型错误", ""},
	{IndexError, RuntimeError, "索引越界", "索引错误"},
	{KeyError, RuntimeError, "找不到这个键", "键错误"},
	{ValueError, RuntimeError, "数值不对", "值错误"},
	{NotCallable, RuntimeError, "这个东西不能调用", ""},
	{FileError, RuntimeError, "文件错误", ""},
	{AssertionError, RuntimeError, "断言没通过", "断言错误"},
	{Thrown, RuntimeError, "异常", ""},
	{EndOfInput, Unknown, "输入结束", ""},
	{EncodingError, RuntimeError, "编码错误", ""},
	{Interrupted, Unknown, "程序被中断", ""},
}

// info returns the row of c, or that of Unknown if there is none.
func (c Code) info() *codeInfo {
	for i := range codeTable {
		if codeTable[i].code == c {
			return &codeTable[i]
		}
	}
	return &codeTable[0]
}

// String returns the code as reports show it, such as "E0301".
func (c Code) String() string { return fmt.Sprintf("E%04d", int(c)) }

// Title returns the fixed words that follow the code in a report.
func (c Code) Title() string { return c.info().title }

// TypeName returns what a program reads from the 类型 of such an error.
func (c Code) TypeName() string {
	if name := c.info().typeName; name != "" {
		return name
	}
	return c.Title()
}

// IsA reports whether c is family or descends from it, and so whether a 捕获
// of that family handles it. Every code is an Unknown.
func (c Code) IsA(family Code) bool {
	return c == family || family == Unknown || c.info().parent == family
}
