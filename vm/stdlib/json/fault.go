package json

import "strings"

// A Fault says where a text stops being JSON.
type Fault struct {
	// Place and Reason are as Python's parser gives them, since programs match on both.
	Place, Reason string
	Hint          string // the likely slip, in Chinese
}

func (f *Fault) Error() string { return f.Hint }

// expectation returns what should have followed the last good token, and the text
// from where it should have stood. The tokenizer gave up at offset.
func (d *decoder) expectation(text string, offset int) (rest, reason string) {
	rest = strings.TrimLeft(text[d.tokens.InputOffset():], whitespace)
	container, count := d.tokens.StackIndex(d.tokens.StackDepth())
	if container != 0 && count > 0 {
		delimiter := ","
		if container == '{' && count%2 == 1 {
			delimiter = ":"
		}
		if !strings.HasPrefix(rest, delimiter) {
			return rest, "Expecting '" + delimiter + "' delimiter"
		}
		rest = strings.TrimLeft(rest[1:], whitespace)
	}
	switch quoted := strings.HasPrefix(rest, `"`); {
	case !quoted && container == '{' && count%2 == 0:
		return rest, "Expecting property name enclosed in double quotes"
	case !quoted:
		return rest, "Expecting value"
	case strings.HasPrefix(text[offset:], `\`):
		return text[offset:], `Invalid \escape`
	case offset < len(text) && text[offset] < ' ':
		return text[offset:], "Invalid control character at"
	}
	return rest, "Unterminated string starting at"
}
