package world

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"time"
)

// A Mark names a position in a program's dealings with the world. Marks are
// comparable, and the zero Mark is where recording began.
type Mark struct {
	Effects int64  // effects answered so far
	Output  int64  // bytes printed so far
	Sum     uint32 // the CRC-32C of those bytes
}

// history is the log of replies, and the program's position in it.
type history struct {
	entries   []entry
	forgotten int64 // how many entries were dropped from the front
	size      int64 // bytes held by entries
	// abandoned is a wait that was given up at end, and not followed by anything yet.
	abandoned *entry

	at     Mark  // where the program is
	end    Mark  // the furthest it has been
	shown  int64 // output that has really been written
	sealed bool  // an imported log: nothing may happen after end

	crc     *crc32.Table
	scratch []byte
}

// An entry is the outcome of one effect: a reply, an *Error, or an encodedReply.
type entry struct {
	digest  uint32
	outcome any
}

const entrySize = 24

func newHistory() *history { return &history{crc: crc32.MakeTable(crc32.Castagnoli)} }

// Record turns the log on, if it is not on already.
func (w *World) Record() {
	if w.log == nil {
		w.log = newHistory()
	}
}

// Mark returns the program's position. It is zero while there is no log.
func (w *World) Mark() Mark {
	if w.log == nil {
		return Mark{}
	}
	return w.log.at
}

// Rewind moves back or forward to a mark of this World that is not forgotten. From
// there effects are answered from the log and output is not shown a second time,
// until the log runs out and the World is live again.
func (w *World) Rewind(m Mark) {
	if m.Effects < w.log.forgotten || m.Effects > w.log.end.Effects {
		panic("world: Rewind to a mark outside the log")
	}
	w.log.at, w.log.abandoned, w.aside = m, nil, 0
}

// Freeze refuses all effects and drops output until the next Rewind, so that a
// debugger can unwind the program without trace. If the program is waiting for a
// request or a command, that goes on, and the replay picks it up where it gets there.
func (w *World) Freeze() { w.aside = Refuse }

// Replaying reports whether the log holds effects or output that lie ahead of the
// program. If so when the program ends, the replay has departed from the log.
func (w *World) Replaying() bool { return w.log != nil && w.log.at != w.log.end }

// LogSize returns about how many bytes of memory the log holds.
func (w *World) LogSize() int64 {
	if w.log == nil {
		return 0
	}
	return w.log.size
}

// Forget drops the part of the log before m, which must not be ahead of the program.
func (w *World) Forget(m Mark) {
	h := w.log
	if h == nil || m.Effects <= h.forgotten {
		return
	}
	old := h.entries[:m.Effects-h.forgotten]
	for _, e := range old {
		h.size -= e.size()
	}
	clear(old)
	h.entries, h.forgotten = h.entries[len(old):], m.Effects
}

// live reports whether the next effect is one that has not happened yet.
func (h *history) live() bool { return h.at == h.end && !h.sealed }

func (h *history) add(digest uint32, outcome any) {
	h.goOn()
	e := entry{digest, outcome}
	h.entries = append(h.entries, e)
	h.size += e.size()
	h.at.Effects++
	h.end = h.at
}

func (h *history) abandon(digest uint32, failed *Error) {
	h.goOn()
	h.abandoned = &entry{digest, failed}
}

// goOn makes an abandoned wait part of the history.
func (h *history) goOn() {
	if e := h.abandoned; e != nil {
		h.abandoned = nil
		h.add(e.digest, e.outcome)
	}
}

// replay answers e from the log.
func replay[R any](h *history, e effect) (R, error) {
	var zero R
	next := h.at.Effects - h.forgotten
	if h.at.Effects == h.end.Effects || h.entries[next].digest != e.digest {
		return zero, h.departure(e.name)
	}
	var reply R
	switch outcome := h.entries[next].outcome.(type) {
	case *Error:
		h.at.Effects++
		return zero, outcome
	case encodedReply:
		if outcome.decode(&reply) != nil {
			return zero, h.departure(e.name)
		}
	case R:
		reply = outcome
	default:
		return zero, h.departure(e.name)
	}
	h.at.Effects++
	return reply, nil
}

