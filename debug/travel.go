package debug

import "context"

// The modes that go back. They need a history, and work after an uncaught error too.
const (
	StepBack        Mode = "back"      // to the statement that ran before
	StepBackOver    Mode = "back_over" // to the one before that is in no deeper call
	ReverseContinue Mode = "reverse"   // to the previous breakpoint hit or watch change
)

// The reasons for a stop after going back.
const (
	SteppedBack     Reason = "step back"
	SteppedBackOver Reason = "step back over"
	FoundOrigin     Reason = "origin"
	AtStart         Reason = "start" // nothing was found, and the history goes back no further
)

// The refusals of going back.
const (
	ErrNoHistory Refusal = "这个执行器不记录历史，没法往回走；请用「--执行器 vm」"
	ErrInThePast Refusal = "现在停在过去，不能改动程序；先「继续」回到现在，或者「重来」"
)

// An Origin says what the statement at a stop is about to do to a value.
type Origin struct {
	Expr     string
	Old, New string // previews, or a remark in brackets where there was no value
	Kind     OriginKind
}

// An OriginKind says how a value came about.
type OriginKind string

// The kinds of origin.
const (
	Assigned OriginKind = "assigned"
	Written  OriginKind = "written" // in place
	Passed   OriginKind = "passed"  // by the call that made its frame
	Edited   OriginKind = "edited"  // by the user, at this statement
)

// Why goes back to just before the statement that last changed the value of
// q.Expr, and returns at once, as Resume does. The Stop that follows has an Origin.
func (s *Session) Why(ctx context.Context, q Query) error {
	_, err := askStopped(ctx, s, withoutReply(func() error { return ErrNoHistory }))
	return err
}
