package json

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/value"
)

const (
	// maxDepth is the nesting at which the tokenizer gives up.
	maxDepth = 10_000
	// maxSharedKeys bounds the keys that are made once and used again.
	maxSharedKeys = 1024
)

// Decode returns the value that text, which is valid UTF-8, spells in strict JSON.
func Decode(rt *value.Runtime, text string) (value.Value, error) {
	v, err := Parse(rt, text)
	if fault, ok := errors.AsType[*Fault](err); ok {
		err = invalidError().WithHint(fault.Hint)
	}
	return v, err
}

// Parse is [Decode] for a caller that words a [*Fault] itself.
func Parse(rt *value.Runtime, text string) (value.Value, error) {
	// With valid UTF-8 coming in, the second option only lets a lone surrogate's escape by.
	tokens := jsontext.NewDecoder(bytes.NewBufferString(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	d := decoder{rt: rt, tokens: tokens, keys: map[string]value.Value{}}
	v, err := d.value()
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return value.Value{}, d.faultAt(text, int(e.ByteOffset))
	}
	switch {
	case err == io.EOF:
		return value.Value{}, &Fault{place(text, len(text)), "Expecting value", "内容是空的"}
	case err != nil:
		return value.Value{}, err
	}
	if rest := strings.TrimLeft(text[tokens.InputOffset():], whitespace); rest != "" {
		at := place(text, len(text)-len(rest))
		return value.Value{}, &Fault{at, "Extra data", at + "：一个值已经结束，后面却还有内容"}
	}
	return v, nil
}

type decoder struct {
	rt      *value.Runtime
	tokens  *jsontext.Decoder
	pending []value.Value          // the elements of the containers that are still open
	keys    map[string]value.Value // records repeat their keys, which can share one text
	scratch []byte
	meter   limit.Meter
}

func (d *decoder) value() (value.Value, error) {
	kind := d.tokens.PeekKind()
	if kind == '[' || kind == '{' {
		return d.container(kind)
	}
	raw, err := d.tokens.ReadValue()
	if err == nil {
		err = d.meter.Add(d.rt, len(raw)+2*value.ItemSize)
	}
	if err != nil {
		return value.Value{}, err
	}
	switch kind {
	case '"':
		return d.text(raw), nil
	case 'n':
		return value.None, nil
	case 't', 'f':
		return value.Bool(kind == 't'), nil
	}
	return d.number(raw)
}

func (d *decoder) container(open jsontext.Kind) (value.Value, error) {
	if _, err := d.tokens.ReadToken(); err != nil {
		return value.Value{}, err
	}
	start := len(d.pending)
	for kind := d.tokens.PeekKind(); kind != ']' && kind != '}'; kind = d.tokens.PeekKind() {
		if open == '{' {
			if err := d.key(); err != nil {
				return value.Value{}, err
			}
		}
		v, err := d.value()
		if err != nil {
			return value.Value{}, err
		}
		d.pending = append(d.pending, v)
	}
	if _, err := d.tokens.ReadToken(); err != nil {
		return value.Value{}, err
	}
	items := d.pending[start:]
	d.pending = d.pending[:start]
	return collect(open, items), d.meter.Add(d.rt, limit.ListSize+len(items)*value.ItemSize)
}

// collect returns a list of items, or a dict of keys and values that take turns.
func collect(open jsontext.Kind, items []value.Value) value.Value {
	if open == '[' {
		return value.ListOf(items...)
	}
	dict := value.NewDict(len(items) / 2)
	for i := 0; i < len(items); i += 2 {
		dict.Put(items[i], items[i+1])
	}
	return dict.Value()
}

func (d *decoder) key() error {
	raw, err := d.tokens.ReadValue()
	if err != nil {
		return err
	}
	key, known := d.keys[string(raw)]
	if !known {
		if key = d.text(raw); len(d.keys) < maxSharedKeys {
			d.keys[string(raw)] = key
		}
	}
	d.pending = append(d.pending, key)
	return nil
}

func (d *decoder) text(quoted []byte) value.Value {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return value.StrOf(quoted[1 : len(quoted)-1])
	}
	// The only error left is a lone surrogate, which has become U+FFFD.
	d.scratch, _ = jsontext.AppendUnquote(d.scratch[:0], quoted)
	return value.StrOf(d.scratch)
}

func (d *decoder) number(raw []byte) (value.Value, error) {
	if bytes.ContainsAny(raw, ".eE") {
		// The only error is one of range, for which the result is an infinity.
		f, _ := strconv.ParseFloat(string(raw), 64)
		return value.Float(f), nil
	}
	if n, err := strconv.ParseInt(string(raw), 10, 64); err == nil {
		return value.Int(n), nil
	}
	return d.rt.ToInt(value.StrOf(raw))
}

const whitespace = " \t\r\n"

func invalidError() *value.Exception { return value.ValueErrorf("不是有效的 JSON 文本") }

// faultAt describes a fault that the tokenizer found at an offset.
func (d *decoder) faultAt(text string, offset int) error {
	offset = min(offset, len(text))
	cause := likelyCause(text[offset:])
	if d.tokens.StackDepth() >= maxDepth {
		cause = fmt.Sprintf("嵌套超过了 %d 层", maxDepth)
	}
	rest, reason := d.expectation(text, offset)
	return &Fault{place(text, len(text)-len(rest)), reason, place(text, offset) + "：" + cause}
}

func place(text string, offset int) string {
	before := text[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("第 %d 行第 %d 列", strings.Count(before, "\n")+1, utf8.RuneCountInString(line)+1)
}

// likelyCause names the slips that people make, given the text from the fault on.
func likelyCause(rest string) string {
	r, size := utf8.DecodeRuneInString(rest)
	switch next := strings.TrimLeft(rest[size:], whitespace); {
	case rest == "":
		return "内容还没写完就结束了，可能少了引号或括号"
	case r == ',' && strings.IndexAny(next, "]}") == 0:
		return "最后一项后面不能有逗号"
	case strings.HasPrefix(rest, "NaN") || strings.HasPrefix(rest, "Infinity"):
		return "JSON 里没有 NaN 和 Infinity；缺的值可以写成 null"
	case strings.HasPrefix(rest, "```"):
		return "要先去掉 Markdown 的代码围栏 ```"
	case r == '/' || r == '#':
		return "JSON 里不能写注释"
	case strings.ContainsRune("'“”‘’", r):
		return `文本和键要用半角双引号 " 括起来`
	case strings.ContainsRune("，：｛｝［］【】", r):
		return fmt.Sprintf("「%c」是全角标点，要换成半角的", r)
	case r == '\uFEFF':
		return "这里有一个字节顺序标记（BOM）；文件请直接用 json.读文件 来读"
	case r == '\\':
		return `不认识这个转义；反斜杠本身要写成 \\`
	case r < ' ':
		return `文本里的换行和制表符要写成 \n 和 \t`
	}
	return fmt.Sprintf("这里不该出现 %q", r)
}
