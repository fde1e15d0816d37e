package value

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// ToText returns the top form of v, which 打印 and 文本 give. It may run a 文本 method.
func (rt *Runtime) ToText(v Value) (string, error) {
	if v.Is(KindText) {
		return v.Str(), nil
	} else if v.IsInt() {
		return strconv.FormatInt(v.Int(), 10), nil
	}
	return rt.Repr(v)
}

// Repr returns the nested form of v, which differs from the top form in quoting a text.
func (rt *Runtime) Repr(v Value) (string, error) {
	p := printer{rt: rt, limit: MaxTextSize}
	err := p.print(v)
	return p.String(), err
}

// AppendText appends the top form of v to dst.
func (rt *Runtime) AppendText(dst []byte, v Value) ([]byte, error) {
	switch v.Kind() {
	case KindText:
		if s := v.Str(); len(s) <= maxShortText {
			return append(dst, s...), nil
		} else if len(dst)+len(s) > cap(dst) {
			if err := rt.ReserveText(int64(len(dst) + len(s))); err != nil {
				return dst, err
			}
		}
		return append(dst, v.Str()...), nil
	case KindInt:
		return strconv.AppendInt(dst, v.Int(), 10), nil
	case KindFloat:
		return appendFloat(dst, v.Float()), nil
	case KindBigInt:
		return appendBigInt(dst, v), nil
	}
	p := printer{rt: rt, limit: MaxTextSize}
	err := p.print(v)
	return append(dst, p.out...), err
}

// FormatFloat returns the display form of a 小数: the shortest that reads back as f.
func FormatFloat(f float64) string {
	var buffer [32]byte
	return string(appendFloat(buffer[:0], f))
}

func appendFloat(dst []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return append(dst, "nan"...)
	case math.IsInf(f, 1):
		return append(dst, "inf"...)
	case math.IsInf(f, -1):
		return append(dst, "-inf"...)
	case size >= 1e16 || size < 1e-4 && f != 0:
		return strconv.AppendFloat(dst, f, 'e', -1, 64)
	}
	dst = strconv.AppendFloat(dst, f, 'f', -1, 64)
	if f == math.Trunc(f) {
		dst = append(dst, ".0"...)
	}
	return dst
}

func boolText(v Value) string {
	if v.Bool() {
		return "真"
	}
	return "假"
}

// A printer writes nested forms.
type printer struct {
	rt    *Runtime // nil for the debugger's form, which runs nothing of the program
	out   []byte
	limit int  // on the bytes of out
	cuts  bool // reaching the limit is errCut, rather than an error of the program
	// checked is the size of out at the last look at the limit and at requests.
	checked int
	// The containers being printed: the outermost in a slice, and any more in a map.
	open     []unsafe.Pointer
	deepOpen map[unsafe.Pointer]bool
}

var errCut = errors.New("value: display cut short")

// String ends the use of p.
func (p *printer) String() string { return unsafe.String(unsafe.SliceData(p.out), len(p.out)) }

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		p.out = append(p.out, p.clip(part)...)
	}
}

// clip returns as much of s as it takes to pass the limit.
func (p *printer) clip(s string) string {
	end := max(p.limit-len(p.out), 0) + 1
	for end < len(s) && !utf8.RuneStart(s[end]) {
		end++
	}
	return s[:min(end, len(s))]
}

// check enforces the limit, and now and then lets the runtime have its say.
func (p *printer) check() error {
	const checkInterval = 1 << 16
	switch {
	case p.cuts && len(p.out) > p.limit:
		return errCut
	case p.cuts || len(p.out) <= min(p.checked+checkInterval, p.limit):
		return nil
	}
	p.checked = len(p.out)
	if len(p.out) > min(cap(p.out)-2*checkInterval, p.limit) {
		if err := p.rt.ReserveText(int64(len(p.out))); err != nil {
			return err
		}
		// Go's own growth of a quarter copies a long text too often.
		p.out = slices.Grow(p.out, min(len(p.out), p.limit-len(p.out)+2*checkInterval))
	}
	return p.rt.Poll()
}

func (p *printer) print(v Value) (err error) {
	switch v.Kind() {
	case KindList, KindDict, KindSet:
		err = p.container(v)
	case KindInstance:
		err = p.instance(v)
	default:
		p.leaf(v)
	}
	if err != nil {
		return err
	}
	return p.check()
}

// leaf prints a value that shows no others.
func (p *printer) leaf(v Value) {
	switch v.Kind() {
	case KindNone:
		p.write("空")
	case KindBool:
		p.write(boolText(v))
	case KindInt:
		p.out = strconv.AppendInt(p.out, v.Int(), 10)
	case KindBigInt:
		p.bigInt(v)
	case KindFloat:
		p.out = appendFloat(p.out, v.Float())
	case KindDecimal:
		p.write(v.Decimal().String())
	case KindText:
		p.out = appendQuoted(p.out, p.clip(v.Str()))
	case KindBytes:
		p.bytes(v.Bytes())
	case KindFunction:
		p.write("<函数 ", v.Function().Name, ">")
	case KindBuiltin:
		p.write("<内建 ", v.Builtin().Name, ">")
	case KindMethod:
		p.write("<方法 ", functionName(v.Method().Func), ">")
	case KindClass:
		p.write("<类 ", v.Class().Name, ">")
	case KindSuper:
		p.write("<超 ", v.Super().Class.Name, ">")
	case KindModule:
		p.write("<模块 ", v.Instance().Class().Name, ">")
	case KindErrorType:
		p.write("<异常类型 ", v.ErrorType().TypeName(), ">")
	case KindException:
		p.exception(v.Exception())
	case KindNative:
		if state, ok := StateOf[fmt.Stringer](v); ok {
			p.write(state.String())
		} else {
			p.write("<", v.TypeName(), ">")
		}
	}
}

