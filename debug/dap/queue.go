package dap

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	protocol "github.com/google/go-dap"

	"jishi/debug/dap/internal/wire"
)

const (
	// maxQueued bounds the memory of the requests that wait, in bytes.
	maxQueued   = 32 << 20
	jobOverhead = 1 << 10
	// patience is how long each request may keep one that cannot wait from its turn.
	patience = 500 * time.Millisecond
)

var errBusy = errors.New("还没处理的请求太多了，请等前面的请求得到回答")

// A job is a request that has not been answered yet.
type job struct {
	*wire.Message
	ctx    context.Context
	cancel context.CancelFunc
	done   chan struct{}
}

func (j *job) size() int { return jobOverhead + len(j.Command) + len(j.Arguments) + len(j.Body) }

// A queue takes requests from the reader to the adapter.
type queue struct {
	mu     sync.Mutex
	jobs   []*job // the first may be under way
	size   int
	closed bool
	gone   chan struct{}      // closed together with the queue
	wake   context.CancelFunc // ends the adapter's wait for events
	urgent *job               // the last one that cannot wait
	hurry  bool               // a goroutine is clearing the way
}

// fill reads requests until the client has gone.
func (q *queue) fill(conn *wire.Conn) {
	defer q.close()
	for {
		request, err := conn.ReadRequest()
		if err != nil {
			return
		}
		if request.Command == "cancel" {
			err = q.cancel(conn, request)
		} else if !q.push(request) {
			err = conn.Refuse(request, errBusy)
		}
		if err != nil {
			return
		}
	}
}

func (q *queue) cancel(conn *wire.Conn, request *wire.Message) error {
	var args protocol.CancelArguments
	if err := request.Decode(&args); err != nil {
		return conn.Refuse(request, err)
	}
	q.mu.Lock()
	if i := slices.IndexFunc(q.jobs, func(j *job) bool { return j.Seq == args.RequestId }); i >= 0 {
		q.jobs[i].cancel()
	}
	q.mu.Unlock()
	return conn.Respond(request, nil)
}

func (q *queue) push(request *wire.Message) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	j := &job{Message: request, done: make(chan struct{})}
	if q.size+j.size() > maxQueued || q.closed {
		return false
	}
	j.ctx, j.cancel = context.WithCancel(context.Background())
	q.jobs, q.size = append(q.jobs, j), q.size+j.size()
	switch request.Command {
	case "pause", "restart", "terminate", "disconnect":
		q.urgent = j
	}
	q.changed()
	return true
}

// close lets the requests that have arrived be served, but not for ever.
func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.closed {
		q.closed = true
		close(q.gone)
	}
	q.changed()
}

// changed needs the lock.
func (q *queue) changed() {
	if q.wake != nil {
		q.wake()
	}
	if !q.hurry && q.obstacle() != nil {
		q.hurry = true
		go q.clearWay()
	}
}

// obstacle returns the job that holds up an urgent one or the end. It needs the lock.
func (q *queue) obstacle() *job {
	if len(q.jobs) > 0 && (q.closed || q.urgent != nil && q.urgent != q.jobs[0]) {
		return q.jobs[0]
	}
	return nil
}

// clearWay cancels each obstacle that takes too long, such as an endless evaluation.
func (q *queue) clearWay() {
	for {
		q.mu.Lock()
		j := q.obstacle()
		q.hurry = j != nil
		q.mu.Unlock()
		if j == nil {
			return
		}
		timer := time.AfterFunc(patience, j.cancel)
		<-j.done
		timer.Stop()
	}
}

// front returns the oldest job. If there is none, wake is called when that may have
// changed, and open says whether it can.
func (q *queue) front(wake context.CancelFunc) (j *job, open bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.wake = wake; len(q.jobs) > 0 {
		return q.jobs[0], true
	}
	return nil, !q.closed
}

// pop removes the oldest job, which has been answered.
func (q *queue) pop() {
	q.mu.Lock()
	defer q.mu.Unlock()
	j := q.jobs[0]
	q.jobs[0], q.jobs, q.size = nil, q.jobs[1:], q.size-j.size()
	if j == q.urgent {
		q.urgent = nil
	}
	j.cancel()
	close(j.done)
}

// abandon closes the queue and drops what is in it.
func (q *queue) abandon() {
	q.close()
	for j, _ := q.front(nil); j != nil; j, _ = q.front(nil) {
		q.pop()
	}
}

// A partingWriter waits for a slow client, but not long for one that has stopped
// sending too. After an error it must not be used again.
type partingWriter struct {
	out  io.Writer
	gone <-chan struct{}
}

func (w partingWriter) Write(data []byte) (int, error) {
	written := make(chan error, 1)
	go func() {
		_, err := w.out.Write(data)
		written <- err
	}()
	select {
	case err := <-written:
		return len(data), err
	case <-w.gone:
	}
	select {
	case err := <-written:
		return len(data), err
	case <-time.After(cleanupTime):
		return 0, io.ErrClosedPipe
	}
}
