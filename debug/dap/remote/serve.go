package remote

import (
	"context"
	"fmt"
	"strings"
	"sync"

	protocol "github.com/google/go-dap"

	"jishi/debug"
	"jishi/debug/dap/internal/wire"
)

// commandPrefix starts the command of a call, so that it is none of the protocol's.
const commandPrefix = "jishi/"

// Serve answers the calls of a client that has been admitted, until it hangs up.
// A failed write is ignored, since the next read then fails too.
func Serve(conn *wire.Conn, s debug.Debugger) {
	var calls sync.WaitGroup
	defer calls.Wait()
	connected, hangUp := context.WithCancel(context.Background())
	defer hangUp()

	table := methods(s)
	var cancels sync.Map // of the calls under way, by seq
	for {
		request, err := conn.ReadRequest()
		if err != nil {
			return
		}
		var target protocol.CancelArguments
		switch run, known := table[strings.TrimPrefix(request.Command, commandPrefix)]; {
		case known:
			ctx, cancel := context.WithCancel(connected)
			cancels.Store(request.Seq, cancel)
			calls.Go(func() {
				defer cancels.Delete(request.Seq)
				defer cancel()
				run.answer(ctx, conn, request)
			})
		case request.Command == "cancel" && request.Decode(&target) == nil:
			if cancel, ok := cancels.Load(target.RequestId); ok {
				cancel.(context.CancelFunc)()
			}
			_ = conn.Respond(request, nil)
		default:
			_ = conn.Refuse(request, fmt.Errorf("那个程序用的基石不支持「%s」；两边要用同一个版本", request.Command))
		}
	}
}

// A method decodes a request's arguments and calls the Session.
type method func(context.Context, *wire.Message) (any, error)

func (m method) answer(ctx context.Context, conn *wire.Conn, request *wire.Message) {
	if reply, err := m(ctx, request); err != nil {
		_ = conn.Fail(request, err.Error(), failureOf(err))
	} else {
		_ = conn.Respond(request, reply)
	}
}

// none stands for no argument or no result.
type none struct{}

// The adapters below make a method of each shape that the Session's have.

func query[A, R any](f func(context.Context, A) (R, error)) method {
	return func(ctx context.Context, request *wire.Message) (any, error) {
		var args A
		if err := request.Decode(&args); err != nil {
			return nil, err
		}
		return f(ctx, args)
	}
}

func batch[A, R any](f func(context.Context, ...A) (R, error)) method {
	return query(func(ctx context.Context, args []A) (R, error) { return f(ctx, args...) })
}

func getter[R any](f func(context.Context) (R, error)) method {
	return query(func(ctx context.Context, _ none) (R, error) { return f(ctx) })
}

func order[A any](f func(context.Context, A) error) method {
	return query(func(ctx context.Context, args A) (none, error) { return none{}, f(ctx, args) })
}

func signal(f func(context.Context) error) method {
	return order(func(ctx context.Context, _ none) error { return f(ctx) })
}
