package outside

import (
	"jishi/bytecode/source"
	"jishi/vm/value"
	"jishi/vm/world"
)

// Error turns the failure of an effect into an exception, in the world's
// own words. Nil, a fatal failure and any other error pass unchanged.
func Error(err error) error {
	code := source.FileError
	switch kind := world.KindOf(err); {
	case kind == "" || world.IsFatal(err):
		return err
	case kind == world.EndOfInput:
		code = source.EndOfInput
	case kind == world.Refused || kind == world.TimedOut:
		code = source.RuntimeError
	}
	return value.Errorf(code, "%s", err.Error())
}

// Errorf is [Error] in the caller's words, into which [world.Reason]
// can go.
func Errorf(err error, code source.Code, format string, args ...any) error {
	if !isRewordable(err) {
		return Error(err)
	}
	return value.Errorf(code, format, args...)
}

// Failure words an effect's error, if it has one, as "what：reason".
func Failure(err error, code source.Code, what string) error {
	if err == nil {
		return nil
	}
	return Errorf(err, code, "%s：%s", what, world.Reason(err))
}

// HintedFailure is [Failure] for a 文件错误 whose message is fixed, so that the
// reason goes into its hint.
func HintedFailure(err error, message string) error {
	if !isRewordable(err) {
		return Error(err)
	}
	return FileErrorf("%s", message).WithHint(world.Reason(err))
}

// FileErrorf returns a 文件错误.
func FileErrorf(format string, args ...any) *value.Exception {
	return value.Errorf(source.FileError, format, args...)
}

// isRewordable reports whether err is an ordinary failure of an effect. A refusal
// keeps its own words, since they say why it was refused.
func isRewordable(err error) bool {
	kind := world.KindOf(err)
	return kind != "" && kind != world.Refused && !world.IsFatal(err)
}
