package mcp

import "time"

// DefaultSessionTime is how long a debugged program may run, stops and replays aside.
const DefaultSessionTime = 10 * time.Minute

const (
	defaultPatience = 3 * time.Second
	// endingTime is how long an ending waits for each thing that should come first:
	// a program's 最终 blocks, or the replies to a client that has closed its stream.
	endingTime = 2 * time.Second
)

// Limits on what a client may ask.
const (
	maxMessage     = 16 << 20 // bytes
	maxRequests    = 1024     // not yet answered
	maxBatch       = 64       // messages
	maxSessions    = 64
	maxHistories   = 4 // of programs that had ended when another was started
	maxScripts     = 8 // running at once; more wait
	maxBreakpoints = 1000
)

// Limits on a reply. The first is a backstop: the others keep well below it.
const (
	maxResult    = 2 << 20  // bytes of JSON
	maxOutput    = 64 << 10 // bytes that a debugged program printed since the last reply
	maxScriptOut = 256 << 10
	maxPiece     = 64 << 10 // characters of a whole value
	maxText      = 4000     // characters of an error message
	maxLine      = 300      // characters of a line of source
	maxVariables = 500      // in one scope
	maxChildren  = 100
	maxFrames    = 50
	sourceMargin = 3 // lines before the current one, and after
)
