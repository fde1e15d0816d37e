package value

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"jishi/bytecode/source"
)

// An Exception is an error that a program can catch, and a value.
type Exception struct {
	header
	Code    source.Code
	Subtype string // the name of a module's own kind of such an error, or ""
	Text    string // the message as shown
	Message Value  // the message as given, if the program gave one
	Hint    string
	Cause   *Exception
	// Where it was first raised. File is nil until then.
	File  *source.File
	Pos   source.Pos
	Chain *Link
}

// A Link is one active call, with those around it. Exceptions share links, so
// that raising costs the same at any depth.
type Link struct {
	source.Call
	Outer *Link
}

// Errorf returns an exception that has not been raised yet.
func Errorf(code source.Code, format string, args ...any) *Exception {
	return &Exception{header: header{kind: KindException}, Code: code, Text: fmt.Sprintf(format, args...)}
}

// TypeErrorf returns a 类型错误.
func TypeErrorf(format string, args ...any) *Exception {
	return Errorf(source.TypeError, format, args...)
}

// ValueErrorf returns a 值错误.
func ValueErrorf(format string, args ...any) *Exception {
	return Errorf(source.ValueError, format, args...)
}

// RecursionError returns the error for calls, or data, nested too deeply.
func RecursionError() *Exception {
	return Errorf(source.RuntimeError, "递归层数太深了，是不是函数忘了写结束条件？")
}

// FromSource turns the syntax error of an imported file into an exception.
func FromSource(err *source.Error) *Exception {
	e := Errorf(err.Code, "%s", err.Message).WithHint(err.Hint)
	e.File, e.Pos = err.File, err.Pos
	return e
}

// WithHint sets the hint and returns e.
func (e *Exception) WithHint(hint string) *Exception {
	e.Hint = hint
	return e
}

func (e *Exception) Error() string { return (&source.Error{Code: e.Code, Message: e.Text}).Error() }

// Exception returns the object behind a KindException.
func (v Value) Exception() *Exception { return (*Exception)(v.p) }

// Value returns e as a Value.
func (e *Exception) Value() Value { return Value{p: unsafe.Pointer(e)} }

// Source returns e, with its call chain and causes, as an error to report.
func (e *Exception) Source() *source.Error {
	var first *source.Error
	seen := map[*Exception]*source.Error{}
	next := &first
	for cause := e; cause != nil; cause = cause.Cause {
		if *next = seen[cause]; *next != nil {
			break
		}
		*next = &source.Error{Code: cause.Code, Message: cause.Text, Hint: cause.Hint, File: cause.File, Pos: cause.Pos}
		seen[cause] = *next
		next = &(*next).Cause
	}
	for link := e.Chain; link != nil; link = link.Outer {
		first.Trace = append(first.Trace, link.Call)
	}
	slices.Reverse(first.Trace)
	return first
}

// ErrorType returns the exception type that builds and catches errors of code.
func ErrorType(code source.Code) Value { return Value{unsafe.Pointer(&errorTypeTag), uint64(code)} }

// ErrorType returns the code of a KindErrorType.
func (v Value) ErrorType() source.Code { return source.Code(v.n) }

// Matches reports whether 捕获 with the type given catches e.
func (e *Exception) Matches(errorType Value) (bool, error) {
	if !errorType.Is(KindErrorType) {
		return false, TypeErrorf("「捕获」后面只能写异常类型（比如 类型错误、值错误），不能写%s", errorType.TypeName())
	}
	switch code := errorType.ErrorType(); code {
	case source.Thrown:
		return true, nil
	case source.RuntimeError:
		return e.Code >= source.RuntimeError && e.Code <= source.EncodingError && e.Code != source.EndOfInput, nil
	default:
		return e.Code == code, nil
	}
}

// NewException returns what calling an exception type with a message gives.
func (rt *Runtime) NewException(code source.Code, message Value) (*Exception, error) {
	text, err := rt.ToText(message)
	if err != nil {
		return nil, err
	}
	return &Exception{header: header{kind: KindException}, Code: code, Text: text, Message: message}, nil
}

// Throw returns the error that 抛出 v raises while handled, which may be nil, is
// being handled. An unset v stands for a bare 抛出.
func (rt *Runtime) Throw(v Value, handled *Exception) error {
	var e *Exception
	switch v.Kind() {
	case KindUnset:
		if e = handled; e == nil {
			e = Errorf(source.RuntimeError,
				`没有正在处理的异常可以重抛 —— 裸「抛出」只能写在「捕获」或「最终」里；要抛新错误写 抛出 值错误("说明")`)
		}
	case KindException:
		e = v.Exception()
	case KindErrorType:
		e = Errorf(v.ErrorType(), "")
	default:
		text, err := rt.ToText(v)
		if err != nil {
			return err
		}
		e = Errorf(source.Thrown, "%s", text)
	}
	if e != handled && e.Cause == nil {
		e.Cause = handled
	}
	return e
}

// A Stop ends the program in good order: each 最终 runs, and nothing can catch
// or replace it. Quitting the debugger and Ctrl-C are Stops.
//
// An error that is neither a Stop nor an [Exception] ends the program at once.
type Stop struct {
	header
	Status int // the exit status
}

// NewStop returns a Stop with an exit status.
func NewStop(status int) *Stop { return &Stop{header{kind: kindStop}, status} }

func (s *Stop) Error() string { return fmt.Sprintf("程序已停止（退出码 %d）", s.Status) }

// Pending returns err as a value that can wait for a 最终 to end. It is unset if
// err ends the program at once.
func Pending(err error) Value {
	if e, ok := errors.AsType[*Exception](err); ok {
		return e.Value()
	}
	if s, ok := errors.AsType[*Stop](err); ok {
		return Value{p: unsafe.Pointer(s)}
	}
	return Value{}
}

// Stop returns the Stop that v, from [Pending], holds, or nil.
func (v Value) Stop() *Stop {
	if !v.Is(kindStop) {
		return nil
	}
	return (*Stop)(v.p)
}

// UndefinedError returns the error for a name that no scope has. visible lists
// the names that the place can see, apart from the built-ins.
func (rt *Runtime) UndefinedError(name string, visible []string) *Exception {
	// Beside a hint from the library only the program's own names are worth suggesting.
	known := rt.Library.NameHint(name)
	if known == "" {
		visible = slices.Concat(visible, rt.BuiltinNames())
	}
	similar := source.DidYouMean(name, slices.Compact(slices.Sorted(slices.Values(visible))))
	hint := strings.TrimSpace(similar + "\n" + known)
	return Errorf(source.NameError, "找不到名字「%s」", name).WithHint(hint)
}

// UnassignedError returns the error for a local or captured variable that is read
// too early. hidesGlobal tells whether a global or built-in of that name is set.
func UnassignedError(name string, hidesGlobal bool) *Exception {
	hint := fmt.Sprintf("函数里有给「%s」赋值的语句，所以它是这个函数自己的变量，要先赋值再读", name)
	if hidesGlobal {
		hint += fmt.Sprintf("；外面也有一个「%s」，想用那一个就在函数开头写「全局 %[1]s」", name)
	}
	return Errorf(source.NameError, "名字「%s」在赋值之前被用到了", name).WithHint(hint)
}
