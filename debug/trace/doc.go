// Package trace watches a program run from start to end, without stopping it.
//
// A [Tracer] writes a row for each instruction or statement. [Compare] runs two
// programs side by side until they part ways. [Measure] gathers a [Coverage] and a
// [Profile]. All of them see the executor through package probe, and none runs any
// code of the program.
//
// The statement trace and the comparison read the same stream of events, which a
// follower (follower.go) makes from what the hook hears.
package trace
