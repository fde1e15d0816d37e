package debug

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"jishi/vm/value"
)

// This file words the data for people, so that all front ends say the same.

// Description words the reason for the user.
func (s *Stop) Description() string {
	switch s.Reason {
	case AtEntry:
		return "停在入口"
	case SteppedIn:
		return "单步"
	case SteppedOver:
		return "下一步"
	case SteppedOut:
		return "跳出"
	case SteppedOnce:
		return "单步指令"
	case HitBreakpoint:
		return fmt.Sprintf("命中第 %d 行的断点", s.Frame.Line)
	case Reached:
		return "运行到"
	case WatchChanged:
		return "监视"
	case Raised:
		return "异常断点"
	case SteppedBack:
		return "后退"
	case SteppedBackOver:
		return "上一步"
	case FoundOrigin:
		return "来源"
	case AtStart:
		return "回到起点"
	case AtEnd:
		return "程序结尾"
	case RecordingEnds:
		return "录制到此为止"
	case Uncaught:
		return "未捕获的异常"
	}
	return "暂停"
}

// String words the place for the user, naming the file unless it is the main one.
func (l Location) String() string {
	if l.Main {
		return fmt.Sprintf("第 %d 行", l.Line)
	}
	return fmt.Sprintf("%s 第 %d 行", l.File, l.Line)
}

// Label names the frame for the user.
func (f Frame) Label() string { return frameLabel(f.Function) }

func frameLabel(function string) string {
	if function == "" {
		return value.TopLevelName
	}
	return "函数「" + function + "」"
}

// String words the origin for the user.
func (o *Origin) String() string {
	how := "这条语句改的"
	switch o.Kind {
	case Written:
		how = "这条语句就地改的"
	case Entered:
		how = "这条语句执行到中途时赋的值"
	case Tested:
		how = "这一轮判断条件时改的"
	case Passed:
		how = "这次调用传进去的"
	case Edited:
		how = "停在这里时用调试器改的"
	}
	return fmt.Sprintf("来源 %s：%s → %s（%s）", o.Expr, o.Old, o.New, how)
}

// maxChangeWidth is the most characters of two values that still share a line.
const maxChangeWidth = 80

// String words the change for the user. Long values stand one below the other.
func (c Change) String() string {
	by := c.By.String() + "改的"
	if c.InPlace {
		by = c.By.String() + "就地改的"
	}
	if c.Old == c.New && isCut(c.New) {
		by += "，变化在省略的部分里"
	}
	if utf8.RuneCountInString(c.Old+c.New) > maxChangeWidth {
		return fmt.Sprintf("监视 %s（%s）：\n    原来 %s\n    现在 %s", c.Expr, by, c.Old, c.New)
	}
	return fmt.Sprintf("监视 %s：%s → %s（%s）", c.Expr, c.Old, c.New, by)
}

// Text returns the value, or else the fault in brackets.
func (d Display) Text() string {
	if d.Fault != nil {
		return d.Fault.inBrackets()
	}
	return d.Value
}

// inBrackets words a fault that stands in place of a value.
func (f *Fault) inBrackets() string { return "（错误：" + f.Error() + "）" }

// String words the failure for the user.
func (f Failure) String() string {
	return fmt.Sprintf("错误：%s，出在「%s」", f.Fault, f.Breakpoint)
}

// Place words where or on what b is set.
func (b Breakpoint) Place() string {
	switch b.Kind {
	case OnFunction:
		if b.State == Bound {
			return fmt.Sprintf("函数「%s」（%s）", b.Name, b.At)
		}
		return frameLabel(b.Name)
	case OnException:
		return "异常 " + cmp.Or(b.Name, "（任何类型）")
	case OnChange:
		return "监视 " + b.Name
	case OnEveryStop:
		return "显示 " + b.Name
	}
	return b.At.String()
}

// String words b for the user, with its condition and the like.
func (b Breakpoint) String() string {
	words := []string{b.Place()}
	for _, clause := range [][2]string{{"如果", b.Condition}, {"次数", b.Hits}, {"日志", b.Log}} {
		if clause[1] != "" {
			words = append(words, clause[:]...)
		}
	}
	if b.Once {
		words = append(words, "只停一次")
	}
	return strings.Join(words, " ")
}

// ReplacementNote words what b has replaced, if Replaced is set.
func (b Breakpoint) ReplacementNote() string { return "换掉了原来的「" + b.Replaced + "」" }

// WhyDead explains why breakpoints are Dead, and where the program can stop instead.
func WhyDead(dead ...Breakpoint) string {
	var reasons, nearest []string
	for _, b := range dead {
		reasons = append(reasons, b.Note)
		if b.Nearest > 0 {
			nearest = append(nearest, fmt.Sprintf("第 %d 行", b.Nearest))
		}
	}
	if nearest != nil {
		reasons = append(reasons, "最近能停的是"+strings.Join(slices.Compact(nearest), "、"))
	}
	return strings.Join(slices.Compact(reasons), "；")
}

