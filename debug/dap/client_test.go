package dap_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	protocol "github.com/google/go-dap"

	"jishi/debug"
	"jishi/debug/dap"
	"jishi/debug/dap/remote"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// giveUp only keeps a broken test from hanging.
const giveUp = time.Minute

// TestMain keeps the agents' tokens out of the user's own directories.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "jishi-dap-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		os.Setenv(name, home)
	}
	os.Unsetenv("JISHI_DEBUG_TOKEN")
	m.Run()
}

type object = map[string]any

// A client is a small editor. It decodes with go-dap, and checks of every message
// that its seq is the next and that it answers no request twice.
type client struct {
	*testing.T
	socket   net.Conn
	incoming chan protocol.Message
	served   chan struct{} // closed when the adapter has ended, if it is this client's own
	seq      int
	lastSeen int
	answers  map[int]protocol.ResponseMessage
	events   []protocol.EventMessage // received, but not yet awaited
	output   []string                // as category|text

	program string
}

func newClient(t *testing.T, socket net.Conn) *client {
	c := &client{T: t, socket: socket, incoming: make(chan protocol.Message, 1<<12), answers: map[int]protocol.ResponseMessage{}}
	t.Cleanup(func() { socket.Close() })
	go func() {
		defer close(c.incoming)
		for in := bufio.NewReader(socket); ; {
			m, err := protocol.ReadProtocolMessage(in)
			if err != nil {
				return
			}
			select {
			case c.incoming <- m:
			case <-t.Context().Done():
				return
			}
		}
	}()
	return c
}

// adapter connects to a new adapter, as an editor does to `jishi dap`.
func adapter(t *testing.T) *client {
	ours, theirs := net.Pipe()
	served := make(chan struct{})
	t.Cleanup(func() { <-served })
	go func() {
		defer close(served)
		defer theirs.Close()
		dap.Serve(context.Background(), theirs, theirs, dap.Config{
			Env:           []string{"甲=1", "乙=2"},
			ExecutorNamed: func(name string) (engine.NewExecutor, error) { return nil, fmt.Errorf("没有执行器 %s", name) },
		})
	}()
	c := newClient(t, ours)
	c.served = served
	return c
}

// A host is a program that debuggers can attach to.
type host struct {
	*debug.Session
	port    int
	program string
}

// listen returns a host that waits for its first client.
func listen(t *testing.T, program string) host {
	t.Helper()
	session, err := debug.New(debug.Config{Path: program, World: world.Config{Stdout: io.Discard}, Detached: true, StopAtEntry: true})
	if err != nil {
		t.Fatal(err)
	}
	agent, err := dap.Listen(0, session)
	if err != nil {
		t.Fatal(err)
	}
	go agent.Serve()
	t.Cleanup(func() {
		agent.Close()
		if err := session.Close(); err != nil {
			t.Error(err)
		}
	})
	return host{session, agent.Address().Port, program}
}

func (h host) dial(t *testing.T) *client {
	t.Helper()
	socket, err := net.Dial("tcp", remote.Address(h.port).String())
	if err != nil {
		t.Fatal(err)
	}
	return newClient(t, socket)
}

// direct attaches by speaking to the port.
func (h host) direct(t *testing.T, stopOnEntry bool) *client {
	t.Helper()
	token, err := remote.FindToken(h.port)
	if err != nil {
		t.Fatal(err)
	}
	return h.dial(t).open("attach", h.program, object{"token": token, "stopOnEntry": stopOnEntry})
}

// forwarded attaches through an adapter.
func (h host) forwarded(t *testing.T, stopOnEntry bool) *client {
	t.Helper()
	return adapter(t).open("attach", h.program, object{"port": h.port, "stopOnEntry": stopOnEntry})
}

func launch(t *testing.T, program string, more object) *client {
	t.Helper()
	args := object{"program": program}
	for name, value := range more {
		args[name] = value
	}
	return adapter(t).open("launch", program, args)
}

func (c *client) open(request, program string, args object) *client {
	c.Helper()
	c.program = program
	c.do("initialize", object{"adapterID": "jishi"})
	c.await("initialized")
	c.do(request, args)
	return c
}

// eachWay runs a test on a program that has not started yet, reached in each way there is.
func eachWay(t *testing.T, code string, test func(*client)) {
	t.Parallel()
	for name, connect := range map[string]func(*testing.T, string) *client{
		"launched":  func(t *testing.T, program string) *client { return launch(t, program, nil) },
		"direct":    func(t *testing.T, program string) *client { return listen(t, program).direct(t, false) },
		"forwarded": func(t *testing.T, program string) *client { return listen(t, program).forwarded(t, false) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(connect(t, save(t, code)))
		})
	}
}

