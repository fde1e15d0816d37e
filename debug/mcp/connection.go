package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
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

	writing sync.Mutex
	out     io.Writer

	mu      sync.Mutex
	pending map[jsonrpc.ID]bool // the requests whose reply has not been started
	replies sync.WaitGroup      // those whose reply has not been written
}

func newConnection(in io.Reader, out io.Writer) *connection {
	c := &connection{
		in: bufio.NewReader(in), out: out, pending: map[jsonrpc.ID]bool{},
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
	switch {
	case !fits:
		c.refuse(idIn(line), invalidRequest("消息太长了：一条最多 %d MiB", maxMessage>>20))
	case !json.Valid(line):
		c.refuse(nil, &protocolError{Code: jsonrpc.CodeParseError, Message: "这一行不是合法的 JSON"})
	case line[0] == '[':
		c.refuse(nil, invalidRequest("不支持批量请求，请一行发一条消息"))
	default:
		message, err := jsonrpc.DecodeMessage(line)
		if err != nil || isHollow(message) {
			c.refuse(idIn(line), invalidRequest("这不是一条 JSON-RPC 2.0 消息"))
		} else if request, ok := message.(*jsonrpc.Request); ok && c.admit(request) {
			select {
			case c.incoming <- request:
			case <-c.closed:
			}
		}
	}
}

// isHollow reports whether a message has an id but no method, result or error. The SDK
// takes that for a response, though its sender is waiting for one.
func isHollow(message jsonrpc.Message) bool {
	response, ok := message.(*jsonrpc.Response)
	return ok && response.Result == nil && response.Error == nil
}

// admit notes that a reply is due, or else refuses the request.
func (c *connection) admit(request *jsonrpc.Request) bool {
	if !request.IsCall() {
		return true
	}
	c.mu.Lock()
	inUse, full := c.pending[request.ID], len(c.pending) >= maxRequests
	if !inUse && !full {
		c.pending[request.ID] = true
		c.replies.Add(1)
	}
	c.mu.Unlock()
	if inUse {
		// With the id, this would be taken for the reply to the earlier request.
		c.refuse(nil, invalidRequest("id 是 %v 的请求还没有答复，不能再用这个 id", request.ID.Raw()))
	} else if full {
		c.refuse(request.ID.Raw(), invalidRequest("还没答复的请求太多了：最多 %d 个", maxRequests))
	}
	return !inUse && !full
}

// idIn returns the id of a message that may be cut short, or nil. Some clients write
// it last, so it may be lost.
func idIn(line []byte) any {
	d := json.NewDecoder(bytes.NewReader(line))
	if open, _ := d.Token(); open != json.Delim('{') {
		return nil
	}
	for {
		var raw json.RawMessage
		key, err := d.Token()
		if err != nil || d.Decode(&raw) != nil {
			return nil
		}
		if key == "id" && bytes.ContainsAny(raw[:1], `"-0123456789`) {
			return raw
		}
	}
}

func (c *connection) Write(_ context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok {
		// The client may use the id again as soon as it has read the reply.
		c.mu.Lock()
		if c.pending[response.ID] {
			delete(c.pending, response.ID)
			defer c.replies.Done()
		}
		c.mu.Unlock()
		if response.Error != nil {
			return c.send(errorReply(response.ID.Raw(), inChinese(response.Error)))
		}
	}
	return c.send(jsonrpc.EncodeMessage(message))
}

func (c *connection) refuse(id any, e *protocolError) {
	_ = c.send(errorReply(id, e)) // a failure hangs up
}

// errorReply is not the SDK's, which leaves out an id that JSON-RPC wants null.
func errorReply(id any, e *protocolError) ([]byte, error) {
	return marshal(map[string]any{"jsonrpc": "2.0", "id": id, "error": e})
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

// A protocolError is a JSON-RPC error in our own words.
type protocolError jsonrpc.Error

func (e *protocolError) Error() string { return e.Message }

func invalidRequest(format string, args ...any) *protocolError {
	return &protocolError{Code: jsonrpc.CodeInvalidRequest, Message: clip(fmt.Sprintf(format, args...), maxText)}
}

// inChinese rewords an error of the SDK's, and keeps its code and data.
func inChinese(err error) *protocolError {
	if own, ok := errors.AsType[*protocolError](err); ok {
		return own
	}
	e := invalidRequest("处理不了这个请求：要先发 initialize，而且只发一次；params 要合乎 MCP 的规定")
	if wire, ok := errors.AsType[*jsonrpc.Error](err); ok {
		e.Code, e.Data = wire.Code, wire.Data
	}
	switch {
	case errors.Is(err, context.Canceled):
		e.Message = errCancelled.Error()
	case e.Code == jsonrpc.CodeMethodNotFound:
		e.Message = "没有这个方法"
	case e.Code == jsonrpc.CodeInvalidParams:
		e.Message = "请求的 params 不对"
	case e.Code == sdk.CodeUnsupportedProtocolVersion:
		e.Message = "不支持这个协议版本"
	}
	return e
}