// Where returns the label, and the file unless it is the main one.
func (f Frame) Where() string {
	if f.Main {
		return f.Label()
	}
	return f.Label() + " · " + f.File
}

// Row returns the frame's line in a call stack.
func (f Frame) Row() string { return fmt.Sprintf("  #%d 第 %4d 行  %s", f.Index, f.Line, f.Where()) }

// Header returns the line that announces the stop.
func (s *Stop) Header() string {
	return fmt.Sprintf("暂停（%s） 第 %d 行 · %s", s.Description(), s.Frame.Line, s.Frame.Where())
}

// SourceRow returns the line that follows the Header.
func (s *Stop) SourceRow() string { return SourceRow(s.Text, s.Frame.Line, s.Lines, true) }

// Details returns the lines that follow the SourceRow.
func (s *Stop) Details() (lines []string) {
	if s.Returned != nil {
		lines = append(lines, s.Returned.Row())
	}
	if s.Error != nil {
		lines = append(lines, "  "+s.Error.Chain())
	}
	if s.Origin != nil {
		lines = append(lines, "  "+s.Origin.String())
	}
	for _, note := range s.Notes {
		lines = append(lines, "（"+note+"）")
	}
	for _, change := range s.Changes {
		lines = append(lines, "  "+change.String())
	}
	for _, failure := range s.Failures {
		lines = append(lines, failure.String())
	}
	for _, display := range s.Displays {
		lines = append(lines, Variable{Name: display.Expr, Value: display.Text()}.Row())
	}
	return lines
}

// SourceRow lays out line number n of a file that has that many lines.
func SourceRow(text string, n, lines int, marked bool) string {
	mark := " "
	if marked {
		mark = "→"
	}
	return fmt.Sprintf("%s %*d │ %s", mark, len(strconv.Itoa(lines)), n, text)
}

// Row returns the variable's line in a table.
func (v Variable) Row() string { return "  " + v.Name + " = " + v.Value }

// VariableTable returns the lines that list the variables of a frame.
func VariableTable(frame Frame, variables []Variable) []string {
	lines := []string{"当前帧（" + frame.Label() + "）的变量："}
	for _, v := range variables {
		lines = append(lines, v.Row())
	}
	if len(variables) == 0 {
		lines = append(lines, "  （没有）")
	}
	return lines
}

// StackTable returns the lines that list frames.
func StackTable(frames []Frame) []string {
	lines := []string{"调用栈（由内到外）："}
	for _, f := range frames {
		lines = append(lines, f.Row())
	}
	return lines
}

// Chain words the error and those that led to it, on one line.
func (f *Fault) Chain() string {
	text := "异常 " + f.Type + "：" + cmp.Or(f.Message, f.Title)
	for cause := f.Cause; cause != nil; cause = cause.Cause {
		text += fmt.Sprintf("；起因是%s的 %s：%s", cause.Location, cause.Type, cmp.Or(cause.Message, cause.Title))
	}
	return text
}

// SceneEnding follows the Lines of a scene whose frames the user had no chance to inspect.
const SceneEnding = "（想复盘就改脚本、带上同一组断点再跑一次）"

// Lines words the scene.
func (s *Scene) Lines() []string {
	head := fmt.Sprintf("程序在第 %d 行出错了 —— 出错时的现场", s.Error.Location.Line)
	if len(s.Stack) == 0 {
		return []string{head + "：", "（错误发生在任何语句之前，没有变量快照）"}
	}
	head += fmt.Sprintf("（最后执行到 第 %d 行 · %s）：", s.Statement, s.Stack[0].Where())
	return slices.Concat([]string{head}, VariableTable(s.Stack[0], s.Variables), s.stackTable())
}

// stackTable leaves out the middle of a deep stack, such as that of an endless recursion.
func (s *Scene) stackTable() []string {
	const maxFrames, atEachEnd = 100, 10
	if len(s.Stack) <= maxFrames {
		return StackTable(s.Stack)
	}
	lines := StackTable(slices.Concat(s.Stack[:atEachEnd], s.Stack[len(s.Stack)-atEachEnd:]))
	return slices.Insert(lines, len(lines)-atEachEnd, fmt.Sprintf("  （省略了中间的 %d 层调用）", len(s.Stack)-2*atEachEnd))
}

// Ending words how the run ended, or returns "" if its Report says it all.
func (e *Exit) Ending() string {
	switch {
	case e.Quit:
		return "（调试会话已结束，程序没有跑完）"
	case e.Status != 0:
		return ""
	}
	return fmt.Sprintf("（程序正常结束，本次共暂停 %d 次）", e.Stops)
}