// departure is the error for doing something that the log does not hold next.
func (h *history) departure(what string) error {
	if h.at == h.end {
		return &Error{Kind: EndOfRecording, Detail: "录制到这里就结束了，之后的「" + what + "」没有记录"}
	}
	return &Error{Kind: Departed, Detail: fmt.Sprintf(
		"回放偏离了记录：第 %d 次外部操作之后，程序要「%s」，和当时做的不一样", h.at.Effects, what)}
}

// replayOutput checks text against the log's count, and returns whether it still
// has to be shown.
func (h *history) replayOutput(text []byte) (unseen bool, err error) {
	next := h.after(text)
	if next.Output > h.end.Output || next.Output == h.end.Output && next.Sum != h.end.Sum {
		return false, h.departure("输出")
	}
	unseen = next.Output > h.shown
	h.at, h.shown = next, max(h.shown, next.Output)
	return unseen, nil
}

// addOutput counts text, which a live program has printed.
func (h *history) addOutput(text []byte) {
	h.goOn()
	h.at = h.after(text)
	h.end, h.shown = h.at, h.at.Output
}

func (h *history) after(text []byte) Mark {
	return Mark{h.at.Effects, h.at.Output + int64(len(text)), crc32.Update(h.at.Sum, h.crc, text)}
}

// digest sums up a request, and the output before it. A nil history needs none.
func (h *history) digest(name, path string, args []any) uint32 {
	if h == nil {
		return 0
	}
	b := appendSized(appendSized(h.scratch[:0], name), path)
	for _, arg := range args {
		b = appendArgument(b, arg)
	}
	if cap(b) <= outputBufferSize {
		h.scratch = b
	}
	return crc32.Update(h.at.Sum, h.crc, b)
}

func appendArgument(b []byte, arg any) []byte {
	switch arg := arg.(type) {
	case string:
		return appendSized(b, arg)
	case []byte:
		return appendSized(b, arg)
	case []string:
		b = binary.AppendVarint(b, int64(len(arg)))
		for _, s := range arg {
			b = appendSized(b, s)
		}
		return b
	case bool:
		if arg {
			return append(b, 1)
		}
		return append(b, 0)
	case int:
		return binary.AppendVarint(b, int64(arg))
	case int64:
		return binary.AppendVarint(b, arg)
	case time.Duration:
		return binary.AppendVarint(b, int64(arg))
	case Handle:
		return binary.AppendVarint(b, int64(arg))
	}
	panic("world: an effect's argument has a type that cannot be digested")
}

func appendSized[S string | []byte](b []byte, s S) []byte {
	return append(binary.AppendVarint(slices.Grow(b, len(s)+binary.MaxVarintLen64), int64(len(s))), s...)
}

func (e entry) size() int64 {
	v := reflect.ValueOf(e.outcome)
	return entrySize + int64(v.Type().Size()) + referencedSize(v)
}

// referencedSize returns the bytes that plain data points to.
func referencedSize(v reflect.Value) int64 {
	var size int64
	switch v.Kind() {
	case reflect.String:
		return int64(v.Len())
	case reflect.Pointer:
		if !v.IsNil() {
			return int64(v.Type().Elem().Size()) + referencedSize(v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			size += referencedSize(v.Field(i))
		}
	case reflect.Slice:
		size = int64(v.Len()) * int64(v.Type().Elem().Size())
		fallthrough
	case reflect.Array:
		if v.Type().Elem().Kind() != reflect.Uint8 {
			for i := range v.Len() {
				size += referencedSize(v.Index(i))
			}
		}
	}
	return size
}
