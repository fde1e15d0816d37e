package debug

import (
	"slices"

	"jishi/debug/history"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// wanted describes statements: all that are no deeper than within or, if there is
// a choose, those that it chooses at just that depth.
type wanted struct {
	within int
	choose func(probe.Site) bool
}

func statementAt(site probe.Site, depth int) wanted {
	return wanted{depth, func(other probe.Site) bool { return other == site }}
}

// A statementFinder remembers the last wanted statement.
type statementFinder struct {
	history.Indifferent
	wanted
	timeline *history.Timeline
	at       probe.Moment
	found    bool
}

func (f *statementFinder) Begin() {
	if f.choose == nil {
		f.timeline.Arm(f.within)
	} else {
		f.timeline.Select(f.choose)
	}
}

func (f *statementFinder) Statement(site probe.Site, depth int) error {
	if f.choose == nil && depth <= f.within || f.choose != nil && depth == f.within && f.choose(site) {
		f.at, f.found = f.timeline.Now(), true
	}
	return nil
}

func (f *statementFinder) Found() bool { return f.found }

// lastStatement finds the last wanted statement that starts before a moment.
func (s *Session) lastStatement(before probe.Moment, w wanted) (at probe.Moment, found bool, err error) {
	finder := &statementFinder{wanted: w, timeline: s.timeline}
	err = s.search(history.Span{Until: before}, finder)
	return finder.at, finder.found, err
}

// An instructionFinder remembers the last instruction before which wanted held.
type instructionFinder struct {
	history.Indifferent
	wanted   func() bool
	timeline *history.Timeline
	at       probe.Moment
	found    bool
}

func (f *instructionFinder) Begin() {
	f.try()
	f.timeline.EachInstruction(func() error {
		f.try()
		return nil
	})
}

func (f *instructionFinder) try() {
	if f.wanted() {
		f.at, f.found = f.timeline.Now(), true
	}
}

func (f *instructionFinder) Found() bool { return f.found }

// lastInstruction is slow, and is for what lies near the end of the span.
func (s *Session) lastInstruction(span history.Span, wanted func() bool) (at probe.Moment, found bool, err error) {
	finder := &instructionFinder{wanted: wanted, timeline: s.timeline}
	err = s.search(span, finder)
	return finder.at, finder.found, err
}

// A hitFinder remembers the last place at which a breakpoint would stop the program.
type hitFinder struct {
	history.Indifferent
	s    *Session
	last destination
}

func (f *hitFinder) Begin() { f.s.target.Select(f.s.selects) }

func (f *hitFinder) Statement(site probe.Site, depth int) error {
	for _, t := range f.s.triggersAt(site) {
		if t.watch == nil && t.anonymous == site.Anonymous {
			f.try(t, depth, HitBreakpoint)
		}
	}
	return nil
}

func (f *hitFinder) Raise(e *value.Exception) error {
	for _, b := range f.s.breakpoints {
		if b.Kind == OnException && b.catches(e) {
			f.try(&trigger{breakpoint: b}, f.s.target.Depth(), Raised)
		}
	}
	return nil
}

func (f *hitFinder) Break() {
	f.last = destination{at: f.s.timeline.Now(), verdict: verdict{reason: HitBreakpoint}}
}

func (f *hitFinder) Found() bool { return f.last.reason != "" }

func (f *hitFinder) try(t *trigger, depth int, reason Reason) {
	stops, err := f.s.wouldStop(t, depth)
	if !stops {
		return
	}
	if now := f.s.timeline.Now(); now != f.last.at {
		f.last = destination{at: now, verdict: verdict{reason: reason, hits: f.last.hits[:0]}}
	}
	f.last.hits = append(f.last.hits, t.ID)
	if err != nil {
		f.last.failures = append(f.last.failures, Failure{t.Breakpoint, f.s.fault(err)})
	}
}

// wouldStop is hit without the counting and the logging. An error is the condition's.
func (s *Session) wouldStop(t *trigger, depth int) (bool, error) {
	if t.Once || !t.firesAgain(s.timeline.Now()) {
		return false, nil
	}
	if t.condition == nil {
		return true, nil
	}
	holds, err := s.evaluateCached(t.condition, &t.test, depth)
	return err != nil || value.Truth(holds), err
}

// previousHit finds the last stop that running forward would have made before here.
func (s *Session) previousHit(here probe.Moment) (destination, error) {
	best, err := s.previousChange(here)
	if err != nil {
		return best, err
	}
	hits := &hitFinder{s: s}
	switch err = s.search(history.Span{From: best.at, Until: here}, hits); {
	case best.reason != "" && hits.last.at == best.at:
		best.hits = append(best.hits, hits.last.hits...)
	case hits.Found():
		best = hits.last
	case best.reason == "":
		best = s.startOfHistory()
	}
	return best, err
}

// previousChange finds the last stop for a watch, or a destination without a reason.
func (s *Session) previousChange(here probe.Moment) (best destination, err error) {
	if len(s.watches) == 0 {
		return best, nil
	}
	// A change stops the program at the next statement, which must not be this one.
	latest, found, err := s.lastStatement(here, wanted{within: probe.AllDepths})
	if err != nil || !found {
		return best, err
	}
	for _, w := range s.watches {
		c, err := s.watchedChange(w, here, latest)
		if err != nil {
			return best, err
		}
		if c == nil || c.seenAt.Precedes(best.at) {
			continue
		}
		if c.seenAt != best.at {
			best = destination{c.seenAt, true, verdict{reason: WatchChanged}}
		}
		best.hits = append(best.hits, w.owner.ID)
		best.changes = append(best.changes, s.describeChange(w, c.old, c.now, c.by.site))
	}
	return best, nil
}

func (s *Session) watchedChange(w *watch, here, latest probe.Moment) (*finding, error) {
	sub := subject{watch: w}
	if p := w.part; p != nil {
		sub = subject{watch: p.anchor.watch, path: slices.Concat(p.anchor.path, p.path)}
	}
	if sub.watch == nil { // no variable leads to the object
		return nil, nil
	}
	entry, _, err := s.frameEntry(sub.watch, here)
	if err != nil {
		return nil, err
	}
	t := &trigger{breakpoint: w.owner}
	sub.asked, sub.mutable = w.owner.subject.tree, isMutable(w.seen.value) || t.condition != nil
	return s.lastChange(sub, history.Span{From: entry, Until: here}, func(c *finding) bool {
		if c.kind == Edited || latest.Precedes(c.seenAt) {
			return false
		}
		stops, _ := s.wouldStop(t, s.conditionDepth(w))
		return stops
	})
}

// frameEntry finds the first statement of the call that a watch's names belong to.
// There is none for globals, or if the call is older than the history.
func (s *Session) frameEntry(w *watch, here probe.Moment) (at probe.Moment, found bool, err error) {
	if w.depth <= 0 {
		return at, false, nil
	}
	var firsts []probe.Site
	if f := s.sources.find(w.home.file); f != nil {
		for _, point := range f.starts(w.home.in) {
			firsts = append(firsts, probe.Site{File: f.File, Line: point.Line, Anonymous: point.Anonymous})
		}
	}
	if here.Stage == probe.Starting {
		here = here.Next() // it may be this very statement
	}
	return s.lastStatement(here, wanted{w.depth, func(site probe.Site) bool { return slices.Contains(firsts, site) }})
}