// save writes a program, without the line break that starts a raw string.
func save(t *testing.T, code string) string {
	return writeFile(t, filepath.Join(t.TempDir(), "主 程序.jsh"), code)
}

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(strings.TrimPrefix(text, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func (c *client) equal(want, got any) {
	c.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		c.Errorf("(-want +got):\n%s", diff)
	}
}

func (c *client) contains(part, text string) {
	c.Helper()
	if !strings.Contains(text, part) {
		c.Errorf("%q lacks %q", text, part)
	}
}

// send sends a request and returns its seq.
func (c *client) send(command string, args any) int {
	c.Helper()
	c.seq++
	content, err := json.Marshal(object{"seq": c.seq, "type": "request", "command": command, "arguments": args})
	if err == nil {
		err = protocol.WriteBaseMessage(c.socket, content)
	}
	if err != nil {
		c.Fatal(err)
	}
	return c.seq
}

// receive takes one message, and reports false if the other side has hung up.
func (c *client) receive() bool {
	c.Helper()
	var m protocol.Message
	select {
	case m = <-c.incoming:
	case <-time.After(giveUp):
		c.Fatalf("nothing comes; the output is %q", c.output)
	}
	if m == nil {
		return false
	}
	c.lastSeen++
	c.equal(c.lastSeen, m.GetSeq())
	switch m := m.(type) {
	case *protocol.OutputEvent:
		c.output = append(c.output, m.Body.Category+"|"+m.Body.Output)
	case protocol.EventMessage:
		c.events = append(c.events, m)
	case protocol.ResponseMessage:
		if seq := m.GetResponse().RequestSeq; c.answers[seq] == nil || seq == 0 {
			c.answers[seq] = m
		} else {
			c.Errorf("request %d is answered twice", seq)
		}
	}
	return true
}

func (c *client) response(seq int) protocol.ResponseMessage {
	c.Helper()
	for c.answers[seq] == nil {
		if !c.receive() {
			c.Fatalf("request %d has no response", seq)
		}
	}
	return c.answers[seq]
}

// do makes a request that must succeed.
func (c *client) do(command string, args any) protocol.ResponseMessage {
	c.Helper()
	response := c.response(c.send(command, args))
	if r := response.GetResponse(); !r.Success {
		c.Fatalf("%s: %s", command, r.Message)
	}
	return response
}

// refusal makes a request that must fail, and returns the message.
func (c *client) refusal(command string, args any) string {
	c.Helper()
	r := c.response(c.send(command, args)).GetResponse()
	if r.Success {
		c.Errorf("%s succeeds with %v", command, args)
	}
	return r.Message
}

// await returns the next event of that name. It must not skip a stop or the end.
func (c *client) await(name string) protocol.EventMessage {
	c.Helper()
	for {
		for len(c.events) == 0 {
			if !c.receive() {
				c.Fatalf("no %s event; the output is %q", name, c.output)
			}
		}
		event := c.events[0]
		c.events = c.events[1:]
		switch got := event.GetEvent().Event; got {
		case name:
			return event
		case "stopped", "exited":
			c.Fatalf("%s in place of %s; the output is %q", got, name, c.output)
		}
	}
}

// awaitOutput waits until the program has printed text.
func (c *client) awaitOutput(text string) {
	c.Helper()
	for !strings.Contains(c.printed("stdout"), text) {
		if !c.receive() {
			c.Fatalf("%q is never printed", text)
		}
	}
}

func (c *client) printed(category string) (text string) {
	for _, chunk := range c.output {
		if rest, ok := strings.CutPrefix(chunk, category+"|"); ok {
			text += rest
		}
	}
	return text
}

func (c *client) stack(args object) protocol.StackTraceResponseBody {
	c.Helper()
	return c.do("stackTrace", args).(*protocol.StackTraceResponse).Body
}

// stop waits for a stop and returns it as "reason line".
func (c *client) stop() string {
	c.Helper()
	reason := c.await("stopped").(*protocol.StoppedEvent).Body.Reason
	return fmt.Sprint(reason, " ", c.stack(object{"levels": 1}).StackFrames[0].Line)
}

// moves makes each request in turn, and returns the stops.
func (c *client) moves(commands ...string) (stops []string) {
	c.Helper()
	for _, command := range commands {
		c.do(command, object{"threadId": 1})
		stops = append(stops, c.stop())
	}
	return stops
}

// finish makes a request after which the program must end, and returns its status.
func (c *client) finish(command string) int {
	c.Helper()
	c.do(command, nil)
	status := c.await("exited").(*protocol.ExitedEvent).Body.ExitCode
	c.await("terminated")
	return status
}

func (c *client) breakIn(path string, breakpoints ...object) []protocol.Breakpoint {
	c.Helper()
	return c.do("setBreakpoints", object{"source": object{"path": path}, "breakpoints": breakpoints}).(*protocol.SetBreakpointsResponse).Body.Breakpoints
}

func (c *client) breakAt(lines ...int) []protocol.Breakpoint {
	c.Helper()
	var breakpoints []object
	for _, line := range lines {
		breakpoints = append(breakpoints, object{"line": line})
	}
	return c.breakIn(c.program, breakpoints...)
}

// runTo starts the program and waits until it stops at a line.
func (c *client) runTo(line int) {
	c.Helper()
	c.breakAt(line)
	c.equal([]string{fmt.Sprint("breakpoint ", line)}, c.moves("configurationDone"))
}

func (c *client) evaluate(args object) protocol.EvaluateResponseBody {
	c.Helper()
	return c.do("evaluate", args).(*protocol.EvaluateResponse).Body
}

func (c *client) value(expression string) string {
	c.Helper()
	return c.evaluate(object{"expression": expression, "context": "repl"}).Result
}

func (c *client) variables(args object) []protocol.Variable {
	c.Helper()
	return c.do("variables", args).(*protocol.VariablesResponse).Body.Variables
}

// table returns what a reference holds, as rows of "name = value".
func (c *client) table(reference int) (rows []string) {
	c.Helper()
	for _, v := range c.variables(object{"variablesReference": reference}) {
		rows = append(rows, v.Name+" = "+v.Value)
	}
	return rows
}

func (c *client) scopes(frameID int) []protocol.Scope {
	c.Helper()
	return c.do("scopes", object{"frameId": frameID}).(*protocol.ScopesResponse).Body.Scopes
}
