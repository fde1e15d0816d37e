package syntax

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"jishi/bytecode/source"
)

// A foreignKind says in what way an English word belongs to Python.
type foreignKind uint8

const (
	foreignKeyword foreignKind = iota + 1
	foreignValue               // a constant or an operator
	foreignFeature             // has no word of its own here
	foreignBuiltin
)

// A foreignWord is a word that people bring from Python.
type foreignWord struct {
	word    string
	kind    foreignKind
	instead string // the word to use or, for a foreignFeature, advice
}

var foreignWords = [...]foreignWord{
	{"def", foreignKeyword, "函数"},
	{"if", foreignKeyword, "如果"},
	{"else", foreignKeyword, "否则"},
	{"elif", foreignKeyword, "否则如果"},
	{"for", foreignKeyword, "遍历"},
	{"while", foreignKeyword, "当"},
	{"return", foreignKeyword, "返回"},
	{"import", foreignKeyword, "导入"},
	{"from", foreignKeyword, "从"},
	{"class", foreignKeyword, "类"},
	{"try", foreignKeyword, "尝试"},
	{"except", foreignKeyword, "捕获"},
	{"finally", foreignKeyword, "最终"},
	{"raise", foreignKeyword, "抛出"},
	{"break", foreignKeyword, "中断"},
	{"continue", foreignKeyword, "继续"},
	{"with", foreignKeyword, "用"},

	{"True", foreignValue, "真"},
	{"False", foreignValue, "假"},
	{"None", foreignValue, "空"},
	{"and", foreignValue, "与"},
	{"or", foreignValue, "或"},
	{"not", foreignValue, "非"},
	{"in", foreignValue, "在"},
	{"is", foreignValue, "是"},
	{"not in", foreignValue, "不在"},
	{"is not", foreignValue, "不是"},

	{"pass", foreignFeature, "什么都不做的代码块，写一个冒号「：」就行"},
	{"lambda", foreignFeature, "匿名函数写成「函数(参数)：表达式」"},
	{"del", foreignFeature, "要删掉列表或字典里的一项，用它们的「弹出」方法"},
	{"global", foreignFeature, "要在函数里给顶层变量赋值，先写「全局 名字」"},
	{"yield", foreignFeature, "基石没有生成器：把结果收进列表，再「返回」它"},
	{"async", foreignFeature, "基石没有异步函数：定义普通的函数就行"},
	{"await", foreignFeature, "基石没有异步函数：直接调用就行"},

	{"print", foreignBuiltin, "打印"},
	{"input", foreignBuiltin, "输入"},
	{"len", foreignBuiltin, "长度"},
	{"range", foreignBuiltin, "范围"},
	{"int", foreignBuiltin, "整数"},
	{"float", foreignBuiltin, "小数"},
	{"str", foreignBuiltin, "文本"},
	{"type", foreignBuiltin, "类型"},
	{"min", foreignBuiltin, "最小"},
	{"max", foreignBuiltin, "最大"},
	{"sum", foreignBuiltin, "总和"},
	{"reversed", foreignBuiltin, "反转"},
}

// foreign returns the entry for word, or one of kind 0 if it has none.
func foreign(word string) foreignWord {
	if len(word) > 1 && word[0] < utf8.RuneSelf { // most names are ruled out at once
		for i := range foreignWords {
			if foreignWords[i].word == word {
				return foreignWords[i]
			}
		}
	}
	return foreignWord{}
}

// fault returns the error for the use of w at the given place.
func (w foreignWord) fault(at source.Pos) *source.Error {
	switch w.kind {
	case foreignKeyword:
		return w.misspelt(at, "英文关键字")
	case foreignValue:
		return w.misspelt(at, "英文写法")
	case foreignFeature:
		return unexpectedAt(at, "「"+w.word+"」是 Python 的写法，基石里没有这个关键字", w.instead)
	}
	return w.withFix(unexpectedAt(at, "「"+w.word+"」是 Python 的内建函数，基石里叫「"+w.instead+"」", ""))
}

func (w foreignWord) misspelt(at source.Pos, what string) *source.Error {
	return w.withFix(unexpectedAt(at, fmt.Sprintf("「%s」是%s，基石用中文——你是不是想写「%s」？", w.word, what, w.instead), ""))
}

// withFix adds to err, which is placed at w, the replacement for w.
func (w foreignWord) withFix(err *source.Error) *source.Error {
	err.Pos.Len = int32(len(w.word))
	err.Hint = w.hint()
	err.Fix = &source.Fix{Old: w.word, New: w.instead, Pos: err.Pos}
	return err
}

// hint says what to write instead of w, or returns "" if w is no entry.
func (w foreignWord) hint() string {
	if w.kind == 0 || w.kind == foreignFeature {
		return w.instead
	}
	return "把「" + w.word + "」换成「" + w.instead + "」"
}

// refuseForeign refuses a name that is one of Python's keywords.
func (p *parser) refuseForeign(name *token) {
	if w := foreign(name.Value); w.kind != 0 && w.kind != foreignBuiltin {
		panic(w.fault(posOf(name)))
	}
}

// foreignAhead returns the entry for the next word, or for the next two if they
// form one operator.
func (p *parser) foreignAhead() foreignWord {
	if pair := foreign(p.peek().Value + " " + p.look(1).Value); pair.kind != 0 {
		return pair
	}
	return foreign(p.peek().Value)
}

// foreignCalls finds calls of Python's built-ins. Whether sum(…) is one depends
// on whether the program binds sum, and that is known only at its end.
type foreignCalls struct {
	calls []*Name  // the first of each built-in
	bound []string // the built-ins' names that the program binds
}

func (c *foreignCalls) call(name *Name) {
	if foreign(name.Name).kind == foreignBuiltin &&
		!slices.ContainsFunc(c.calls, func(seen *Name) bool { return seen.Name == name.Name }) {
		c.calls = append(c.calls, name)
	}
}

func (c *foreignCalls) bind(name string) {
	if foreign(name).kind == foreignBuiltin && !slices.Contains(c.bound, name) {
		c.bound = append(c.bound, name)
	}
}

// undefinedCall returns the error for the first call of a name that is neither
// bound nor defined elsewhere, or nil.
func (c *foreignCalls) undefinedCall(defined func(string) bool) *source.Error {
	for _, name := range c.calls {
		if !slices.Contains(c.bound, name.Name) && !defined(name.Name) {
			return foreign(name.Name).fault(name.At)
		}
	}
	return nil
}
