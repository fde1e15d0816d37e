package mcp

import (
	"context"
	"encoding/json"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// hangLimit turns a hang into a failure.
const hangLimit = time.Minute

// serve starts a server. When the test is over, it must end as its input does.
func serve(t *testing.T, config Config) (requests io.WriteCloser, replies io.ReadCloser) {
	in, requests := io.Pipe()
	replies, out := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		defer out.Close()
		ended <- Serve(context.Background(), config, in, out)
	}()
	t.Cleanup(func() {
		requests.Close()
		select {
		case err := <-ended:
			if err != nil {
				t.Error(err)
			}
		case <-time.After(hangLimit):
			t.Error("the server outlives its client")
		}
	})
	return requests, replies
}

// A client calls tools, and checks each result against the tool's schema.
type client struct {
	t       *testing.T
	session *sdk.ClientSession
	schemas map[string]*jsonschema.Resolved
}

// patient keeps a busy machine from turning a result into "running" or a timeout.
func patient() Config { return Config{Patience: hangLimit, RunTime: hangLimit} }

func connect(t *testing.T, config Config) *client {
	requests, replies := serve(t, config)
	transport := &sdk.IOTransport{Reader: replies, Writer: requests}
	session := must(sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil))
	c := &client{t, session, map[string]*jsonschema.Resolved{}}
	for _, tool := range must(session.ListTools(t.Context(), nil)).Tools {
		c.schemas[tool.Name] = must(parse[*jsonschema.Schema](string(must(json.Marshal(tool.OutputSchema)))).Resolve(nil))
	}
	return c
}

// must is for what cannot fail; its panic names the line.
func must[R any](result R, err error) R {
	if err != nil {
		panic(err)
	}
	return result
}

func parse[T any](text string) T {
	v := new(T)
	return *must(v, json.Unmarshal([]byte(text), v))
}

type object = map[string]any

// call returns the structured result. The text of an error is under "refused".
func (c *client) call(tool string, args object) object {
	c.t.Helper()
	reply := must(c.session.CallTool(c.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: args}))
	result, structured := reply.StructuredContent.(object)
	if !structured {
		result = object{}
	} else if err := c.schemas[tool].Validate(result); err != nil {
		c.t.Errorf("%s: %v", tool, err)
	}
	if reply.IsError {
		result["refused"] = reply.Content[0].(*sdk.TextContent).Text
	}
	return result
}

// expect calls a tool and compares what [project] leaves of the result with want.
func (c *client) expect(tool string, args object, want string) object {
	c.t.Helper()
	got := c.call(tool, args)
	wanted := parse[object](want)
	if wanted["refused"] == nil {
		wanted["refused"] = nil
	}
	if diff := cmp.Diff(wanted, project(got, wanted)); diff != "" {
		c.t.Errorf("%s %.200v (-want +got):\n%s", tool, args, diff)
	}
	return got
}

// project returns the part of got that want speaks of. In want, null stands for a
// field that is absent, and ⋯ for any text.
func project(got, want any) any {
	switch want := want.(type) {
	case object:
		if got, ok := got.(object); ok && len(want) > 0 {
			part := object{}
			for name := range want {
				part[name] = project(got[name], want[name])
			}
			return part
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			part := make([]any, len(want))
			for i := range want {
				part[i] = project(got[i], want[i])
			}
			return part
		}
	case string:
		pattern := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(want), "⋯", ".*") + "$"
		if got, ok := got.(string); ok && regexp.MustCompile(pattern).MatchString(got) {
			return want
		}
	}
	return got
}
