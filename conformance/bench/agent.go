package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
)

// An agent is an MCP client that does no more than it must, so that the time is the server's.
type agent struct {
	in      *json.Decoder
	out     *json.Encoder
	lastID  int
	session string
}

func stepOverMCP(j job, in *bufio.Reader, out io.Writer) (step func() error, err error) {
	a := &agent{in: json.NewDecoder(in), out: json.NewEncoder(out)}
	hello := object{"protocolVersion": "2025-06-18", "capabilities": object{}, "clientInfo": object{"name": "bench", "version": "1"}}
	_, err = a.request("initialize", hello)
	err = cmp.Or(err,
		a.out.Encode(object{"jsonrpc": "2.0", "method": "notifications/initialized"}),
		a.callToPause("debug_start", object{"path": j.program + ".jsh", "args": j.args, "breakpoints": []int{markedLine(j.program, "step")}}))
	return func() error { return a.callToPause("debug_step", object{"session_id": a.session, "mode": "over"}) }, err
}

// toolState is the part of a tool's result that tells whether it worked.
type toolState struct {
	Session string `json:"session_id"`
	Status  string `json:"status"`
}

func (a *agent) request(method string, params object) (toolState, error) {
	var reply struct {
		Result struct{ StructuredContent toolState }
	}
	a.lastID++
	if err := a.out.Encode(object{"jsonrpc": "2.0", "id": a.lastID, "method": method, "params": params}); err != nil {
		return toolState{}, err
	}
	err := a.in.Decode(&reply)
	return reply.Result.StructuredContent, err
}

func (a *agent) callToPause(tool string, args object) error {
	state, err := a.request("tools/call", object{"name": tool, "arguments": args})
	if a.session = state.Session; err == nil && state.Status != "paused" {
		return fmt.Errorf("the status after %s is %q", tool, state.Status)
	}
	return err
}
