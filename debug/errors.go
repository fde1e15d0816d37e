package debug

import (
	"errors"
	"strings"

	"jishi/bytecode/source"
	"jishi/vm/engine"
	"jishi/vm/value"
)

// A Refusal is a request that makes no sense, or none at present. It is its own
// text, so it can be compared with the constants after crossing a wire.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals that a front end may want to tell apart.
const (
	ErrNotStopped     Refusal = "程序现在没有停下来"
	ErrStarted        Refusal = "程序已经启动了"
	ErrAttached       Refusal = "已经有一个调试器连着这个程序了"
	ErrClosed         Refusal = "调试会话已经结束了"
	ErrNoFrame        Refusal = "没有这一帧"
	ErrStaleHandle    Refusal = "这个值属于之前的一次暂停，已经失效了"
	ErrNoSource       Refusal = "没有这个源文件"
	ErrNoInstructions Refusal = "这个执行器没有指令；要看指令请用「--执行器 vm」"
	ErrEmpty          Refusal = "表达式是空的"
	ErrCancelled      Refusal = "求值已取消"
	ErrRunsCode       Refusal = "这个表达式可能会运行程序里的代码，所以没有自动求值"
)

// A Fault is an error of the program, or of an expression given to the debugger.
type Fault struct {
	Code     source.Code
	Type     string // as the program sees it, such as 值错误
	Title    string
	Message  string
	Hint     string
	Location Location // zero if it lies in no file of the program
	Trailing bool     // text follows a complete expression
	Cause    *Fault   // the error that was being handled
}

func (f *Fault) Error() string {
	if f.Message == "" {
		return f.Title
	}
	return f.Title + "（" + f.Message + "）"
}

// A NoFunctionError refuses a breakpoint on a function that no file of the program has.
type NoFunctionError struct {
	Name    string
	Similar []string
}

func (e *NoFunctionError) Error() string {
	text := "程序里没有叫「" + e.Name + "」的函数"
	if len(e.Similar) > 0 {
		text += "，是不是想写「" + strings.Join(e.Similar, "」或「") + "」？"
	}
	return text
}

// maxCauses bounds the chain of a Fault, since errors can be each other's cause.
const maxCauses = 16

// fault turns any error into data.
func (s *Session) fault(err error) *Fault {
	if f, ok := errors.AsType[*Fault](err); ok {
		return f
	}
	if refusal, ok := errors.AsType[Refusal](err); ok {
		return &Fault{Title: string(refusal)}
	}
	if _, ok := errors.AsType[*value.Stop](err); ok {
		return &Fault{Title: "表达式不能结束程序"}
	}
	return s.describeError(engine.Describe(err), maxCauses)
}

func (s *Session) describeError(e *source.Error, causes int) *Fault {
	f := &Fault{Code: e.Code, Type: e.Code.TypeName(), Title: e.Code.Title(), Message: e.Message, Hint: e.Hint}
	if e.File != nil && e.File.Name != expressionName {
		f.Location = s.sources.locate(e.File, int(e.Pos.Line))
	}
	if e.Cause != nil && causes > 0 {
		f.Cause = s.describeError(e.Cause, causes-1)
	}
	return f
}
