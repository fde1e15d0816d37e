package mcp

import (
	"encoding/json"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// batchVersion is the one version of MCP in which a server must take JSON-RPC batches.
const batchVersion = "2025-03-26"

func asksForBatches(request *jsonrpc.Request) bool {
	var params struct{ ProtocolVersion string }
	return request.Method == "initialize" && json.Unmarshal(request.Params, &params) == nil && params.ProtocolVersion == batchVersion
}

// deliverBatch hands over the messages of a JSON array, whose replies go out as one.
func (c *connection) deliverBatch(line []byte) {
	var messages []json.RawMessage
	if json.Unmarshal(line, &messages) != nil || len(messages) == 0 || len(messages) > maxBatch {
		sender(c.send).refuse(nil, invalidRequest("一批要有 1 到 %d 条消息", maxBatch))
		return
	}
	b := &batch{send: c.send, open: len(messages)}
	for _, message := range messages {
		if !c.deliver(message, b.add) {
			_ = b.add(nil, nil) // a failure hangs up
		}
	}
}

// A batch gathers replies.
type batch struct {
	send    sender
	mu      sync.Mutex
	open    int // messages that are not dealt with
	replies []json.RawMessage
}

// add is the [sender] for each message of b. A notification's reply is nil.
func (b *batch) add(reply []byte, err error) error {
	if err != nil {
		return b.send(nil, err)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if reply != nil {
		b.replies = append(b.replies, reply)
	}
	if b.open--; b.open > 0 || b.replies == nil {
		return nil
	}
	return b.send(marshal(b.replies))
}
