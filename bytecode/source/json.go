package source

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// JSON returns e as one line of JSON in the form that tools rely on: keys in a
// fixed order, a space after each colon and comma, Chinese unescaped.
func (e *Error) JSON() string {
	chain, _ := e.chain()
	return chainJSON(chain)
}

// MarshalJSON lets e be part of a larger document. Package json removes the
// spaces; call JSON to keep them.
func (e *Error) MarshalJSON() ([]byte, error) { return []byte(e.JSON()), nil }

// chainJSON renders the first error of chain, with the rest as its causes.
func chainJSON(chain []*Error) string {
	e := chain[0]
	var b strings.Builder
	fmt.Fprintf(&b, `{"code": "%s", "title": %s, "message": %s, %s, "hint": %s`,
		e.Code, QuoteJSON(e.Code.Title()), QuoteJSON(e.Message), e.Pos.jsonFields(), quoteOrNull(e.Hint))
	if len(e.Trace) > 0 {
		calls := make([]string, len(e.Trace))
		for i, call := range e.Trace {
			calls[i] = fmt.Sprintf(`{"func": %s, %s}`, QuoteJSON(call.Func), call.Pos.jsonFields())
		}
		fmt.Fprintf(&b, `, "trace": [%s]`, strings.Join(calls, ", "))
	}
	if fix := e.Fix; fix != nil {
		fmt.Fprintf(&b, `, "fix": {"old": %s, "new": %s, %s}`, QuoteJSON(fix.Old), QuoteJSON(fix.New), fix.Pos.jsonFields())
	}
	var name string
	if e.File != nil {
		name = e.File.Name
	}
	fmt.Fprintf(&b, `, "file": %s`, quoteOrNull(name))
	if len(chain) > 1 {
		fmt.Fprintf(&b, `, "cause": %s`, chainJSON(chain[1:]))
	}
	return b.String() + "}"
}

func (p Pos) jsonFields() string {
	return fmt.Sprintf(`"line": %s, "col": %s`, numberOrNull(p.Line), numberOrNull(p.Col))
}

func numberOrNull(n int32) string {
	if n == 0 {
		return "null"
	}
	return strconv.Itoa(int(n))
}

func quoteOrNull(s string) string {
	if s == "" {
		return "null"
	}
	return QuoteJSON(s)
}

// QuoteJSON returns s as a JSON string, with Chinese and HTML unescaped.
func QuoteJSON(s string) string {
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(s) // a string always encodes, and a Builder never fails
	return strings.TrimSuffix(b.String(), "\n")
}
