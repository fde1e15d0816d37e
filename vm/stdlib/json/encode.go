package json

import (
	"math"
	"strconv"
	"strings"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/value"
)

// Encode returns v as JSON: on one line if indent is 空, else with each element on
// a line of its own and that many spaces for each level.
func Encode(rt *value.Runtime, v, indent value.Value) (string, error) {
	return (&encoder{rt: rt}).run(v, indent)
}

// EncodeStrictly is [Encode] that refuses NaN and the infinities, which [Decode]
// would not read back.
func EncodeStrictly(rt *value.Runtime, v, indent value.Value) (string, error) {
	return (&encoder{rt: rt, strict: true}).run(v, indent)
}

type encoder struct {
	rt        *value.Runtime
	strict    bool
	multiline bool
	indent    int
	out       strings.Builder
	path      limit.Path
	meter     limit.Meter
}

func (e *encoder) run(v, indent value.Value) (string, error) {
	if e.multiline = !indent.IsNone(); e.multiline {
		spaces, err := arg.Int(e.rt, indent)
		if err != nil {
			return "", err
		}
		e.indent = min(max(spaces, 0), value.MaxTextSize)
	}
	if err := e.value(v); err != nil {
		return "", err
	}
	return e.out.String(), nil
}

// grow makes room for about n more bytes. A Builder that is asked doubles its
// buffer, where one that is only written to would copy it four times as often.
func (e *encoder) grow(n int) error {
	const slack = 64
	if err := e.meter.Text(e.rt, e.out.Len()+n); err != nil {
		return err
	}
	e.out.Grow(n + slack)
	return nil
}

func (e *encoder) value(v value.Value) error {
	switch v.Kind() {
	case value.KindText:
		return e.quote(v.Str())
	case value.KindList:
		return e.list(v)
	case value.KindDict:
		return e.dict(v)
	case value.KindFloat:
		if f := v.Float(); e.strict && (math.IsNaN(f) || math.IsInf(f, 0)) {
			return value.ValueErrorf("无法转成 JSON：JSON 里放不了 %s", value.FormatFloat(f))
		}
	}
	if isScalar, err := e.scalar(v); isScalar {
		return err
	}
	text, err := e.rt.ToText(v)
	if err != nil {
		return err
	}
	return e.quote(text)
}

// scalar writes v if it is 空, a 布尔 or a number, and refuses a 字节.
func (e *encoder) scalar(v value.Value) (isScalar bool, err error) {
	switch v.Kind() {
	case value.KindNone:
		e.out.WriteString("null")
	case value.KindBool:
		e.out.WriteString(strconv.FormatBool(v.Bool()))
	case value.KindInt:
		e.out.Write(strconv.AppendInt(make([]byte, 0, 24), v.Int(), 10))
	case value.KindBigInt:
		e.out.WriteString(v.BigInt().String())
	case value.KindFloat:
		e.out.WriteString(floatText(v.Float()))
	case value.KindBytes:
		return true, value.ValueErrorf("JSON 里放不了字节")
	default:
		return false, nil
	}
	return true, nil
}

func floatText(f float64) string {
	switch {
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	}
	return value.FormatFloat(f)
}

func (e *encoder) quote(s string) error {
	if err := e.grow(len(s)); err != nil {
		return err
	}
	e.out.WriteByte('"')
	start := 0
	for i := range len(s) {
		if c := s[i]; c < ' ' || c == '"' || c == '\\' {
			e.out.WriteString(s[start:i])
			e.escape(c)
			start = i + 1
			if err := e.grow(len(s) - start); err != nil {
				return err
			}
		}
	}
	e.out.WriteString(s[start:])
	return e.out.WriteByte('"')
}

func (e *encoder) escape(c byte) {
	const hex = "0123456789abcdef"
	if i := strings.IndexByte("\"\\\n\r\t\b\f", c); i >= 0 {
		e.out.Write([]byte{'\\', `"\nrtbf`[i]})
	} else {
		e.out.Write([]byte{'\\', 'u', '0', '0', hex[c>>4], hex[c&15]})
	}
}

func (e *encoder) list(v value.Value) error {
	if err := e.open(v, '['); err != nil {
		return err
	}
	// The length is read anew each time, since a 文本 method may change the list.
	count := 0
	for list := v.List(); count < list.Len(); count++ {
		item := list.Items()[count]
		if err := e.separate(count); err != nil {
			return err
		}
		if err := e.value(item); err != nil {
			return err
		}
	}
	return e.close(count, ']')
}

func (e *encoder) dict(v value.Value) error {
	if err := e.open(v, '{'); err != nil {
		return err
	}
	count := 0
	for key, item := range v.Table().All() {
		if err := e.separate(count); err != nil {
			return err
		}
		if err := e.key(key); err != nil {
			return err
		}
		e.out.WriteString(": ")
		if err := e.value(item); err != nil {
			return err
		}
		count++
	}
	return e.close(count, '}')
}

func (e *encoder) key(key value.Value) error {
	if key.Is(value.KindText) {
		return e.quote(key.Str())
	}
	e.out.WriteByte('"')
	isScalar, err := e.scalar(key)
	if !isScalar {
		return value.ValueErrorf("无法转成 JSON：「%s」不能当 JSON 的键", key.TypeName())
	}
	e.out.WriteByte('"')
	return err
}

func (e *encoder) open(container value.Value, bracket byte) error {
	e.out.WriteByte(bracket)
	return e.path.Enter(container)
}

// separate starts the element that follows count others.
func (e *encoder) separate(count int) error {
	switch {
	case count > 0 && e.multiline:
		e.out.WriteByte(',')
	case count > 0:
		e.out.WriteString(", ")
	}
	return e.newLine()
}

func (e *encoder) close(count int, bracket byte) (err error) {
	if e.path.Leave(); count > 0 {
		err = e.newLine()
	}
	e.out.WriteByte(bracket)
	return err
}

func (e *encoder) newLine() error {
	spaces := e.path.Depth() * e.indent
	if err := e.grow(spaces); err != nil || !e.multiline {
		return err
	}
	e.out.WriteByte('\n')
	e.out.WriteString(strings.Repeat(" ", spaces))
	return nil
}
