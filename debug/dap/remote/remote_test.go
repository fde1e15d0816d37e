package remote

import (
	"context"
	"errors"
	"maps"
	"net"
	"os"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/bytecode/source"
	"jishi/debug"
	"jishi/debug/dap/internal/wire"
)

// connect returns a proxy for a new session, served on a port of the test's own.
func connect(t *testing.T, code string) (proxy *Session, agentSide net.Conn) {
	t.Helper()
	session := must(debug.New(debug.Config{Code: source.NewFile("main.jsh", code), StopAtEntry: true}))
	listener := must(net.ListenTCP("tcp4", Address(0)))
	defer listener.Close()
	accepted, served := make(chan net.Conn, 1), make(chan struct{})
	go func() {
		defer close(served)
		socket := must(listener.Accept())
		defer socket.Close()
		accepted <- socket
		conn := wire.New(socket, socket)
		if conn.Respond(must(conn.ReadRequest()), nil) == nil {
			Serve(conn, session)
		}
	}()
	proxy = must(Dial(listener.Addr().(*net.TCPAddr).Port, "令牌"))
	t.Cleanup(func() {
		proxy.Close()
		<-served
		if err := session.Close(); err != nil {
			t.Error(err)
		}
	})
	return proxy, <-accepted
}

func must[R any](reply R, err error) R {
	if err != nil {
		panic(err)
	}
	return reply
}

func equal(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// stopped returns a proxy for a program at its first stop.
func stopped(t *testing.T, code string) *Session {
	t.Helper()
	s, _ := connect(t, code)
	equal(t, nil, Engage(t.Context(), s, true))
	equal(t, debug.AtEntry, must(s.Next(t.Context())).Stop.Reason)
	return s
}

func TestEachMethodHasBothEndsUnderItsOwnName(t *testing.T) {
	t.Parallel()
	var want, sent []string
	proxy, agent := net.Pipe()
	defer agent.Close()
	s := &Session{conn: wire.New(proxy, proxy), lost: make(chan struct{}), waiting: map[int]chan *wire.Message{}}
	close(s.lost) // no call waits for its response
	conn := wire.New(agent, agent)
	for method := range reflect.TypeFor[debug.Debugger]().Methods() {
		args := []reflect.Value{reflect.ValueOf(context.Background())}
		if method.Type.NumIn() > 1 && !method.Type.IsVariadic() {
			args = append(args, reflect.Zero(method.Type.In(1)))
		}
		go reflect.ValueOf(s).MethodByName(method.Name).Call(args)
		want, sent = append(want, method.Name), append(sent, must(conn.ReadRequest()).Command[len(commandPrefix):])
	}
	equal(t, want, sent)
	equal(t, want, slices.Sorted(maps.Keys(methods(s))))
}

func TestErrorsKeepTheirTypes(t *testing.T) {
	t.Parallel()
	s, ctx := stopped(t, "函数 运费()：\n    :\n"), t.Context()

	_, err := s.Variables(ctx, debug.View{Frame: 1})
	equal(t, debug.ErrNoFrame, err)
	_, err = s.Add(ctx, debug.Spec{Kind: debug.OnFunction, Name: "运废"})
	equal(t, &debug.NoFunctionError{Name: "运废", Similar: []string{"运费"}}, err)
	_, err = s.Evaluate(ctx, debug.Query{Expr: "1 / 0"})
	if f, ok := errors.AsType[*debug.Fault](err); !ok || f.Type != "除零错误" {
		t.Errorf("1 / 0 fails with %#v", err)
	}
}

func TestACancelledWaitLosesNoEvent(t *testing.T) {
	t.Parallel()
	s := stopped(t, ":\n:\n")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := s.Next(ctx)
	equal(t, true, errors.Is(err, context.Canceled))

	equal(t, nil, s.Resume(t.Context(), debug.Motion{Mode: debug.StepIn}))
	event, err := s.Next(ctx)
	if err != nil {
		event = must(s.Next(t.Context()))
	}
	equal(t, 2, event.Stop.Frame.Line)
}

func TestABrokenConnectionFailsEachCall(t *testing.T) {
	t.Parallel()
	s, agentSide := connect(t, ":\n")
	agentSide.Close()
	_, err := s.Next(t.Context())
	equal(t, []error{ErrLost, ErrLost}, []error{err, s.Pause(t.Context())})
}

func TestATokenIsPrivateAndLastsUntilItIsRevoked(t *testing.T) {
	home := t.TempDir()
	for name, value := range map[string]string{"HOME": home, "XDG_CACHE_HOME": home, "LocalAppData": home, tokenVariable: ""} {
		t.Setenv(name, value)
	}
	const port = 5678 // only names the file
	token, revoke, err := IssueToken(port)
	equal(t, nil, err)
	equal(t, []bool{true, false}, []bool{token.Matches(must(FindToken(port))), token.Matches("")})
	if runtime.GOOS != "windows" {
		equal(t, os.FileMode(0o600), must(os.Stat(must(tokenPath(port)))).Mode())
	}
	revoke()
	if _, err := FindToken(port); err == nil {
		t.Error("the token is still there")
	}
}