func functionName(fn Value) string {
	if fn.Is(KindBuiltin) {
		return fn.Builtin().Name
	}
	return fn.Function().Name
}

func (p *printer) bigInt(v Value) {
	const quickDigits = 20_000
	if digits := digitCount(v); p.cuts && digits > max(p.limit, quickDigits) {
		p.out = fmt.Appendf(p.out, "<约 %d 位的整数>", digits)
		return
	}
	p.out = appendBigInt(p.out, v)
}

// digitCount may be one too high.
func digitCount(v Value) int { return int(float64(BitLen(v))*(math.Ln2/math.Ln10)) + 1 }

func (p *printer) bytes(s string) {
	const shown = 16
	p.out = fmt.Appendf(p.out, "字节(% X", s[:min(len(s), shown)])
	if len(s) > shown {
		p.out = fmt.Appendf(p.out, " … 共 %d 个字节", len(s))
	}
	p.write(")")
}

func (p *printer) exception(e *Exception) {
	if p.rt != nil {
		p.write(e.Source().Brief())
		return
	}
	p.write((&Exception{Code: e.Code, Text: p.clip(e.Text)}).Error())
}

// appendQuoted quotes s as Python's repr does.
func appendQuoted(dst []byte, s string) []byte {
	quote := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		quote = '"'
	}
	dst = append(dst, byte(quote))
	done := 0
	for at := 0; at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		if at += size; r != quote && r != '\\' && (' ' <= r && r <= '~' || '一' <= r && r <= '龥' || unicode.IsPrint(r)) {
			continue
		}
		dst, done = append(dst, s[done:at-size]...), at
		switch {
		case r == quote || r == '\\':
			dst = append(dst, '\\', byte(r))
		case r == '\n':
			dst = append(dst, `\n`...)
		case r == '\r':
			dst = append(dst, `\r`...)
		case r == '\t':
			dst = append(dst, `\t`...)
		case r <= 0xFF:
			dst = fmt.Appendf(dst, `\x%02x`, r)
		case r <= 0xFFFF:
			dst = fmt.Appendf(dst, `\u%04x`, r)
		default:
			dst = fmt.Appendf(dst, `\U%08x`, r)
		}
	}
	return append(append(dst, s[done:]...), byte(quote))
}

func (p *printer) depth() int { return len(p.open) + len(p.deepOpen) }

// container prints a list, dict or set, or the fields of an instance.
func (p *printer) container(v Value) (err error) {
	const maxScannedDepth = 32
	brackets := "{}"
	if v.Is(KindList) {
		brackets = "[]"
	}
	switch {
	case v.Is(KindSet) && v.Table().Len() == 0:
		p.write("集合()")
		return nil
	case slices.Contains(p.open, v.p) || p.deepOpen[v.p]:
		p.write(brackets[:1], "...", brackets[1:])
		return nil
	case p.rt == nil && p.depth() >= MaxNesting:
		return errCut
	case p.rt != nil && p.depth()+p.rt.nesting >= MaxNesting:
		return RecursionError()
	}
	if p.out = append(p.out, brackets[0]); p.cuts && len(p.out) > p.limit {
		return errCut
	}
	if len(p.open) < maxScannedDepth {
		p.open = append(p.open, v.p)
		err = p.content(v)
		p.open = p.open[:len(p.open)-1]
	} else {
		if p.deepOpen == nil {
			p.deepOpen = map[unsafe.Pointer]bool{}
		}
		p.deepOpen[v.p] = true
		err = p.content(v)
		delete(p.deepOpen, v.p)
	}
	if err == nil {
		p.out = append(p.out, brackets[1])
	}
	return err
}

func (p *printer) content(v Value) (err error) {
	switch v.Kind() {
	case KindList:
		// A 文本 method may change the list meanwhile.
		for i, list := 0, v.List(); i < list.Len() && err == nil; i++ {
			p.separate(i)
			err = p.print(list.items[i])
		}
	case KindInstance:
		names, fields := v.Instance().Fields()
		for i := 0; i < len(names) && err == nil; i++ {
			p.separate(i)
			p.write(names[i], ": ")
			err = p.print(fields[i])
		}
	default:
		i := 0
		for key, item := range v.Table().All() {
			p.separate(i)
			if err = p.print(key); err == nil && v.Is(KindDict) {
				p.out = append(p.out, ": "...)
				err = p.print(item)
			}
			if i++; err != nil {
				break
			}
		}
	}
	return err
}

func (p *printer) separate(i int) {
	if i > 0 {
		p.out = append(p.out, ", "...)
	}
}

func (p *printer) instance(v Value) error {
	if p.rt == nil {
		return p.inspect(v)
	}
	class := v.Instance().Class()
	method := class.Method(textMethod)
	if !method.IsSet() {
		p.write("<", class.Name, " 实例>")
		return nil
	}
	// The method may display more, further up the same Go stack.
	depth := p.depth()
	p.rt.nesting += depth
	text, err := p.rt.Call(method, v)
	p.rt.nesting -= depth
	if err != nil {
		return err
	}
	if !text.Is(KindText) {
		return TypeErrorf("类「%s」的「文本」方法返回了「%s」，要返回文本", class.Name, text.TypeName())
	}
	p.write(text.Str())
	return nil
}
