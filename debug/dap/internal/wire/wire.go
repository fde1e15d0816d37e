// Package wire carries the messages of the Debug Adapter Protocol.
//
// go-dap has the message types and writes the frames. Its reader is not used: that
// puts no bound on a header, and cannot go on after a message that is too long.
package wire

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/textproto"
	"strconv"
	"strings"
	"sync"

	protocol "github.com/google/go-dap"
)

const (
	// MaxRequest is the usual limit on the size of a message, in bytes.
	MaxRequest = 4 << 20
	maxHeader  = 8 << 10
	// skippable is how many times the limit a message may be long and still be skipped.
	skippable = 64
	// headSize is how much of an overlong message is searched for its number.
	headSize = 256
)

var errFraming = errors.New("消息头不对：每条消息都要以「Content-Length: 字节数」和一个空行开头")

// A Message is a request, response or event whose payload is not decoded yet.
type Message struct {
	protocol.Response
	Event     string          `json:"event"`
	Arguments json.RawMessage `json:"arguments"`
	Body      json.RawMessage `json:"body"`
}

// Decode fills args, which keeps the values that the request does not mention.
func (m *Message) Decode(args any) error {
	if len(m.Arguments) == 0 {
		return nil
	}
	err := json.Unmarshal(m.Arguments, args)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf("%s 请求的参数「%s」类型不对", m.Command, wrong.Field)
	} else if err != nil {
		return fmt.Errorf("%s 请求的 arguments 写得不对", m.Command)
	}
	return nil
}

// A Conn is one end of a connection. One goroutine reads; any may write.
type Conn struct {
	// Limit is the size of the longest message that is read. It belongs to the reader.
	Limit  int
	in     *bufio.Reader
	budget io.LimitedReader // under in, to bound a header
	unread int              // what is left of an overlong message

	mu  sync.Mutex
	out *bufio.Writer
	seq int
}

// New returns a Conn that reads messages of up to MaxRequest bytes.
func New(in io.Reader, out io.Writer) *Conn {
	c := &Conn{Limit: MaxRequest, budget: io.LimitedReader{R: in, N: math.MaxInt64}, out: bufio.NewWriter(out)}
	c.in = bufio.NewReader(&c.budget)
	return c
}

// A badMessage spoils only itself: the next one can still be read.
type badMessage string

func (b badMessage) Error() string { return string(b) }

// ReadRequest returns the next well-formed request. It answers whatever else comes
// with an error. If it fails, no more can be read.
func (c *Conn) ReadRequest() (*Message, error) {
	for {
		m, err := c.Read()
		_, recoverable := errors.AsType[badMessage](err)
		switch {
		case recoverable:
			err = c.Refuse(m, err)
		case errors.Is(err, errFraming):
			err = errors.Join(err, c.Refuse(m, err))
		case err != nil:
		case m.Type == "request":
			return m, nil
		case m.Type != "response" && m.Type != "event":
			err = c.Refuse(m, errors.New("消息的 type 要写成 request"))
		}
		if err != nil {
			return nil, err
		}
	}
}

// Read returns the next message or, with an error, as much of it as made sense.
func (c *Conn) Read() (*Message, error) {
	m := new(Message)
	length, err := c.readHeader()
	if err != nil {
		return m, err
	}
	if length > c.Limit {
		tooLong := fmt.Sprintf("消息太长了：最多 %d 字节", c.Limit)
		if length/skippable > c.Limit {
			return m, fmt.Errorf("%s。%w", tooLong, errFraming)
		}
		head, _ := c.in.Peek(headSize) // an error recurs at the next read
		m.salvage(head)
		c.unread = length
		return m, badMessage(tooLong)
	}
	content := make([]byte, length)
	if _, err := io.ReadFull(c.in, content); err != nil {
		return m, err
	}
	if json.Unmarshal(content, m) != nil {
		m.salvage(content)
		return m, badMessage("看不懂这条消息：它不是协议规定的 JSON 对象")
	}
	return m, nil
}

func (c *Conn) readHeader() (length int, err error) {
	if _, err := c.in.Discard(c.unread); err != nil {
		return 0, err
	}
	c.unread, c.budget.N = 0, maxHeader
	defer func() { c.budget.N = math.MaxInt64 }()
	if _, err := c.in.Peek(1); err != nil {
		return 0, err
	}
	header, err := textproto.NewReader(c.in).ReadMIMEHeader()
	if err == nil {
		length, err = strconv.Atoi(header.Get("Content-Length"))
	}
	if err != nil || length < 0 {
		return 0, errFraming
	}
	return length, nil
}

// salvage takes seq and command from the start of a broken message, so that the
// client can tell which request has failed.
func (m *Message) salvage(content []byte) {
	d := json.NewDecoder(bytes.NewReader(content))
	_, err := d.Token()
	for err == nil && d.More() {
		var key json.Token
		switch key, err = d.Token(); key {
		case "seq":
			err = d.Decode(&m.Seq)
		case "command":
			err = d.Decode(&m.Command)
		default:
			err = errors.Join(err, d.Decode(new(json.RawMessage)))
		}
	}
}

// Request sends a request. numbered learns its seq before a response can arrive.
func (c *Conn) Request(command string, args any, numbered func(seq int)) error {
	m := &struct {
		protocol.Request
		Arguments any `json:"arguments,omitempty"`
	}{protocol.Request{Command: command}, args}
	return c.write(m, &m.ProtocolMessage, "request", numbered)
}

// Event sends an event. body may be nil.
func (c *Conn) Event(name string, body any) error {
	m := &struct {
		protocol.Event
		Body any `json:"body,omitempty"`
	}{protocol.Event{Event: name}, body}
	return c.write(m, &m.ProtocolMessage, "event", nil)
}

// Respond answers a request with success. body may be nil.
func (c *Conn) Respond(to *Message, body any) error {
	return c.respond(to, protocol.Response{Success: true}, body)
}

// Fail answers a request with a failure.
func (c *Conn) Fail(to *Message, message string, body any) error {
	return c.respond(to, protocol.Response{Message: message}, body)
}

// Refuse is Fail with the protocol's usual body.
func (c *Conn) Refuse(to *Message, reason error) error {
	return c.Fail(to, reason.Error(), Explain(to, reason.Error()))
}

// Explain returns the body of a failure. An editor shows the others where the
// user asked, but has no place for one that keeps a run from starting.
func Explain(to *Message, text string) protocol.ErrorResponseBody {
	starts := to.Command == "launch" || to.Command == "attach" || to.Command == "restart"
	message := &protocol.ErrorMessage{Id: 1, Format: text, ShowUser: starts}
	if strings.Contains(text, "{") { // in a format that would start a variable
		message.Format, message.Variables = "{text}", map[string]string{"text": text}
	}
	return protocol.ErrorResponseBody{Error: message}
}

func (c *Conn) respond(to *Message, r protocol.Response, body any) error {
	r.RequestSeq, r.Command = to.Seq, to.Command
	m := &struct {
		protocol.Response
		Body any `json:"body,omitempty"`
	}{r, body}
	return c.write(m, &m.ProtocolMessage, "response", nil)
}

func (c *Conn) write(m protocol.Message, base *protocol.ProtocolMessage, kind string, numbered func(int)) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.seq++
	base.Seq, base.Type = c.seq, kind
	if numbered != nil {
		numbered(c.seq)
	}
	if err := protocol.WriteProtocolMessage(c.out, m); err != nil {
		return err
	}
	return c.out.Flush()
}
