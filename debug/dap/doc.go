// Package dap lets editors debug a program through the Debug Adapter Protocol. It
// turns requests into calls of a [debug.Session] and its events into the protocol's,
// and decides nothing about the program.
//
// [Serve] is `jishi dap`, which launches a program or attaches to one. An [Agent]
// lives inside a program that was started with --调试端口, and admits one client
// after another. A request is one row of [handlers], and each group has a file.
//
// # Goroutines
//
// A connection has two. The reader queues the requests, and itself answers only
// cancel and what is malformed. The adapter serves them in order, and relays the
// Session's events whenever the queue is empty. So its state needs no lock, and a
// response always precedes the events that the request causes.
package dap
