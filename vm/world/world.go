// Package world is the one seam between a 基石 program and everything outside
// it: output, input, clock, entropy, files, environment, processes and network.
// Nothing else may differ between two runs of a program, which is what makes the
// sandbox, recordings and going back in time possible.
//
// # Effects
//
// Output is only counted. Every other effect passes the gate, [do], which
// performs it, refuses it (sandbox), logs its reply (recording) or answers from
// the log without touching anything (replay). An effect is one small method:
//
//	func (w *World) Dir() (string, error) {
//		return do(w, w.guarded("读当前目录"), func() (string, error) { return w.dir, nil })
//	}
//
// The methods harmless, reading, writing and guarded say what the sandbox makes
// of it. An effect that may block uses [wait] in place of do. A reply is plain
// data with exported fields, which the log shares, so nobody may change it. What
// stays open is a [Handle].
//
// # Errors
//
// Every error is an [*Error]. Those for which [IsFatal] holds must end the
// program, unseen by 捕获.
//
// # Goroutines
//
// A World belongs to the goroutine that runs the program. Only [World.Interrupt],
// [World.ClearInterrupt], [World.Nudge] and [World.Flush] may be called from
// others. Worlds share nothing: each has its own working directory and environment.
package world

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Config describes a World. The zero value has no input, arguments or
// environment variables, and discards output.
type Config struct {
	// Stdin is the program's input, unless Lines is set.
	Stdin io.Reader
	// Lines is input that the program shares with a prompt.
	Lines LineSource
	// Stdout and Stderr are written one at a time, in whole characters, though not
	// always by the program's goroutine. Their content is complete after Flush.
	Stdout, Stderr io.Writer

	Args []string       // the words after the script's name
	Dir  string         // the working directory; the process's if empty
	Env  []string       // NAME=value pairs, as from os.Environ
	Zone *time.Location // the time zone; the machine's if nil

	// Sandbox, if set, confines the program.
	Sandbox *Sandbox
}

// A World is all that one program can reach.
type World struct {
	out     output
	lines   LineSource
	args    []string
	dir     string
	env     []string
	zone    *time.Location
	started time.Time

	sandbox *confinement // nil if the program is not confined
	log     *history     // nil unless recording or replaying
	leader  *World       // nil unless it shadows another
	aside   Policy       // zero unless the debugger is looking
	waits   waits
	parked  *pendingAct // left running by a wait that Freeze ended
	handles handles
	// unsettled are the open files that may have something in their buffer.
	unsettled []*openFile
}

// New returns a live World. Close it when the program has ended.
func New(c Config) *World {
	w := &World{
		lines:   c.Lines,
		args:    slices.Clone(c.Args),
		dir:     absoluteDir(c.Dir),
		env:     slices.Clone(c.Env),
		zone:    cmp.Or(c.Zone, time.Local),
		started: time.Now(),
	}
	w.out.open(c.Stdout, c.Stderr)
	if w.lines == nil {
		w.lines = NewLines(c.Stdin)
	}
	if c.Sandbox != nil {
		w.confine(*c.Sandbox)
	}
	return w
}

// absoluteDir makes dir absolute, if the process still has a working directory.
func absoluteDir(dir string) string {
	if abs, err := filepath.Abs(dir); err == nil {
		return abs
	}
	return cmp.Or(dir, ".")
}

// Close flushes the output, and closes whatever the program left open. An error
// means that something the program wrote did not arrive.
func (w *World) Close() error {
	w.parked.end()
	return cmp.Or(w.Flush(), w.handles.closeAll())
}

// locate returns the name by which the system finds path, given this World's
// working directory. It keeps "..", whose meaning depends on symbolic links.
func (w *World) locate(path string) string {
	switch {
	case path == "":
		return w.dir
	case filepath.IsAbs(path) || filepath.VolumeName(path) != "":
		return path
	case os.IsPathSeparator(path[0]):
		return filepath.VolumeName(w.dir) + path
	}
	return w.dir + string(filepath.Separator) + path
}
