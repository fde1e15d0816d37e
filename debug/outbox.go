package debug

import (
	"context"
	"sync"
)

const (
	// maxBacklog is how much unread output, in bytes, makes the program wait.
	maxBacklog = 1 << 20
	// maxChunk is the size up to which consecutive output is joined into one event.
	maxChunk = 4 << 10
)

// An outbox holds the events that the client has not read yet.
type outbox struct {
	mu      sync.Mutex
	changed sync.Cond
	events  []Event
	backlog int  // bytes of output in events
	callers int  // requests under way, whose callers may be the only reader
	muted   bool // nobody is attached
	closed  bool
}

func newOutbox(muted bool) *outbox {
	o := &outbox{muted: muted}
	o.changed.L = &o.mu
	return o
}

// update makes a change and wakes whoever waits for one.
func (o *outbox) update(change func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	change()
	o.changed.Broadcast()
}

func (o *outbox) put(e Event) {
	o.update(func() {
		if !o.muted && !o.closed {
			o.events = append(o.events, e)
		}
	})
}

func (o *outbox) write(to Stream, text string) {
	o.update(func() {
		for o.backlog > maxBacklog && o.callers == 0 && !o.closed {
			o.changed.Wait()
		}
		if o.muted || o.closed {
			return
		}
		o.backlog += len(text)
		if n := len(o.events); n > 0 {
			if last := o.events[n-1].Output; last != nil && last.Stream == to && len(last.Text)+len(text) <= maxChunk {
				last.Text += text
				return
			}
		}
		o.events = append(o.events, Event{Output: &Output{to, text}})
	})
}

// mute drops the unread events, and if muted all that follow.
func (o *outbox) mute(muted bool) {
	o.update(func() { o.muted, o.events, o.backlog = muted, nil, 0 })
}

func (o *outbox) next(ctx context.Context) (e Event, err error) {
	defer context.AfterFunc(ctx, func() { o.update(func() {}) })()
	o.update(func() {
		for len(o.events) == 0 && !o.closed && ctx.Err() == nil {
			o.changed.Wait()
		}
		switch {
		case len(o.events) > 0:
			e, o.events[0], o.events = o.events[0], Event{}, o.events[1:]
			if e.Output != nil {
				o.backlog -= len(e.Output.Text)
			}
		case o.closed:
			err = ErrClosed
		default:
			err = ctx.Err()
		}
	})
	return e, err
}

// A streamWriter turns writes into Output events.
type streamWriter struct {
	outbox *outbox
	stream Stream
}

func (w streamWriter) Write(text []byte) (int, error) {
	w.outbox.write(w.stream, string(text))
	return len(text), nil
}
