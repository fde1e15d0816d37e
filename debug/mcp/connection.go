package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// A connection carries one JSON-RPC message on each line. It stands in for the SDK's
// stdio transport, which ends the server, and so every session, at the first bad
// line, and drops the replies that are due when the input ends.
type connection struct {
	in       *bufio.Reader
	incoming chan jsonrpc.Message
	closed   chan struct{}
	hangUp   func()
	batches  bool // the client may send them; only listen uses this

	writing sync.Mutex
	out     io.Writer

	mu      sync.Mutex
	pending map[jsonrpc.ID]sender // the requests whose reply has not been started
	replies sync.WaitGroup        // those whose reply has not been written
}

// A sender takes an encoded reply, or the failure to encode it, towards the client.
type sender func(reply []byte, err error) error

func (send sender) refuse(id any, e *protocolError) {
	_ = send(errorReply(id, e)) // a failure hangs up
}

func newConnection(in io.Reader, out io.Writer) *connection {
	c := &connection{
		in: bufio.NewReader(in), out: out, pending: map[jsonrpc.ID]sender{},
		incoming: make(chan jsonrpc.Message), closed: make(chan struct{}),
	}
	c.hangUp = sync.OnceFunc(func() { close(c.closed) })
	return c
}

// Connect makes c its own [sdk.Transport].
func (c *connection) Connect(context.Context) (sdk.Connection, error) {
	go c.listen()
	return c, nil
}

func (c *connection) SessionID() string { return "" }

func (c *connection) Close() error {
	c.hangUp()
	return nil
}

func (c *connection) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-c.incoming:
		return message, nil
	case <-c.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// listen has a goroutine of its own, since nothing can interrupt a read of standard input.
func (c *connection) listen() {
	for {
		line, fits, err := c.readLine()
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) > 0 {
			c.receive(line, fits)
		}
		if err != nil {
			break
		}
	}
	defer c.hangUp()
	defer time.AfterFunc(endingTime, c.hangUp).Stop()
	c.replies.Wait()
}

// readLine reads a line to its end, but keeps only the start of one that does not fit.
func (c *connection) readLine() (line []byte, fits bool, err error) {
	for more := true; more; {
		var piece []byte
		if piece, more, err = c.in.ReadLine(); len(line) <= maxMessage {
			line = append(line, piece...)
		}
	}
	return line, len(line) <= maxMessage, err
}

// receive hands a line to the SDK, or else says what is wrong with it.
func (c *connection) receive(line []byte, fits bool) {
	switch send := sender(c.send); {
	case !fits:
		send.refuse(idIn(line), invalidRequest("消息太长了：一条最多 %d MiB", maxMessage>>20))
	case !json.Valid(line):
		send.refuse(nil, &protocolError{Code: jsonrpc.CodeParseError, Message: "这一行不是合法的 JSON"})
	case line[0] != '[':
		c.deliver(line, send)
	case c.batches:
		c.deliverBatch(line)
	default:
		send.refuse(nil, invalidRequest("不支持批量请求，请一行发一条消息"))
	}
}

// deliver hands one message to the SDK. It reports whether send gets a reply, now or later.
func (c *connection) deliver(data []byte, send sender) (replies bool) {
	request, refusal := decodeRequest(data)
	switch {
	case refusal != nil:
		send.refuse(idIn(data), refusal)
		return true
	case request == nil:
		return false
	case request.IsCall() && !c.admit(request.ID, send):
		return true
	}
	c.batches = c.batches || asksForBatches(request)
	select {
	case c.incoming <- request:
	case <-c.closed:
	}
	return request.IsCall()
}

// admit notes that a reply is due, or else refuses the request.
func (c *connection) admit(id jsonrpc.ID, send sender) bool {
	c.mu.Lock()
	inUse, full := c.pending[id] != nil, len(c.pending) >= maxRequests
	if !inUse && !full {
		c.pending[id] = send
		c.replies.Add(1)
	}
	c.mu.Unlock()
	if inUse {
		// With the id, this would be taken for the reply to the earlier request.
		send.refuse(nil, invalidRequest("id 是 %v 的请求还没有答复，不能再用这个 id", id.Raw()))
	} else if full {
		send.refuse(id.Raw(), invalidRequest("还没答复的请求太多了：最多 %d 个", maxRequests))
	}
	return !inUse && !full
}

func (c *connection) Write(_ context.Context, message jsonrpc.Message) error {
	send := c.send
	if response, ok := message.(*jsonrpc.Response); ok {
		// The client may use the id again as soon as it has read the reply.
		c.mu.Lock()
		if due := c.pending[response.ID]; due != nil {
			send = due
			delete(c.pending, response.ID)
			defer c.replies.Done()
		}
		c.mu.Unlock()
		if response.Error != nil {
			return send(errorReply(response.ID.Raw(), inChinese(response.Error)))
		}
	}
	return send(jsonrpc.EncodeMessage(message))
}

// send writes a line, unless it could not be encoded. Any failure ends the connection.
func (c *connection) send(line []byte, err error) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	if err == nil {
		_, err = c.out.Write(append(line, '\n'))
	}
	if err != nil {
		c.hangUp()
	}
	return err
}
