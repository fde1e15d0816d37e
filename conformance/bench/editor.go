package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/google/go-dap"
)

// An editor is a client of a running `jishi dap`.
type editor struct {
	in  *bufio.Reader
	out *bufio.Writer
	seq int
}

type object = map[string]any

// stepOverDAP stops a job at its marked line, and then times step.
func (l *lab) stepOverDAP(name string, step func(*editor) error) contender {
	return l.stepper(name, "dap", func(j job, in *bufio.Reader, out io.Writer) (func() error, error) {
		e := &editor{in: in, out: bufio.NewWriter(out)}
		return func() error { return step(e) }, e.runToMark(j)
	})
}

func (e *editor) runToMark(j job) error {
	source := object{"path": j.program + ".jsh"}
	return cmp.Or(
		exchange[*dap.InitializeResponse](e, "initialize", object{"adapterID": "jishi"}),
		exchange[*dap.LaunchResponse](e, "launch", object{"program": source["path"], "args": j.args}),
		exchange[*dap.SetBreakpointsResponse](e, "setBreakpoints", object{"source": source, "lines": []int{markedLine(j.program, "step")}}),
		exchange[*dap.StoppedEvent](e, "configurationDone", nil),
	)
}

func (e *editor) step() error { return exchange[*dap.StoppedEvent](e, "next", object{"threadId": 1}) }

// stepAndLook also fetches what an editor shows at a stop.
func (e *editor) stepAndLook() error {
	const innermostVariables = 1000
	return cmp.Or(
		e.step(),
		exchange[*dap.StackTraceResponse](e, "stackTrace", object{"threadId": 1, "levels": 20}),
		exchange[*dap.VariablesResponse](e, "variables", object{"variablesReference": innermostVariables}),
	)
}

// exchange sends a request, and reads up to the next message of type M.
func exchange[M dap.Message](e *editor, command string, args object) error {
	e.seq++
	request, err := json.Marshal(object{"seq": e.seq, "type": "request", "command": command, "arguments": args})
	if err = cmp.Or(err, dap.WriteBaseMessage(e.out, request), e.out.Flush()); err != nil {
		return err
	}
	for {
		message, err := dap.ReadProtocolMessage(e.in)
		if _, awaited := message.(M); awaited || err != nil {
			return err
		}
		switch m := message.(type) {
		case *dap.ErrorResponse:
			return fmt.Errorf("%s: %s", m.Command, m.Message)
		case *dap.TerminatedEvent:
			return errors.New("the program has ended")
		}
	}
}
