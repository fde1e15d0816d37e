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
	Unknown           Code = 0   // stands for any code that has no row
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
	title    string
	typeName string // "" where it is the title
}

// codeTable is sorted by code.
var codeTable = [...]codeInfo{
	{Unknown, "未知错误", ""},
	{LexicalError, "词法错误", ""},
	{BadIndent, "缩进错误", ""},
	{MixedIndent, "缩进混用了 Tab 和空格", ""},
	{WideSpaceIndent, "缩进中出现了全角空格", ""},
	{UnclosedText, "字符串没有正常结束", ""},
	{BadCharacter, "无法识别的字符", ""},
	{GluedKeyword, "关键字与后面的内容粘连了", ""},
	{SyntaxError, "语法错误", ""},
	{Unexpected, "这里出现了意外的内容", ""},
	{MissingBlock, "这个语句需要一个代码块", ""},
	{MissingColon, "这里少了冒号「：」", ""},
	{MissingName, "这里需要一个名字", ""},
	{UnclosedBracket, "括号没有闭合", ""},
	{SemanticError, "语义错误", ""},
	{NameError, "找不到这个名字", ""},
	{ImportError, "找不到这个函数", ""},
	{TypeMismatch, "类型不匹配", ""},
	{Redefined, "这个名字不能重复定义", ""},
	{StaticNotCallable, "这个东西不能调用", ""},
	{RuntimeError, "运行期错误", ""},
	{ZeroDivision, "不能除以零", "除零错误"},
	{TypeError, "类型错误", ""},
	{IndexError, "索引越界", "索引错误"},
	{KeyError, "找不到这个键", "键错误"},
	{ValueError, "数值不对", "值错误"},
	{NotCallable, "这个东西不能调用", ""},
	{FileError, "文件错误", ""},
	{AssertionError, "断言没通过", "断言错误"},
	{Thrown, "异常", ""},
	{EndOfInput, "输入结束", ""},
	{EncodingError, "编码错误", ""},
	{Interrupted, "程序被中断", ""},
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
