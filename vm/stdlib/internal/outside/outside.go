// Package outside holds what the modules that deal with the world share: making
// values of its replies, and of its failures.
package outside

import (
	"math"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"jishi/vm/value"
)

// Text returns bytes from outside as a text, with U+FFFD for what is not UTF-8.
func Text(s string) value.Value {
	if !utf8.ValidString(s) {
		s, _ = unicode.UTF8.NewDecoder().String(s) // it replaces rather than fails
	}
	return value.Str(s)
}

// TextReply is the result of a function whose effect replies with a text.
func TextReply(s string, err error) (value.Value, error) { return Text(s), Error(err) }

// ListReply is the result of a function whose effect replies with texts.
func ListReply(texts []string, err error) (value.Value, error) {
	items := make([]value.Value, len(texts))
	for i, s := range texts {
		items[i] = Text(s)
	}
	return value.NewList(items), Error(err)
}

// Duration returns that many seconds, from none up to about a century.
func Duration(seconds float64) time.Duration {
	const century = 100 * 365 * 24 * 60 * 60
	if math.IsNaN(seconds) {
		return 0
	}
	return time.Duration(min(max(seconds, 0), century) * float64(time.Second))
}
