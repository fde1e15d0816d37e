package source

import (
	"fmt"
	"slices"
)

const (
	maxCallsShown = 20
	minRepeats    = 3 // fewer rounds of a cycle are no shorter when folded
)

// A run is a stretch of a call chain: some calls, made so many times in a row.
type run struct {
	calls []Call
	times int
}

// traceLines renders the call chain. A chain too long to show whole has its
// cycles folded, and then loses its outermost calls if it is still too long.
func (e *Error) traceLines() []string {
	if len(e.Trace) == 0 {
		return nil
	}
	var runs []run // innermost first
	rest := e.Trace
	for room := maxCallsShown; room > 0 && len(rest) > 0; {
		r := run{rest[len(rest)-1:], 1}
		if len(e.Trace) > maxCallsShown {
			r = lastRun(rest, room)
		}
		runs = append(runs, r)
		rest = rest[:len(rest)-len(r.calls)*r.times]
		room -= len(r.calls)
	}

	lines := []string{"调用链（从外到内）："}
	if len(rest) > 0 {
		lines = append(lines, fmt.Sprintf("  （省略了外面的 %d 层调用）", len(rest)))
	}
	for _, r := range slices.Backward(runs) {
		for _, call := range r.calls {
			lines = append(lines, "  "+call.Func+" ← "+call.site(e.File))
		}
		if r.times > 1 {
			lines = append(lines, fmt.Sprintf("  （上面 %d 层调用共重复了 %d 次）", len(r.calls), r.times))
		}
	}
	return lines
}

// lastRun returns the cycle of at most maxLen calls that covers the most of the
// end of calls, or else just the last call.
func lastRun(calls []Call, maxLen int) run {
	best := run{calls[len(calls)-1:], 1}
	for n := 1; n <= maxLen && n*minRepeats <= len(calls); n++ {
		cycle, times := calls[len(calls)-n:], 0
		for end := len(calls); end >= n && slices.Equal(calls[end-n:end], cycle); end -= n {
			times++
		}
		if times >= minRepeats && n*times > len(best.calls)*best.times {
			best = run{cycle, times}
		}
	}
	return best
}

// site says where c was made, naming the file only if it is not home.
func (c Call) site(home *File) string {
	switch {
	case !c.Pos.IsValid():
		return "未知位置"
	case c.File != nil && fileName(c.File) != fileName(home):
		return fmt.Sprintf("第 %d 行（%s）", c.Pos.Line, fileName(c.File))
	}
	return fmt.Sprintf("第 %d 行", c.Pos.Line)
}
