package world

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"time"
)

const (
	// maxRequestBody bounds the body of a request to a program's server.
	maxRequestBody = 32 << 20
	// maxReceiving is how many requests a waiting server reads side by side.
	maxReceiving = 32

	// A client has this long to send its request, or to take the reply.
	clientTimeout = 10 * time.Second
	// A server that is polled holds up the program while it reads, and is less patient.
	polledTimeout = 2 * time.Second
	// lingerTime lets a client that is still sending see why it was turned away.
	lingerTime = 500 * time.Millisecond
)

// A Listener is a port on the loopback interface, to be released after use.
type Listener struct {
	Handle Handle
	Port   int
}

// A Visit is a request that waits for [World.Answer].
type Visit struct {
	Handle  Handle // 0 if nobody was waiting
	Request string // head and body, as sent
	// Status, unless it is 0, is the error that the request must get, for that Reason.
	Status int
	Reason string
}

type listener struct {
	*net.TCPListener
	open   context.Context
	cancel context.CancelFunc
	ready  chan *visitor // nil until the first wait
}

func (l *listener) Close() error {
	l.cancel()
	return l.TCPListener.Close()
}

type visitor struct {
	*net.TCPConn
	visit Visit
}

// Listen opens a port that only this machine can reach. Port 0 means any free one.
func (w *World) Listen(port int) (Listener, error) {
	return do(w, w.guarded("开网络端口", port), func() (Listener, error) {
		loopback := netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), uint16(port))
		socket, err := net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(loopback))
		if err != nil {
			return Listener{}, err
		}
		l := &listener{TCPListener: socket}
		l.open, l.cancel = context.WithCancel(context.Background())
		return Listener{w.hold(l), socket.Addr().(*net.TCPAddr).Port}, nil
	})
}

// AwaitVisit waits for a whole request. Requests are read side by side, so a silent
// client holds up no other.
func (w *World) AwaitVisit(h Handle) (Visit, error) {
	return do(w, w.guarded("等网络请求", h), func() (visit Visit, err error) {
		l, err := held[*listener](w, h)
		if err != nil {
			return visit, err
		}
		if l.ready == nil {
			l.ready = make(chan *visitor)
			for range maxReceiving {
				go l.receiveAll()
			}
		}
		err = w.block(func(ctx context.Context) error {
			select {
			case v := <-l.ready:
				visit = w.admit(v)
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
		return visit, err
	})
}

func (l *listener) receiveAll() {
	for l.open.Err() == nil {
		conn, err := l.AcceptTCP()
		if err != nil {
			time.Sleep(50 * time.Millisecond) // a shortage of descriptors may pass
		} else if v := receive(l.open, conn, clientTimeout); v != nil {
			select {
			case l.ready <- v:
			case <-l.open.Done():
				_ = v.Close() // nobody is left to tell
			}
		}
	}
}

// PollVisit returns the request of a client that has already connected, if there is one.
func (w *World) PollVisit(h Handle) (Visit, error) {
	return wait(w, w.guarded("收网络请求", h), func(ctx context.Context) (Visit, error) {
		l, err := held[*listener](w, h)
		for err == nil && ctx.Err() == nil {
			// With a deadline that has passed, Accept would not even look.
			if err = l.SetDeadline(time.Now().Add(time.Millisecond)); err != nil {
				break
			}
			var conn *net.TCPConn
			if conn, err = l.AcceptTCP(); errors.Is(err, os.ErrDeadlineExceeded) {
				return Visit{}, nil
			} else if err == nil {
				if v := receive(ctx, conn, polledTimeout); v != nil {
					return w.admit(v), nil
				}
			}
		}
		return Visit{}, err
	})
}

func (w *World) admit(v *visitor) Visit {
	visit := v.visit
	visit.Handle = w.hold(v)
	return visit
}

// receive reads a request. If the client sends nothing, it hangs up and returns nil.
func receive(ctx context.Context, conn *net.TCPConn, timeout time.Duration) *visitor {
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	_ = conn.SetDeadline(time.Now().Add(timeout)) // it fails only if reading will
	in := bufio.NewReader(conn)
	if _, err := in.Peek(1); err != nil {
		_ = conn.Close()
		return nil
	}
	return &visitor{conn, readRequest(in, conn)}
}

// readRequest finds where a request ends, and leaves its meaning to the program.
// http.ReadRequest would refuse some that programs are promised, and keep no text.
func readRequest(in *bufio.Reader, out io.Writer) Visit {
	var text strings.Builder
	framing := map[string]string{}
	for !strings.HasSuffix(text.String(), "\r\n\r\n") {
		line, err := in.ReadSlice('\n')
		switch text.Write(line); {
		case text.Len() > maxHeadSize:
			return Visit{Status: http.StatusRequestEntityTooLarge, Reason: "请求头超过了 1 MiB"}
		case err == io.EOF:
			return Visit{Request: text.String()}
		case err != nil && err != bufio.ErrBufferFull:
			return cutShort(err)
		}
	}
	for line := range strings.SplitSeq(strings.ToLower(text.String()), "\r\n") {
		name, value, _ := strings.Cut(line, ":")
		framing[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	length, err := strconv.ParseUint(cmp.Or(framing["content-length"], "0"), 10, 63)
	switch {
	case framing["transfer-encoding"] != "":
		return Visit{Status: http.StatusNotImplemented, Reason: "不支持分块发送的请求，请给出 Content-Length"}
	case length > maxRequestBody:
		return Visit{Status: http.StatusRequestEntityTooLarge, Reason: "请求的正文超过了 32 MiB"}
	case err != nil:
		return Visit{Status: http.StatusBadRequest, Reason: "Content-Length 要是不小于 0 的整数"}
	case framing["expect"] == "100-continue":
		_, _ = io.WriteString(out, "HTTP/1.1 100 Continue\r\n\r\n") // if the client is gone, reading fails too
	}
	if _, err := io.CopyN(&text, in, int64(length)); err != nil {
		return cutShort(err)
	}
	return Visit{Request: text.String()}
}

func cutShort(err error) Visit {
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return Visit{Status: http.StatusRequestTimeout, Reason: "请求迟迟没有发完"}
	}
	return Visit{Status: http.StatusBadRequest, Reason: "请求还没发完，连接就断了"}
}

// Answer sends the whole response to a visit and hangs up. A client that has gone
// away is no failure of the program's.
func (w *World) Answer(h Handle, response string) error {
	return await(w, w.guarded("回应网络请求", h, response), func(ctx context.Context) error {
		v, err := held[*visitor](w, h)
		if err != nil {
			return err
		}
		defer w.handles.close(h)
		defer context.AfterFunc(ctx, func() { _ = v.Close() })()
		_ = v.SetDeadline(time.Now().Add(clientTimeout))
		_, _ = io.WriteString(v, response)
		// Closing with input unread would reset the connection, and lose the response.
		if v.visit.Status != 0 && v.CloseWrite() == nil && v.SetDeadline(time.Now().Add(lingerTime)) == nil {
			_, _ = io.Copy(io.Discard, v.TCPConn)
		}
		return nil
	})
}
