package mcp

import (
	"fmt"
	"time"
	"unicode/utf8"
)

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
	maxSessions    = 64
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

// clip cuts text after limit characters, and says so.
func clip(text string, limit int) string {
	head := text[:offsetOf(text, limit)]
	if len(head) == len(text) {
		return text
	}
	return fmt.Sprintf("%s…（共 %d 个字）", head, utf8.RuneCountInString(text))
}

// offsetOf returns where character n of text starts, or else the end.
func offsetOf(text string, n int) int {
	for offset := range text {
		if n--; n < 0 {
			return offset
		}
	}
	return len(text)
}
