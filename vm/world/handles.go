package world

import (
	"io"
	"maps"
	"slices"
	"sync"
)

// A Handle stands for something open, such as a file or a socket. The World owns
// the real thing, so a program's state can be copied. Zero is no handle.
type Handle int64

// handles is the table of open things. Effects that wait add to it from their own goroutine.
type handles struct {
	mu   sync.Mutex
	last Handle
	open map[Handle]io.Closer
}

// hold keeps thing until it is released or the World is closed.
func (w *World) hold(thing io.Closer) Handle {
	t := &w.handles
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.open == nil {
		t.open = map[Handle]io.Closer{}
	}
	t.last++
	t.open[t.last] = thing
	return t.last
}

// held returns the thing behind h.
func held[T io.Closer](w *World, h Handle) (T, error) {
	w.handles.mu.Lock()
	defer w.handles.mu.Unlock()
	thing, ok := w.handles.open[h].(T)
	if !ok {
		return thing, failure("它已经关闭了")
	}
	return thing, nil
}

// Release closes the thing behind h, if it is still open.
func (w *World) Release(h Handle) error {
	return w.perform(w.harmless("关闭", h), func() error { return w.handles.close(h) })
}

func (t *handles) close(h Handle) error {
	t.mu.Lock()
	thing, ok := t.open[h]
	delete(t.open, h)
	t.mu.Unlock()
	if !ok {
		return nil
	}
	return thing.Close()
}

// closeAll closes everything, oldest first, and returns the first failure.
func (t *handles) closeAll() (first error) {
	t.mu.Lock()
	open := slices.Sorted(maps.Keys(t.open))
	t.mu.Unlock()
	for _, h := range open {
		if err := t.close(h); err != nil && first == nil {
			first = classify(err, "")
		}
	}
	return first
}
