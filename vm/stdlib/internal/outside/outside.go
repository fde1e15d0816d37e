// Package outside holds what the modules that deal with the world share: making
// values of its replies, and of its failures.
package outside

import (
	"math"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/value"
	"jishi/vm/world"
)

// Text returns bytes from outside as a text, with U+FFFD for what is not UTF-8.
func Text(s string) value.Value {
	if !utf8.ValidString(s) {
		s, _ = unicode.UTF8.NewDecoder().String(s) // it replaces rather than fails
	}
	return value.Str(s)
}

// Raw returns the content of a 字节, and any other value as text.
func Raw(rt *value.Runtime, v value.Value) (string, error) {
	if v.Is(value.KindBytes) {
		return v.Bytes(), nil
	}
	return arg.Text(rt, v)
}

// TextReply is the result of a function whose effect replies with a text.
func TextReply(s string, err error) (value.Value, error) { return Text(s), arg.WorldError(err) }

// ListReply is the result of a function whose effect replies with texts.
func ListReply(texts []string, err error) (value.Value, error) {
	items := make([]value.Value, len(texts))
	for i, s := range texts {
		items[i] = Text(s)
	}
	return value.NewList(items), arg.WorldError(err)
}

// Failure words an effect's error, if it has one, as "what：reason".
func Failure(err error, code source.Code, what string) error {
	if err == nil {
		return nil
	}
	return arg.WorldErrorf(err, code, "%s：%s", what, world.Reason(err))
}

// A TextFunc is a function whose first argument has been taken as text.
type TextFunc func(rt *value.Runtime, first string, rest []value.Value) (value.Value, error)

// OnText takes the first argument, mostly a path, as text for f.
func OnText(f TextFunc) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		first, err := arg.Text(rt, args[0])
		if err != nil {
			return value.Value{}, err
		}
		return f(rt, first, args[1:])
	}
}

// OnTexts takes both arguments as text for f.
func OnTexts(f func(rt *value.Runtime, first, second string) (value.Value, error)) value.BuiltinFunc {
	return OnText(func(rt *value.Runtime, first string, rest []value.Value) (value.Value, error) {
		second, err := arg.Text(rt, rest[0])
		if err != nil {
			return value.Value{}, err
		}
		return f(rt, first, second)
	})
}

// Duration returns that many seconds, from none up to about a century.
func Duration(seconds float64) time.Duration {
	const century = 100 * 365 * 24 * 60 * 60
	if math.IsNaN(seconds) {
		return 0
	}
	return time.Duration(min(max(seconds, 0), century) * float64(time.Second))
}
