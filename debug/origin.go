package debug

import (
	"context"
	"slices"
	"strings"

	"jishi/debug/history"
	"jishi/vm/probe"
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
	Entered  OriginKind = "entered" // by a 遍历 or a 捕获, on the way into its body
	Tested   OriginKind = "tested"  // by the condition of a 当, in a later round
	Passed   OriginKind = "passed"  // by the call that made its frame
	Edited   OriginKind = "edited"  // by the user, at this statement
)

// Why goes back to just before the statement that last changed the value of
// q.Expr, and returns at once, as Resume does. The Stop that follows has an Origin
// or, if the history holds none, is in the same place and has a note.
func (s *Session) Why(ctx context.Context, q Query) error {
	_, err := askStopped(ctx, s, withoutReply(func() error {
		if err := s.checkHistory(); err != nil {
			return err
		}
		sub, err := s.subjectOf(q)
		if err != nil {
			return err
		}
		origin, shown := &Origin{Expr: strings.TrimSpace(q.Expr)}, s.stop.Origin
		return s.setOff(func(here probe.Moment) (destination, error) {
			until := here
			// An edit at this very statement counts, unless it was the last answer.
			if here.Stage == probe.Starting && (shown == nil || shown.Kind != Edited || shown.Expr != origin.Expr) {
				until = here.Next()
			}
			return s.originOf(origin, sub, here, until)
		})
	}))
	return err
}

func (s *Session) originOf(origin *Origin, sub subject, here, until probe.Moment) (destination, error) {
	at, found, err := s.explain(origin, sub, until)
	if found {
		return destination{at: at, verdict: verdict{reason: FoundOrigin, origin: origin}}, err
	}
	if reach := s.timeline.Reach(); reach.Losses > 0 {
		return stay(here, "「"+origin.Expr+"」在现有的历史里没有变过；"+describeLoss(reach)), err
	}
	return stay(here, "从程序开始到现在，没有语句改过「"+origin.Expr+"」"), err
}

// explain fills in an origin, and finds the moment that it belongs to.
func (s *Session) explain(origin *Origin, sub subject, until probe.Moment) (at probe.Moment, found bool, err error) {
	for {
		entry, entered, err := s.frameEntry(sub.watch, until)
		if err != nil {
			return at, false, err
		}
		c, err := s.lastChange(sub, history.Span{From: entry, Until: until}, func(*finding) bool { return true })
		switch {
		case err != nil, c == nil && !entered:
			return at, false, err
		case c != nil:
			return s.explainChange(origin, c)
		}

		// The frame began with this value.
		call := &callFinder{s: s, subject: sub}
		if err := s.search(history.Span{From: entry, Until: entry}, call); err != nil {
			return at, false, err
		}
		if !call.hasOuter {
			origin.Kind, origin.Old, origin.New = Passed, unassigned, call.passed
			return s.lastStatement(entry, statementAt(call.caller, sub.depth-1))
		}
		sub, until = call.outer, entry.At(probe.Before)
	}
}

func (s *Session) explainChange(origin *Origin, c *finding) (at probe.Moment, found bool, err error) {
	origin.Kind, origin.Old, origin.New = c.kind, c.old.String(), c.now.String()
	switch {
	case c.kind == Edited:
		return c.seenAt, true, nil
	case c.kind == Tested:
		return s.startOfCondition(c)
	case c.by.since != (probe.Moment{}):
		return c.by.since, true, nil
	}
	return s.lastStatement(c.seenAt, statementAt(c.by.site, c.by.depth))
}

// startOfCondition finds the first instruction of the test that made c. No statement starts there.
func (s *Session) startOfCondition(c *finding) (at probe.Moment, found bool, err error) {
	wasIn := false
	return s.lastInstruction(history.Span{From: c.after, Until: c.seenAt}, func() bool {
		isIn := s.target.Depth() >= c.by.depth && s.target.Frame(c.by.depth).Site == c.by.site
		starts := isIn && !wasIn
		wasIn = isIn
		return starts
	})
}

// A callFinder looks around at the start of a subject's frame.
type callFinder struct {
	history.Indifferent
	s       *Session
	subject subject

	caller   probe.Site
	passed   string
	outer    subject
	hasOuter bool
}

func (f *callFinder) Begin() {
	s, sub := f.s, f.subject
	f.caller = s.target.Frame(sub.depth - 1).Site
	f.passed = baselineOf(s.valueOf(sub)).String()
	isCaptured := slices.ContainsFunc(s.target.Variables(sub.depth), func(v probe.Variable) bool {
		return v.Captured && v.Name == sub.owner.Name
	})
	if len(sub.path) > 0 || isCaptured {
		f.outer, f.hasOuter = s.outerSubject(sub)
	}
}

func (f *callFinder) Found() bool { return f.caller.File != nil }
