package arg

import (
	"jishi/bytecode/source"
	"jishi/vm/value"
	"jishi/vm/world"
)

// WorldError turns the failure of an effect into an exception, in the world's
// own words. Nil, a fatal failure and any other error pass unchanged.
func WorldError(err error) error {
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

// WorldErrorf is [WorldError] in the caller's words, into which [world.Reason]
// can go. A refusal keeps its own, since they say why it was refused.
func WorldErrorf(err error, code source.Code, format string, args ...any) error {
	if kind := world.KindOf(err); kind == "" || kind == world.Refused || world.IsFatal(err) {
		return WorldError(err)
	}
	return value.Errorf(code, format, args...)
}
