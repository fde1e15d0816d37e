package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"jishi/bytecode/source"
)

const (
	lineBreakHint  = "表达式要跨行，请把它整个放进括号里"
	terminatorHint = "语句末尾不用写标点，每行写一句就行"
)

// likelyCause guesses, from the tokens around the next one, what its writer had
// in mind. It returns "" if nothing suggests itself.
func (p *parser) likelyCause(code source.Code) string {
	before, t := p.look(-1), p.peek()
	for _, word := range []string{t.Value, before.Value} {
		switch word {
		case "且", "并且", "而且", "或者", "但是", "可是", "不":
			return "「" + word + "」不是关键字，逻辑运算请用「与 / 或 / 非」"
		}
	}
	if open := p.scanner.brackets; len(open) > 0 {
		last := open[len(open)-1]
		return fmt.Sprintf("第 %d 行第 %d 列的括号到文件末尾都没有闭合", last.Line, last.Col)
	}

	first := &p.line[slices.IndexFunc(p.line, func(t token) bool { return t.Type != tokIndent && t.Type != tokDedent })]
	if keyword := leadingKeyword(first.Value); isHeader(p.line) && first.Type == tokName && keyword != "" {
		return spaceHint(first.Value, keyword)
	}
	if hint := p.pythonHabit(first); hint != "" {
		return hint
	}
	switch {
	case t.Value == "=" && (code == source.MissingColon || isHeader(p.line)):
		return "比较是否相等要写「==」，一个「=」是赋值"
	case t.Type == tokAssign && first.Type != tokKeyword:
		return "赋值要单独写成一句，左边只能是名字，或者名字后面跟属性和下标；\n左边不能有调用，属性也不能是关键字"
	case first.Value == "导入":
		return "导入写成「导入 模块名」，后面可以跟「从 本地包」和「为 别名」"
	case first.Value == "类" && t.Value == "(":
		return "继承写成「类 子类 继承 基类：」"
	case first.Value == "令" && p.look(-2).Value == "令" && (t.Value == "." || t.Value == "["):
		return "给属性或下标赋值不用写「令」"
	case t.Value == "as":
		return "把「as」换成「为」"
	case t.Value == "非":
		return "否定的比较要写「不在」「不是」或「!=」"
	case t.Value == "^":
		return "乘方要写「**」"
	case t.Value == ";":
		return terminatorHint
	case t.Type == tokNewline && code == source.MissingColon:
		return "在这一行的末尾补上「：」"
	case t.Type == tokNewline && precedence(before.Value) != precNone:
		return lineBreakHint
	}
	return ""
}

// pythonHabit gives advice if the next token is where a form that only Python
// has goes wrong. The statement starts at first.
func (p *parser) pythonHabit(first *token) string {
	earlier, before, t := p.look(-2), p.look(-1), p.peek()
	switch {
	case before.Value == "f" && t.Type == tokText:
		return "要在文本里插值，用反引号：`共 {数量} 个`"
	case before == first && first.Value == "打印" && t.Type != tokAssign:
		return "调用要带括号：打印(…)"
	case before.Value == "+" && t.Value == "+":
		return "基石没有「++」，加一写成「+= 1」"
	case t.Value == "遍历":
		return "推导式要写在方括号或花括号里，并且只能有一个「遍历」"
	case earlier.Value == "遍历" && earlier != first && t.Value == ",":
		return "推导式里只能有一个循环变量，可以用下标取出它的各项"
	case earlier.Value == "令" && t.Value == ":":
		return "变量不写类型，只有函数的参数和返回值可以写"
	case first.Type != tokName && first.Value != "令" && first.Value != "返回":
		return ""
	}

	afterValue := before.Type == tokName || before.Type == tokInt || before.Type == tokFloat ||
		before.Type == tokText || before.Value == ")" || before.Value == "]"
	bracket := openBracket(p.line[:p.index])
	inTargets := bracket == "" && slices.IndexFunc(p.line, func(t token) bool { return t.Type == tokAssign }) > p.index
	switch {
	case inTargets && (afterValue && t.Value == "," || earlier.Value == "," && (t.Value == "[" || t.Value == ".")):
		return "同时给几处赋值时，左边只能是名字；要交换两个元素，请借一个临时变量"
	case afterValue && t.Value == "," && (bracket == "" || bracket == "("):
		return "基石没有元组，几个值要放进列表：[甲, 乙]"
	}
	return ""
}

// openBracket returns the innermost bracket that tokens leave open, or "".
func openBracket(tokens []token) string {
	closed := 0
	for _, t := range slices.Backward(tokens) {
		switch t.Value {
		case ")", "]", "}":
			closed++
		case "(", "[", "{":
			if closed--; closed < 0 {
				return t.Value
			}
		}
	}
	return ""
}

func spaceHint(name, keyword string) string {
	return "关键字后面要留一个空格：「" + keyword + " " + strings.TrimPrefix(name, keyword) + "」"
}

// statementHint gives advice on a token that cannot start a statement.
func statementHint(t *token) string {
	switch {
	case t.Type == tokIndent:
		return "这一行多了缩进：只有以冒号结尾的行，下面才能缩进"
	case t.Type == tokBacktick:
		return "要显示这段文字，请把它放进「打印(…)」"
	case t.Value == "否则" || t.Value == "否则如果":
		return "它要紧跟在「如果」的代码块后面，并且和「如果」对齐"
	case t.Value == "捕获" || t.Value == "最终":
		return "它要和「尝试」对齐，「最终」排在所有「捕获」之后"
	case t.Value == "从":
		return "先写「导入 模块名」，再用「模块名.成员」"
	case t.Value == "#" || t.Value == "//":
		return "注释要用半角的「#」开头"
	}
	return ""
}

// characterHint gives advice on a character that starts no token.
func characterHint(r rune) string {
	switch r {
	case ';', '。':
		return terminatorHint
	case '!':
		return "取反要写「非」，不等于要写「!=」"
	case '&':
		return "「并且」要写「与」"
	case '|':
		return "「或者」要写「或」"
	case '\\':
		return lineBreakHint
	case '×':
		return "乘法要写「*」"
	case '÷':
		return "除法要写「/」"
	case '≠', '≤', '≥':
		return "比较要写「!=」「<=」或「>=」"
	case 0:
		return "文件可能不是 UTF-8 编码，请用 UTF-8 重新保存"
	}
	switch {
	case isLetter(narrow(r)) || isDigit(narrow(r)):
		return fmt.Sprintf("名字里请用半角的「%c」", narrow(r))
	case unicode.IsSpace(r) || !unicode.IsGraphic(r):
		return "这是一个看不见的字符，多半是粘贴时带进来的，删掉它就行"
	case unicode.IsLetter(r):
		return "名字只能由常用汉字、英文字母、数字和下划线组成"
	}
	return "如果它是文本的一部分，请把它放进引号里"
}
