// Package remote carries the calls of a [debug.Session] to another process, so that
// the console and the editor's adapter are the same for a program that they attach to.
//
// A client connects to the agent and sends the protocol's attach request with a
// [Greeting]. After that each call is one custom request, whose arguments and body
// are the method's plain data. Events are fetched by calling Next, so a slow client
// holds the program back just as it does locally. Closing the connection detaches.
//
// Each method of [debug.Debugger] has its two ends in methods.go.
package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net"
	"sync"
	"time"

	protocol "github.com/google/go-dap"

	"jishi/debug"
	"jishi/debug/dap/internal/wire"
)

// patience bounds the wait for an agent's answer to a greeting or a farewell.
const patience = 5 * time.Second

// ErrLost says that the connection has broken.
const ErrLost debug.Refusal = "和程序的连接断开了"

// A Greeting is the arguments of an attach request to an agent.
type Greeting struct {
	Token Token `json:"token"`
	// Calls asks for the Session's calls in place of the standard requests.
	Calls bool `json:"jishiCalls"`
}

// Address returns where the agent with that port is. It is never on another machine.
func Address(port int) *net.TCPAddr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port} }

// A Session is a [debug.Debugger] in another process. Close it to detach.
type Session struct {
	socket *net.TCPConn
	conn   *wire.Conn
	lost   chan struct{} // closed when no more responses can come

	mu      sync.Mutex
	waiting map[int]chan *wire.Message // by the request's seq
}

// Dial attaches to the agent on a port. An empty token is looked up.
func Dial(port int, token Token) (*Session, error) {
	dialled, err := net.DialTimeout("tcp", Address(port).String(), patience)
	if err != nil {
		return nil, fmt.Errorf("连不上 %s：那里没有在等调试器的程序。程序要用「jishi --调试端口 %d 文件」启动", Address(port), port)
	}
	socket := dialled.(*net.TCPConn)
	s := &Session{
		socket: socket, conn: wire.New(socket, socket),
		lost: make(chan struct{}), waiting: map[int]chan *wire.Message{},
	}
	if token == "" {
		token, err = FindToken(port)
	}
	if err == nil {
		err = s.greet(token)
	}
	if err != nil {
		socket.Close()
		return nil, err
	}
	s.conn.Limit = math.MaxInt32 // a whole value, or a source file
	go s.listen()
	return s, nil
}

func (s *Session) greet(token Token) error {
	err := errors.Join(s.socket.SetDeadline(time.Now().Add(patience)), s.conn.Request("attach", Greeting{token, true}, nil))
	switch response, readErr := s.conn.Read(); {
	case err != nil || readErr != nil:
		return fmt.Errorf("%s 上的程序没有像基石的调试端口那样回答", s.socket.RemoteAddr())
	case !response.Success:
		return errors.New(response.Message)
	}
	return s.socket.SetDeadline(time.Time{})
}

// listen hands each response to its caller.
func (s *Session) listen() {
	defer close(s.lost)
	for {
		response, err := s.conn.Read()
		if err != nil {
			return
		}
		s.mu.Lock()
		if caller, ok := s.waiting[response.RequestSeq]; ok {
			delete(s.waiting, response.RequestSeq)
			caller <- response
		}
		s.mu.Unlock()
	}
}

// Close detaches. The agent hangs up once it is free for the next client.
func (s *Session) Close() error {
	if s.socket.CloseWrite() == nil {
		select {
		case <-s.lost:
		case <-time.After(patience):
		}
	}
	return s.socket.Close()
}

// call makes one call. When ctx ends it cancels the call but still waits for the
// response, which may be an event that must not get lost.
func call[R any](ctx context.Context, s *Session, method string, args any) (reply R, err error) {
	answered := make(chan *wire.Message, 1)
	var seq int
	if s.conn.Request(commandPrefix+method, args, func(n int) {
		s.mu.Lock()
		defer s.mu.Unlock()
		seq, s.waiting[n] = n, answered
	}) != nil {
		return reply, ErrLost
	}
	defer context.AfterFunc(ctx, func() {
		_ = s.conn.Request("cancel", protocol.CancelArguments{RequestId: seq}, nil) // listen meets the same error
	})()

	var response *wire.Message
	select {
	case response = <-answered:
	case <-s.lost:
		if len(answered) == 0 {
			return reply, ErrLost
		}
		response = <-answered
	}
	if response.Success {
		return reply, json.Unmarshal(response.Body, &reply)
	}
	var f failure
	if err := json.Unmarshal(response.Body, &f); err != nil {
		return reply, err
	}
	return reply, f.restore(ctx, response.Message)
}

// do is call for a method that has no result.
func do(ctx context.Context, s *Session, method string, args any) error {
	_, err := call[none](ctx, s, method, args)
	return err
}

// A failure is an error on the wire. With no field set it is a [debug.Refusal].
type failure struct {
	Fault      *debug.Fault
	NoFunction *debug.NoFunctionError
	Cancelled  bool
}

func failureOf(err error) (f failure) {
	f.Fault, _ = errors.AsType[*debug.Fault](err)
	f.NoFunction, _ = errors.AsType[*debug.NoFunctionError](err)
	f.Cancelled = errors.Is(err, context.Canceled)
	return f
}

func (f failure) restore(ctx context.Context, message string) error {
	switch {
	case f.Fault != nil:
		return f.Fault
	case f.NoFunction != nil:
		return f.NoFunction
	case f.Cancelled && ctx.Err() != nil:
		return ctx.Err()
	case f.Cancelled:
		return ErrLost
	}
	return debug.Refusal(message)
}

// Engage is called once a client has set its breakpoints. It starts a program that
// was waiting for a debugger, and with pause stops one that is running.
func Engage(ctx context.Context, s debug.Debugger, pause bool) error {
	switch err := s.Start(ctx); {
	case !errors.Is(err, debug.ErrStarted):
		return err
	case pause:
		return s.Pause(ctx)
	}
	return nil
}
