package value

import (
	"slices"
	"strconv"
	"unsafe"
)

// Concat returns a + b for two texts.
func (rt *Runtime) Concat(a, b *Text) (Value, error) {
	if a.size == 0 {
		return b.Value(), nil
	}
	if b.size == 0 {
		return a.Value(), nil
	}
	var sum *Text
	if size := int(a.size) + int(b.size); size <= maxTinyText {
		sum = rt.pool.newTiny(uint32(size)).join(a, b)
	} else if size <= maxShortText {
		sum = rt.pool.newShortText(size)
		data := sum.room()
		copy(data[copy(data, a.String()):], b.String())
	} else {
		buffer, err := rt.bufferAfter(a, size)
		if err != nil {
			return Value{}, err
		}
		if b.size == 1 {
			buffer.bytes = append(buffer.bytes, *b.byteAt(0))
		} else {
			buffer.bytes = append(buffer.bytes, b.String()...)
		}
		sum = buffer.whole()
	}
	if a.width != 0 && (sum.long || b.width != 0) {
		sum.runes, sum.width = a.runes+uint32(b.Len()), mixedWidth
		if a.width == b.width {
			sum.width = a.width
		}
	}
	return sum.Value(), nil
}

// whole returns the text of all the bytes. A loop that keeps adding gets them from ever larger
// batches, which stay small beside the bytes.
func (b *textBuffer) whole() *Text {
	const maxBatch, bytesEach = 64, 256
	last := len(b.batch)
	if last == cap(b.batch) {
		b.batch, last = make([]longText, 0, 1+min(2*last, len(b.bytes)/bytesEach, maxBatch)), 0
	}
	b.batch = b.batch[:last+1]
	return b.batch[last].init(unsafe.String(unsafe.SliceData(b.bytes), len(b.bytes)), b)
}

// MaxQuickJoin is the size up to which Join allocates only its result.
const MaxQuickJoin = 64 << 10

// Join returns the top forms of parts, with separator between them.
func (rt *Runtime) Join(separator string, parts ...Value) (_ Value, err error) {
	text := rt.joined[:0]
	rt.joined = nil // a 文本 method may join too
	for i, part := range parts {
		if separator != "" && i > 0 {
			text = append(text, separator...)
		}
		if at := len(text); part.Is(KindText) && part.Text().IsTiny() && at+maxTinyText <= cap(text) {
			*(*[maxTinyText]byte)(text[at : at+maxTinyText]) = (*tinyText)(part.p).bytes
			text = text[:at+int(part.Text().size)]
		} else if part.IsInt() {
			text = strconv.AppendInt(text, part.Int(), 10)
		} else if text, err = rt.AppendText(text, part); err != nil {
			return Value{}, err
		}
	}
	if cap(text) <= MaxQuickJoin {
		rt.joined = slices.Grow(text, maxTinyText)
	}
	return rt.StrOf(text), nil
}

// Pad returns s with that many copies of fill before and after it.
func (rt *Runtime) Pad(s, fill string, before, after int) Value {
	text, data := rt.pool.newText(len(s) + (before+after)*len(fill))
	head, rest := data[:before*len(fill)], data[before*len(fill):]
	for _, margin := range [...][]byte{head, rest[copy(rest, s):]} {
		fillWith(margin, margin[:copy(margin, fill)])
	}
	return text.Value()
}

// bufferAfter returns a buffer that ends with the last byte of t and has room for size bytes.
func (rt *Runtime) bufferAfter(t *Text, size int) (*textBuffer, error) {
	capacity := size
	if t.long {
		if shared := (*longText)(unsafe.Pointer(t)).shared; shared != nil && len(shared.bytes) == int(t.size) {
			if size <= cap(shared.bytes) {
				return shared, nil
			}
			// A second addition suggests a loop, so leave room for more.
			capacity = max(size, min(size+size/2, MaxTextSize))
		}
	}
	if err := rt.ReserveText(int64(capacity)); err != nil {
		return nil, err
	}
	return &textBuffer{bytes: append(make([]byte, 0, capacity), t.String()...)}, nil
}
