package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"jishi/bytecode/source"
)

// unexpectedAt returns the general grammar error.
func unexpectedAt(at source.Pos, message, hint string) *source.Error {
	return &source.Error{Code: source.Unexpected, Pos: at, Message: message, Hint: hint}
}

// fault returns an error at the next token, with the likeliest cause as its hint.
func (p *parser) fault(code source.Code, message string) *source.Error {
	err := &source.Error{Code: code, Pos: p.here(), Message: message}
	if w := p.foreignAhead(); w.kind == foreignKeyword || w.kind == foreignValue {
		return w.withFix(err)
	}
	err.Hint = p.likelyCause(code)
	return err
}

// unexpected is the general grammar error, at the next token.
func (p *parser) unexpected(message string) *source.Error {
	return p.fault(source.Unexpected, message)
}

// wanted is the error for a next token that is not what is described.
func (p *parser) wanted(what string) *source.Error {
	return p.unexpected("这里需要" + what + "，但看到了「" + spelling(p.peek()) + "」")
}

// missing is the error for a next token that is not the given keyword or punctuation.
func (p *parser) missing(value string) *source.Error {
	if isKeyword(value) {
		return p.wanted("关键字「" + value + "」")
	}
	switch w := p.foreignAhead(); {
	case w.kind != foreignValue:
		return p.wanted("「" + value + "」")
	case strings.Contains(w.word, " "):
		return w.fault(p.here())
	default:
		return w.misspelt(p.here(), "英文运算符")
	}
}

// unclosed is the error for a next token that does not close the bracket at opener.
func (p *parser) unclosed(opener source.Pos, closer string) *source.Error {
	if p.peek().Type == tokEOF {
		return &source.Error{
			Code:    source.UnclosedBracket,
			Pos:     opener,
			Message: "这里需要「" + closer + "」，但已经到文件末尾了",
			Hint:    "给这个括号补上配对的「" + closer + "」",
		}
	}
	err := p.missing(closer)
	if err.Hint == "" {
		err.Hint = fmt.Sprintf("是不是漏了逗号，或者第 %d 行第 %d 列的括号没有闭合？", opener.Line, opener.Col)
	}
	return err
}

func (p *parser) missingName(role string) *source.Error {
	if t := p.peek(); t.Type == tokKeyword {
		err := p.fault(source.MissingName, "「"+t.Value+"」是关键字，不能当"+role)
		err.Hint = "换一个不是关键字的名字"
		return err
	}
	return p.fault(source.MissingName, "这里需要一个"+role)
}

// surplus is the error for a next token that stands where something should have ended.
func (p *parser) surplus(message string) *source.Error {
	if w := p.foreignAhead(); w.kind == foreignValue {
		return w.fault(p.here())
	}
	err := p.unexpected(message)
	extra := "「" + spelling(p.peek()) + "」前面的内容已经完整了，它接不上去"
	err.Hint = strings.TrimSuffix(extra+"\n"+err.Hint, "\n")
	return err
}

func (p *parser) notAValue() *source.Error {
	if t := p.peek(); t.Type == tokKeyword {
		return p.unexpected("表达式里不能直接用关键字「" + t.Value + "」")
	}
	return p.unexpected("这里需要一个值，但看到了" + description(p.peek()))
}

func (p *parser) notAStatement() *source.Error {
	t := p.peek()
	message := "不知道怎么写这句话：" + description(t)
	switch {
	case t.Value == "捕获" || t.Value == "最终":
		message = "「" + t.Value + "」必须跟在「尝试」的代码块后面"
	case t.Value == "情形":
		message = "「情形」只能写在「匹配」的代码块里"
	case t.Type == tokKeyword:
		message = "不能以关键字「" + t.Value + "」开头写这句话"
	}
	return unexpectedAt(posOf(t), message, statementHint(t))
}

// refuseGlued refuses the first token of a statement if it is a name that looks
// like a keyword with its space missing. Keywords that often begin ordinary
// words, as in 类型, 当前 and 全局配置, are let through.
func (p *parser) refuseGlued(first *token) {
	switch keyword := leadingKeyword(first.Value); keyword {
	case "否则如果", "如果", "否则", "遍历", "循环", "中断", "继续", "函数", "返回",
		"导入", "继承", "新建", "尝试", "捕获", "最终", "抛出", "情形":
		if first.Type != tokName || !allHan(first.Value) {
			return
		}
		at := posOf(first)
		at.Len = int32(utf8.RuneCountInString(keyword))
		panic(&source.Error{
			Code:    source.GluedKeyword,
			Pos:     at,
			Message: "「" + first.Value + "」被当成了一个名字，但它的开头是关键字「" + keyword + "」",
			Hint:    spaceHint(first.Value, keyword) + "\n如果它本来就是名字，请换一个不以这个关键字开头的",
		})
	}
}

// spelling returns t as a message quotes it.
func spelling(t *token) string {
	const maxRunes = 40
	value := t.Value
	switch t.Type {
	case tokNewline:
		return "行尾"
	case tokEOF:
		return "文件末尾"
	case tokIndent:
		return "缩进"
	case tokDedent:
		return "反缩进"
	case tokBacktick:
		return "插值字符串"
	case tokText:
		value = unquote(value)
	}
	firstLine, _, _ := strings.Cut(value, "\n")
	if short := fmt.Sprintf("%.*s", maxRunes, firstLine); short != value {
		return short + "…"
	}
	return value
}

// description returns t's spelling, together with its kind where that helps.
func description(t *token) string {
	quoted := "「" + spelling(t) + "」"
	switch t.Type {
	case tokNewline, tokIndent, tokDedent:
		return spelling(t)
	case tokKeyword:
		return "关键字" + quoted
	case tokName:
		return "名字" + quoted
	case tokPunct, tokAssign:
		return "符号" + quoted
	}
	return quoted
}
