package debug

import (
	"time"

	"jishi/debug/history"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// A finding is a change that a tracker has found.
type finding struct {
	old, now      baseline
	after, seenAt probe.Moment // it lies between these
	by            activity
	sequel        probe.Site // of by
	kind          OriginKind // but never Passed. An edit was made at seenAt.
}

// isSeenIn reports whether c was seen at an instruction of a loop's condition, which has not run yet.
func (c *finding) isSeenIn(loop probe.Site) bool {
	return c.sequel == loop && c.seenAt.Stage == probe.Before && int(c.seenAt.Depth) == c.by.depth
}

// An activity is a statement that has started and not ended.
type activity struct {
	site  probe.Site
	depth int
	since probe.Moment // zero if that was before the interval
}

// A tracker follows a value through a replay, and remembers its last change.
//
// It looks before each statement that may write the value, and again when that
// statement has ended. So it misses no change that a later statement undoes, and
// all other code runs at full speed.
type tracker struct {
	history.Indifferent
	s        *Session
	subject  subject
	suspects *suspects
	accept   func(*finding) bool
	// exact keeps previews, and so tells a write from a change. That is too slow for a long search.
	exact bool

	following bool // the subject's frame is there
	seen      baseline
	seenAt    probe.Moment
	footprint *footprint // of seen, or nil
	open      []activity // outermost first
	armed     int

	candidate, last finding
	found           bool
}

func (t *tracker) Found() bool { return t.found }

func (t *tracker) Begin() {
	target := t.s.target
	if t.following = t.s.hasFrameOf(t.subject.watch); !t.following {
		return
	}
	t.open, t.armed = t.open[:0], -1
	for depth := range target.Depth() + 1 {
		t.open = append(t.open, activity{site: target.Frame(depth).Site, depth: depth})
	}
	t.seen, t.seenAt = t.baselineOf(t.s.valueOf(t.subject)), t.s.timeline.Now()
	t.footprint = t.s.newFootprint(t.subject, t.suspects.inputs)
	target.Select(t.suspects.has)
	t.arm()
}

func (t *tracker) Statement(site probe.Site, depth int) error {
	t.compare(site, false)
	t.close(depth)
	if t.suspects.has(site) {
		t.open = append(t.open, activity{site, depth, t.seenAt})
	}
	t.arm()
	return nil
}

func (t *tracker) Leave(depth int, _ value.Value) error {
	t.compare(probe.Site{}, false)
	t.following = t.following && depth > t.subject.depth
	t.close(depth)
	t.arm()
	return nil
}

func (t *tracker) End() {
	var next probe.Site
	if now := t.s.timeline.Now(); now.Stage <= probe.Starting && now != t.s.lastMoment {
		next = t.s.target.Frame(int(now.Depth)).Site
	}
	t.compare(next, false)
}

func (t *tracker) Edit(repeat func()) {
	t.End()
	repeat()
	t.compare(probe.Site{}, true)
}

// close notes that the statements at depth and deeper have ended.
func (t *tracker) close(depth int) {
	for len(t.open) > 0 && t.open[len(t.open)-1].depth >= depth {
		t.open = t.open[:len(t.open)-1]
	}
}

// arm asks for the end of the innermost open statement.
func (t *tracker) arm() {
	depth := -1
	if len(t.open) > 0 {
		depth = t.open[len(t.open)-1].depth
	}
	if depth != t.armed {
		t.armed = depth
		t.s.target.Arm(depth)
	}
}

func (t *tracker) baselineOf(v value.Value, otherwise string) baseline {
	if t.exact || !isMutable(v) {
		return baselineOf(v, otherwise)
	}
	return baseline{value: v, version: v.Version()}
}

// compare compares the value with the one last seen. next is the statement about to start, if any.
func (t *tracker) compare(next probe.Site, edited bool) {
	if !t.following {
		return
	}
	after := t.seenAt
	t.seenAt = t.s.timeline.Now()
	if t.footprint != nil && t.footprint.isIntact() {
		return
	}
	v, otherwise := t.evaluate()
	if v == t.seen.value && v.Version() == t.seen.version {
		if !v.IsSet() {
			t.seen.text = otherwise
		}
		return
	}
	c := &t.candidate
	*c = finding{old: t.seen, now: t.baselineOf(v, otherwise), after: after, seenAt: t.seenAt, kind: Assigned}
	if edited {
		c.kind = Edited
	} else if c.old.value == v {
		c.kind = Written
	}
	t.seen = c.now
	if (t.isRough(c) || differ(c.old, c.now)) && t.accept(c) {
		t.blame(c, next)
		t.last, t.found = *c, true
	}
}

func (t *tracker) evaluate() (v value.Value, otherwise string) {
	if t.footprint != nil {
		defer func(start time.Time) { t.footprint.renew(time.Since(start)) }(time.Now())
	}
	return t.s.valueOf(t.subject)
}

// isRough reports whether c may be a mere write, and lacks its previews.
func (t *tracker) isRough(c *finding) bool {
	return !t.exact && (isMutable(c.old.value) || isMutable(c.now.value))
}

// blame fills in which statement made c.
func (t *tracker) blame(c *finding, next probe.Site) {
	depth := int(c.seenAt.Depth)
	switch header, ok := t.suspects.header(next); {
	case ok && c.kind == Assigned:
		c.by, c.kind = activity{site: header, depth: depth}, Entered
	case len(t.open) > 0:
		c.by = t.open[len(t.open)-1]
	default:
		c.by = activity{site: t.s.target.Frame(depth).Site, depth: depth}
	}
	c.sequel = t.s.sequel(c.by, next)
}

// lastChange finds the last change of a subject that accept likes, or nil.
func (s *Session) lastChange(sub subject, span history.Span, accept func(*finding) bool) (*finding, error) {
	c, err := s.track(sub, span, accept)
	if c == nil || c.kind == Edited || c.kind == Entered {
		return c, err
	}
	if loop, ok := s.writingCondition(sub.asked, c.by.site, c.sequel); ok && !c.isSeenIn(loop) {
		c.by, c.kind = activity{site: loop, depth: c.by.depth}, Tested
	}
	return c, err
}

func (s *Session) track(sub subject, span history.Span, accept func(*finding) bool) (*finding, error) {
	t := &tracker{s: s, subject: sub, suspects: newSuspects(&s.sources, sub), accept: accept}
	if err := s.search(span, t); err != nil || !t.found {
		return nil, err
	}
	if !t.isRough(&t.last) {
		return &t.last, nil
	}
	// The last write is usually a change, so a closer look starts with that alone.
	start := history.Later(span.From, probe.StartOf(t.last.after.Ticks))
	end := history.Earlier(span.Until, t.last.seenAt.At(probe.Raising).Next())
	t.exact, t.found = true, false
	for _, part := range []history.Span{{From: start, Until: end}, {From: span.From, Until: start.At(probe.Before)}} {
		if err := s.search(part, t); err != nil || t.found {
			return &t.last, err
		}
	}
	return nil, nil
}
