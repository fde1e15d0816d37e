package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jishi/bytecode/source"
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
	t := &sdk.Tool{Name: name, Description: description, InputSchema: input, OutputSchema: schemaOf[Result]()}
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
	t.Annotations = &sdk.ToolAnnotations{ReadOnlyHint: true}
	return t
}

// knowing refuses a call of any tool but the named ones.
func knowing(names []string) sdk.Middleware {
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
	return fmt.Errorf("没有叫「%s」的%s，可以用：%s", clip(name, maxLine), what, strings.Join(known, "、"))
}

// schemaOf panics if T is not fit for JSON.
func schemaOf[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[status]():          oneOf(paused, running, finished, failed),
		reflect.TypeFor[stepMode]():        oneOf(slices.Sorted(maps.Keys(stepModes()))...),
		reflect.TypeFor[action]():          oneOf(add, remove),
		reflect.TypeFor[extent]():          oneOf(preview, whole, children),
		reflect.TypeFor[json.RawMessage](): {},
		reflect.TypeFor[source.Error]():    {Type: "object", Required: []string{"code", "title", "message", "line", "col", "hint"}},
	}})
	if err != nil {
		panic(err)
	}
	return schema
}

func oneOf[Word ~string](words ...Word) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, word := range words {
		schema.Enum = append(schema.Enum, string(word))
	}
	return schema
}

// decode checks arguments against their schema. A null counts as left out.
func decode[Args any](data json.RawMessage, schema *jsonschema.Schema) (args Args, err error) {
	if len(data) == 0 {
		data = json.RawMessage("{}")
	}
	var given map[string]any
	if json.Unmarshal(data, &given) != nil {
		return args, errors.New("arguments 要是一个 JSON 对象")
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		switch property := schema.Properties[name]; {
		case property == nil:
			return args, unknown("参数", name, schema.PropertyOrder)
		case property.Enum != nil && given[name] != nil && !slices.Contains(property.Enum, given[name]):
			return args, wrongArgument(name, property)
		}
	}
	for _, name := range schema.Required {
		if given[name] == nil {
			return args, fmt.Errorf("缺少参数 %s", name)
		}
	}
	err = json.Unmarshal(data, &args)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:] // without an embedded struct's
		return args, wrongArgument(name, schema.Properties[name])
	}
	return args, err
}

func wrongArgument(name string, schema *jsonschema.Schema) error {
	return fmt.Errorf("参数 %s 要是%s", name, expected(schema))
}

// expected words what a schema accepts.
func expected(schema *jsonschema.Schema) string {
	switch {
	case schema.Enum != nil:
		return fmt.Sprintf(" %s 中的一个", strings.Trim(fmt.Sprint(schema.Enum), "[]"))
	case schema.Items != nil:
		return expected(schema.Items) + "的数组"
	case schema.Type == "integer":
		return "整数"
	case schema.Type == "boolean":
		return " true 或 false"
	}
	return "字符串"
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
		text = clip(failure.Error(), maxText)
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
