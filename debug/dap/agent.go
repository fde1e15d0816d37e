package dap

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"slices"
	"sync"
	"syscall"
	"time"

	"jishi/debug"
	"jishi/debug/dap/internal/wire"
	"jishi/debug/dap/remote"
	"jishi/vm/world"
)

// A stranger is a connection that has not shown the token yet.
const (
	maxStrangers     = 32 // one more drives out the oldest, so that they cannot lock anyone out
	maxStrangerBytes = 64 << 10
	strangerTime     = 10 * time.Second
)

// handoverTime is how long a client waits for the previous one to be gone.
const handoverTime = 2 * time.Second

// An Agent lets clients attach to a program in this process, one at a time. While
// none is attached it only waits for a connection, and costs the program nothing.
type Agent struct {
	session  *debug.Session
	listener *net.TCPListener
	token    remote.Token
	revoke   func()
	seat     chan struct{} // holds a value while a client is attached

	mu        sync.Mutex
	strangers []net.Conn // oldest first
	last      *visit     // of the client that was admitted last
}

// A visit outlasts its seat, which is given up before disconnect is answered.
type visit struct {
	socket net.Conn
	over   chan struct{}
}

// Listen opens a port on the loopback interface, any free one for 0, for a session
// that is [debug.Config.Detached]. Nobody is admitted before [Agent.Serve].
func Listen(port int, session *debug.Session) (*Agent, error) {
	listener, err := net.ListenTCP("tcp4", remote.Address(port))
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("端口 %d 已经被别的程序占用了；写 0 可以让系统挑一个", port)
	} else if err != nil {
		return nil, fmt.Errorf("不能监听 %s：%s", remote.Address(port), world.Reason(err))
	}
	g := &Agent{session: session, listener: listener, seat: make(chan struct{}, 1)}
	if g.token, g.revoke, err = remote.IssueToken(g.Address().Port); err != nil {
		listener.Close()
		return nil, err
	}
	return g, nil
}

// Address returns where the Agent listens.
func (g *Agent) Address() *net.TCPAddr { return g.listener.Addr().(*net.TCPAddr) }

// Serve admits clients until Close. The first of them starts a session that has not been started.
func (g *Agent) Serve() {
	const backOff = 100 * time.Millisecond
	for {
		socket, err := g.listener.Accept()
		switch {
		case err == nil:
			g.noteStranger(socket)
			go g.receive(socket)
		case errors.Is(err, net.ErrClosed):
			return
		default: // such as the program using up all file descriptors
			time.Sleep(backOff)
		}
	}
}

// Close closes the port. It gives an attached client time to read of the program's
// end and to have its disconnect request answered.
func (g *Agent) Close() {
	g.revoke()
	g.listener.Close()
	g.mu.Lock()
	for _, socket := range g.strangers {
		socket.Close()
	}
	last := g.last
	g.mu.Unlock()
	if last != nil {
		select {
		case <-last.over:
		case <-time.After(lingerTime):
			last.socket.Close()
		}
	}
}

func (g *Agent) noteStranger(socket net.Conn) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.strangers = append(g.strangers, socket); len(g.strangers) > maxStrangers {
		g.strangers[0].Close()
		g.strangers = slices.Delete(g.strangers, 0, 1)
	}
}

func (g *Agent) forgetStranger(socket net.Conn) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.strangers = slices.DeleteFunc(g.strangers, func(other net.Conn) bool { return other == socket })
}

// receive has the whole conversation with one connection.
func (g *Agent) receive(socket net.Conn) {
	defer socket.Close()
	in := &io.LimitedReader{R: socket, N: maxStrangerBytes}
	a := newAdapter(in, socket, Config{})
	a.conn.Limit = maxStrangerBytes
	request, args := g.examine(a, socket)
	g.forgetStranger(socket)
	if request == nil {
		return
	}
	v := &visit{socket, make(chan struct{})}
	defer close(v.over)
	guest, err := g.admit(v)
	if err != nil {
		a.sent(a.conn.Refuse(request, err))
		return
	}
	defer guest.Close()
	in.N, a.conn.Limit = math.MaxInt64, wire.MaxRequest
	a.sent(a.conn.Respond(request, nil))
	if args.Calls {
		remote.Serve(a.conn, g.session)
		return
	}
	a.session, a.target = guest, args.target()
	a.restoreBreakpoints()
	a.run(context.Background())
}

// examine returns a stranger's attach request if it has the token, and else nil.
// Until then the stranger can learn only the capabilities, which are the same for all.
func (g *Agent) examine(a *adapter, socket net.Conn) (request *wire.Message, args attachArguments) {
	a.sent(socket.SetDeadline(time.Now().Add(strangerTime)))
	for !a.done {
		request, err := a.conn.ReadRequest()
		switch {
		case err != nil:
			a.done = true
		case request.Command == "initialize", request.Command == "disconnect":
			a.serve(context.Background(), request)
		case request.Command == "attach" && request.Decode(&args) == nil && g.token.Matches(args.Token):
			a.sent(socket.SetDeadline(time.Time{}))
			return request, args
		case request.Command == "attach":
			a.sent(a.conn.Refuse(request, remote.ErrWrongToken))
		default:
			a.sent(a.conn.Refuse(request, errors.New("要先发带着 token 的 attach 请求")))
		}
	}
	return nil, args
}

// A guest is the session as an attached client has it. Closing it detaches.
type guest struct {
	*debug.Session
	leave func()
}

func (g guest) Close() error {
	g.leave()
	return nil
}

func (g *Agent) admit(v *visit) (guest, error) {
	ctx := context.Background()
	select {
	case g.seat <- struct{}{}:
	case <-time.After(handoverTime):
		return guest{}, debug.ErrAttached
	}
	if err := g.session.Attach(ctx); err != nil {
		<-g.seat
		return guest{}, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.last = v
	return guest{g.session, sync.OnceFunc(func() {
		// These fail only if the session is closed, or has been started.
		_ = g.session.Detach(ctx)
		_ = g.session.Start(ctx)
		<-g.seat
	})}, nil
}
