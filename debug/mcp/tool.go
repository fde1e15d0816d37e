package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jishi/vm/engine"
)

var errCancelled = errors.New("请求已取消")

// A tool is a description for the client, and what a call does.
type tool struct {
	*sdk.Tool
	handle sdk.ToolHandler
}

// A handler carries out a call. It may give a result along with an error.
type handler[Args, Result any] func(context.Context, Args) (*Result, error)

// newTool takes the schemas from the handler's types. [sdk.AddTool] does so too, but
// it refuses arguments in English, and rounds a result's large integers to floats.
func newTool[Args, Result any](name, description string, h handler[Args, Result]) tool {
	input := schemaOf[Args]()
	t := &sdk.Tool{Name: name, Description: description, InputSchema: input, OutputSchema: schemaOf[Result](), Annotations: new(sdk.ToolAnnotations)}
	return tool{t, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		var result *Result
		err := engine.Guard(func() error {
			args, err := decode[Args](request.Params.Arguments, input)
			if err == nil {
				result, err = h(ctx, args)
			}
			return err
		})
		return reply(result, err), nil
	}}
}

func (t tool) readOnly() tool {
	t.Annotations.ReadOnlyHint = true
	return t
}

// annotate says how far a call can reach. Unless told otherwise, a client must take any
// tool for one that destroys data and goes out to the network.
func (t tool) annotate(trusted bool) {
	reaches := trusted && !t.Annotations.ReadOnlyHint
	t.Annotations.DestructiveHint, t.Annotations.OpenWorldHint = &reaches, &reaches
}

// refuseUnknownTools refuses a call of any tool but the named ones.
func refuseUnknownTools(names []string) sdk.Middleware {
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			if call, ok := request.(*sdk.CallToolRequest); ok && !slices.Contains(names, call.Params.Name) {
				return nil, &protocolError{Code: jsonrpc.CodeInvalidParams, Message: unknown("工具", call.Params.Name, names).Error()}
			}
			return next(ctx, method, request)
		}
	}
}

// unknown returns the error for a name that is not one of the known ones.
func unknown(what, name string, known []string) error {
	return fmt.Errorf("没有叫「%s」的%s，可以用：%s", engine.Clip(name, maxLine), what, strings.Join(known, "、"))
}

// reply gives a result as structure, and as text for clients that read only that.
func reply[Result any](result *Result, failure error) *sdk.CallToolResult {
	r := new(sdk.CallToolResult)
	var text string
	if result != nil {
		data, err := marshal(result)
		if err != nil || len(data) > maxResult {
			failure = fmt.Errorf("结果太大了：一次最多 %d MiB", maxResult>>20)
		} else {
			r.StructuredContent, text = json.RawMessage(data), string(data)
		}
		if page, ok := any(result).(*reference); ok {
			text = page.Text
		}
	}
	if errors.Is(failure, context.Canceled) {
		failure = errCancelled
	}
	if r.IsError = failure != nil; r.IsError {
		text = engine.Clip(failure.Error(), maxText)
	}
	r.Content = []sdk.Content{&sdk.TextContent{Text: text}}
	return r
}

// marshal leaves <, > and & as they are, since a model reads the text.
func marshal(v any) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSpace(data.Bytes()), err
}
