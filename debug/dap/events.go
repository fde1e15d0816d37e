package dap

import (
	"context"
	"slices"
	"strings"
	"time"

	protocol "github.com/google/go-dap"

	"jishi/debug"
)

// relayNext relays one event, and reports false if ctx has ended before there was one.
func (a *adapter) relayNext(ctx context.Context) bool {
	switch event, err := a.session.Next(ctx); {
	case err != nil && ctx.Err() != nil:
		return false
	case err != nil:
		a.complain(err)
		a.terminated()
		return false
	case event.Output != nil:
		a.output(event.Output.Stream, event.Output.Text)
	case event.Breakpoint != nil:
		a.breakpointChanged(*event.Breakpoint)
	case event.Scene != nil:
		a.showScene(event.Scene)
	case event.Stop != nil:
		a.stopped(event.Stop)
	case event.Exit != nil && event.Exit.Reopenable && a.wantsEnd():
		a.finalExit = true
		a.complain(a.session.Reopen(context.Background()))
	case event.Exit != nil:
		a.ended(event.Exit)
	}
	return true
}

// relaying makes a call that may run code of the program, and meanwhile relays what that prints.
func relaying[A, R any](a *adapter, ctx context.Context, call func(context.Context, A) (R, error), args A) (reply R, err error) {
	busy, finished := context.WithCancel(context.Background())
	go func() {
		defer finished()
		reply, err = call(ctx, args)
	}()
	for a.relayNext(busy) {
	}
	<-busy.Done()
	return reply, err
}

func (a *adapter) output(to debug.Stream, text string) {
	a.event("output", protocol.OutputEventBody{Category: string(to), Output: text})
}

// say writes lines of the debugger's own, an event for each.
func (a *adapter) say(lines ...string) {
	for _, line := range lines {
		a.output(debug.Messages, line+"\n")
	}
}

// complain tells of an error that belongs to no request.
func (a *adapter) complain(err error) {
	if err != nil {
		a.say("错误：" + word(err))
	}
}

func (a *adapter) showScene(scene *debug.Scene) {
	if !a.target.noDebug() {
		a.say("", strings.Join(scene.Lines(), "\n"))
		a.sceneOpen = len(scene.Stack) > 0
	}
}

func (a *adapter) stopped(stop *debug.Stop) {
	if !a.wants(stop) {
		a.complain(a.session.Resume(context.Background(), debug.Motion{Mode: debug.Continue}))
		return
	}
	a.stop, a.sceneOpen, a.finalExit = stop, false, stop.Reason == debug.AtEnd
	a.containers.clear()
	body := protocol.StoppedEventBody{
		Reason: a.reason(stop), Description: stop.Description(), ThreadId: threadID, AllThreadsStopped: true,
		HitBreakpointIds: convert(stop.Hits, func(id int) int { return a.breakpoints.known[id].id }),
	}
	if stop.Error != nil {
		body.Text = stop.Error.Chain()
	}
	a.event("stopped", body)
	a.say("", stop.Header(), stop.SourceRow())
	a.say(stop.Details()...)
}

// wants reports whether the client has asked for this kind of stop.
func (a *adapter) wants(stop *debug.Stop) bool {
	switch {
	case a.target.noDebug():
		return false
	case stop.Reason == debug.Uncaught:
		return a.breakpoints.uncaught
	case stop.Reason == debug.AtEntry:
		return a.target.stopAtEntry || len(stop.Hits) > 0
	}
	return true
}

// wantsEnd reports whether a run that has just finished should stop at its end.
func (a *adapter) wantsEnd() bool {
	return a.target.launch != nil && a.target.launch.StopOnExit && !a.target.noDebug() && !a.finalExit
}

// reason returns the protocol's word for why the program has stopped.
func (a *adapter) reason(stop *debug.Stop) string {
	switch stop.Reason {
	case debug.AtEntry, debug.AtStart:
		return "entry"
	case debug.Paused, debug.AtEnd:
		return "pause"
	case debug.Raised, debug.Uncaught:
		return "exception"
	case debug.WatchChanged:
		return "data breakpoint"
	case debug.HitBreakpoint:
		if slices.ContainsFunc(stop.Hits, func(id int) bool { return a.breakpoints.known[id].kind == debug.OnFunction }) {
			return "function breakpoint"
		}
		return "breakpoint"
	}
	return "step"
}

func (a *adapter) ended(exit *debug.Exit) {
	if a.sceneOpen {
		a.say(debug.SceneEnding)
	}
	if ending := exit.Ending(); ending != "" && !a.target.noDebug() {
		a.say(ending)
	}
	if f := exit.Error; f != nil {
		summary := outputBody{OutputEventBody: protocol.OutputEventBody{Category: string(debug.Stderr), Output: word(f) + "\n"}}
		if f.Location.Line > 0 { // the editor makes it a link
			summary.Source, summary.Line = a.sourceOf(f.Location), new(a.toClient(f.Location.Line))
		}
		a.event("output", summary)
	}
	if exit.Report != "" {
		a.output(debug.Stderr, exit.Report+"\n")
	}
	a.event("exited", protocol.ExitedEventBody{ExitCode: exit.Status})
	a.terminated()
}

// terminated tells the client, once, that there is nothing left to debug.
func (a *adapter) terminated() {
	if !a.exited {
		a.exited, a.stop, a.leaveAt = true, nil, time.Now().Add(lingerTime)
		a.event("terminated", nil)
	}
}
