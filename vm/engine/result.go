package engine

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"jishi/bytecode/source"
	"jishi/vm/value"
)

// A Result is how a run in the [Sandbox] ended.
type Result struct {
	Error    *source.Error   // nil if the run succeeded
	Value    json.RawMessage // of the last statement; nil stands for 空
	Stdout   string
	Duration time.Duration
}

// Milliseconds returns the duration, to two decimals.
func (r Result) Milliseconds() float64 { return math.Round(r.Duration.Seconds()*1e5) / 100 }

// What [Result.JSON] keeps of an error, which the limit on output does not cover.
const (
	maxErrorText  = 64 << 10 // characters
	maxErrorCalls = 1000
)

// JSON returns r as the one line that tools rely on, spaced like [source.Error.JSON].
func (r Result) JSON() string {
	milliseconds, stdout := value.FormatFloat(r.Milliseconds()), source.QuoteJSON(r.Stdout)
	if r.Error == nil {
		return fmt.Sprintf(`{"ok": true, "value": %s, "stdout": %s, "duration_ms": %s}`, cmp.Or(string(r.Value), "null"), stdout, milliseconds)
	}
	failure := Abridge(r.Error, maxErrorText, maxErrorCalls).JSON()
	if r.Stdout == "" {
		return fmt.Sprintf(`{"ok": false, "error": %s, "duration_ms": %s}`, failure, milliseconds)
	}
	return fmt.Sprintf(`{"ok": false, "error": %s, "duration_ms": %s, "stdout": %s}`, failure, milliseconds, stdout)
}

// MarshalJSON lets r be part of a larger document.
func (r Result) MarshalJSON() ([]byte, error) { return []byte(r.JSON()), nil }

// maxResultDepth keeps a result within what readers of JSON accept.
const maxResultDepth = 200

// A valueEncoder writes a result as JSON. What JSON has no form for, a container
// inside itself included, becomes its display text.
type valueEncoder struct {
	rt    *value.Runtime
	limit int
	out   []byte
	open  []value.Value // the containers around the present value
}

func (e *valueEncoder) encode(v value.Value) error {
	switch v.Kind() {
	case value.KindNone:
		return e.write("null")
	case value.KindBool:
		return e.write(fmt.Sprint(v.Bool()))
	case value.KindInt, value.KindBigInt:
		return e.write(v.BigInt().String())
	case value.KindFloat:
		if f := v.Float(); !math.IsInf(f, 0) && !math.IsNaN(f) {
			return e.write(value.FormatFloat(f))
		}
	case value.KindList, value.KindSet, value.KindDict:
		if len(e.open) < maxResultDepth && !slices.Contains(e.open, v) {
			e.open = append(e.open, v)
			defer func() { e.open = e.open[:len(e.open)-1] }()
			return e.container(v)
		}
	}
	return e.text(v)
}

func (e *valueEncoder) container(v value.Value) error {
	brackets := "[]"
	var items []value.Value
	if v.Is(value.KindList) {
		items = slices.Clone(v.List().Items()) // a 文本 method may change the list
	} else if items = v.Table().Keys(); v.Is(value.KindDict) {
		brackets, v = "{}", v.Table().Clone().Value()
	}
	e.out = append(e.out, brackets[0])
	for i, item := range items {
		if i > 0 {
			e.out = append(e.out, ", "...)
		}
		if v.Is(value.KindDict) {
			if err := e.text(item); err != nil {
				return err
			}
			e.out, item = append(e.out, ": "...), v.Table().Get(item)
		}
		if err := e.encode(item); err != nil {
			return err
		}
	}
	return e.write(brackets[1:])
}

func (e *valueEncoder) text(v value.Value) error {
	text, err := e.rt.ToText(v)
	if err != nil {
		return err
	}
	return e.write(source.QuoteJSON(text[:min(len(text), e.limit)]))
}

func (e *valueEncoder) write(text string) error {
	if len(e.out)+len(text) > e.limit {
		return fmt.Errorf("程序的结果超过了沙箱的上限（%d 字节）", e.limit)
	}
	e.out = append(e.out, text...)
	return nil
}
