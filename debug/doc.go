// Package debug runs a 基石 program under a debugger: breakpoints, stepping,
// watches, inspection and going back. Every decision is made here, in the
// [Session]; the terminal, editor and agent front ends only translate.
//
// # Requests and events
//
// A front end calls the Session's methods, from any goroutine, and reads what
// happens from [Session.Next]. Arguments, replies and events are plain data, so
// a proxy can carry them to another process: see [Debugger]. An error is a [Refusal],
// a [*Fault], a [*NoFunctionError], a context's, or that of loading the program.
//
// # Goroutines
//
// The Session has one goroutine. It runs the program, and it runs all requests:
// at a stop, between runs, and while the program runs or blocks, at the next loop
// round or call. With a history the program is a coroutine of that goroutine, and
// the two never run at once. So the Session's fields need no lock. Only the mailbox,
// the outbox and the first Exit are shared.
//
// # Going back
//
// A backward request ends the stop with a journey. The program unwinds without
// trace, searches replay parts of its history (reverse.go, origin.go), and a last
// replay stops at what they have found (travel.go). Requests wait during a search,
// and a pause or a quit cancels it. What becomes of evaluations, edits and hit counts
// in the past is in past.go. A run that has ended can be reopened for such requests.
// Package history does the replays.
//
// # Cost
//
// The executor calls the hook only for statements that hold a breakpoint or
// assign a watched variable, and for the depths that a step or a watch needs. All
// other code runs at full speed, but for the checkpoints and the log of effects that
// a history keeps. In the hook, judge decides whether to stop and why, without
// stopping; halt stops.
package debug
