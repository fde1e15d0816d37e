package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jishi/vm/engine"
)

// decodeRequest returns a request or a notification, or else a refusal. It returns
// neither for a response, which needs no answer since the server asks nothing.
func decodeRequest(data []byte) (*jsonrpc.Request, *protocolError) {
	message, _ := jsonrpc.DecodeMessage(data)
	switch m := message.(type) {
	case *jsonrpc.Request:
		if !hasSoundID(data) {
			return nil, invalidRequest("id 要是字符串，或者绝对值小于 2 的 53 次方的整数")
		}
		return m, nil
	case *jsonrpc.Response:
		// The SDK takes a bare id for a response too, though its sender is waiting for one.
		if m.Result != nil || m.Error != nil {
			return nil, nil
		}
	}
	return nil, invalidRequest("这不是一条 JSON-RPC 2.0 消息")
}

// hasSoundID reports whether a request's id, if it has one, would come back as it is.
// The SDK takes a null for a notification, and reads a number as a float.
func hasSoundID(data []byte) bool {
	id := rawID(data)
	if id == nil || id[0] == '"' {
		return true
	}
	number, err := json.Number(id).Float64()
	return err == nil && number == math.Trunc(number) && math.Abs(number) < 1<<53
}

// idIn returns the id with which to refuse a message, or nil.
func idIn(data []byte) any {
	if id := rawID(data); id != nil && bytes.ContainsAny(id[:1], `"-0123456789`) {
		return id
	}
	return nil
}

// rawID returns the id of a message that may be cut short, or nil. Some clients write
// it last, so it may be lost.
func rawID(data []byte) json.RawMessage {
	d := json.NewDecoder(bytes.NewReader(data))
	if open, _ := d.Token(); open != json.Delim('{') {
		return nil
	}
	for {
		var raw json.RawMessage
		key, err := d.Token()
		if err != nil || d.Decode(&raw) != nil {
			return nil
		}
		if key == "id" {
			return raw
		}
	}
}

// errorReply is not the SDK's, which leaves out an id that JSON-RPC wants null.
func errorReply(id any, e *protocolError) ([]byte, error) {
	return marshal(map[string]any{"jsonrpc": "2.0", "id": id, "error": e})
}

// A protocolError is a JSON-RPC error in our own words.
type protocolError jsonrpc.Error

func (e *protocolError) Error() string { return e.Message }

func invalidRequest(format string, args ...any) *protocolError {
	return &protocolError{Code: jsonrpc.CodeInvalidRequest, Message: engine.Clip(fmt.Sprintf(format, args...), maxText)}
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
