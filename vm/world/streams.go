package world

import (
	"context"
	"io"
	"time"
)

// A Stream is a reply whose body is read piece by piece, and then released.
type Stream struct {
	Handle Handle
	Status int
	Header []Field
}

// A Chunk is a piece of a stream. It is zero if nothing arrived in time.
type Chunk struct {
	Data string
	End  bool
}

// An openStream reads one piece ahead, so that a wait can end without harming the connection.
type openStream struct {
	pieces chan string // closed at the end, after err is set
	err    error
	cancel context.CancelFunc
}

func (s *openStream) Close() error {
	s.cancel()
	return nil
}

// OpenStream makes a request, and returns when the head of the reply has arrived.
func (w *World) OpenStream(r Request) (Stream, error) {
	route := w.route()
	return wait(w, w.guarded("访问网络", r.spelled()), func(waiting context.Context) (Stream, error) {
		ctx, cancel := context.WithCancel(context.Background())
		defer context.AfterFunc(waiting, cancel)()
		x, err := route.send(ctx, r)
		if err != nil {
			cancel()
			return Stream{}, err
		}
		x.line.current.Load().endTimeout()
		s := &openStream{pieces: make(chan string), cancel: cancel}
		go s.pump(ctx, x)
		return Stream{w.hold(s), x.response.StatusCode, x.header}, nil
	})
}

func (s *openStream) pump(ctx context.Context, x *exchange) {
	defer close(s.pieces)
	defer x.Close()
	buffer := make([]byte, 32<<10)
	for s.err == nil {
		var n int
		if n, s.err = x.response.Body.Read(buffer); n > 0 {
			select {
			case s.pieces <- string(buffer[:n]):
			case <-ctx.Done():
				return
			}
		}
	}
}

// ReadStream waits for the next piece of a stream: for timeout, or for ever if that is 0.
func (w *World) ReadStream(h Handle, timeout time.Duration) (Chunk, error) {
	return do(w, w.guarded("读网络流", h, timeout), func() (chunk Chunk, err error) {
		s, err := held[*openStream](w, h)
		if err != nil {
			return chunk, err
		}
		var expiry <-chan time.Time
		if timeout > 0 {
			expiry = time.After(timeout)
		}
		err = w.block(func(ctx context.Context) error {
			select {
			case piece, open := <-s.pieces:
				if !open && s.err != io.EOF {
					return networkFailure(s.err)
				}
				chunk = Chunk{piece, !open}
			case <-expiry:
			case <-ctx.Done():
				return ctx.Err()
			}
			return nil
		})
		return chunk, err
	})
}
