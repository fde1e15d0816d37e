package debug

import (
	"fmt"

	"jishi/compiler/syntax"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// unassigned stands for the value of a variable that has none yet.
const unassigned = "（还没有赋值）"

// forever is the depth of a watch on a global variable or a part, which needs no frame.
const forever = -1

// A watch is the working part of a breakpoint of kind OnChange.
type watch struct {
	variable probe.Ref // if the expression is just a name
	seen     baseline
	owner    *breakpoint
	depth    int          // of the frame whose names it uses, or forever
	function *value.Proto // that runs in that frame, if the run has a history
	part     *part        // in place of code, once that frame has ended
	code     probe.Expr
	needs    []probe.Ref // the variables without which code would only fail
	// assignedAt holds, by file, all statements that assign variable. It is nil if they are unknown.
	assignedAt map[string][]syntax.StopPoint

	// home says at which function's start the watch goes on after a restart.
	home struct {
		file string
		in   funcName
	}
}

func (s *Session) prepareWatch(b *breakpoint) (err error) {
	if b.subject, err = s.parseExpression(b.Name); err != nil {
		return err
	}
	b.watch = &watch{owner: b}
	if s.phase == loaded {
		b.watch.home.file = s.sources.main().key
		b.suspendWatch()
		return nil
	}
	depth, err := s.depthOf(b.Frame)
	if err == nil {
		s.bindWatch(b, depth)
	}
	return err
}

// suspendWatch makes a watch wait for a frame of its home.
func (b *breakpoint) suspendWatch() {
	b.State, b.Note = Pending, "进入"+frameLabel(b.watch.home.in.function)+"时开始"
	*b.watch = watch{owner: b, home: b.watch.home}
}

// bindWatch looks up the watch's names in a frame, and takes its first baseline.
func (s *Session) bindWatch(b *breakpoint, depth int) {
	w, frame := b.watch, s.target.Frame(depth)
	inMain, local := keyOf(frame.File) == s.sources.main().key, false
	syntax.Inspect(b.subject.tree, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Name); ok {
			ref := s.target.Ref(depth, name.Name)
			local = local || !ref.Global()
			w.needs = append(w.needs, ref)
		}
		return true
	})
	_, isName := b.subject.tree.(*syntax.Name)
	if isName {
		w.variable = w.needs[0]
	}
	if !isPath(b.subject.tree) {
		w.needs = nil
	}
	w.home.file, w.home.in = keyOf(frame.File), funcName{}
	switch {
	case !local && isName:
		w.depth = forever
	case !local && inMain:
		w.depth = 0
	default:
		w.depth, w.home.in = depth, s.sources.of(frame.File).funcNameAt(frame.Site)
	}
	if s.timeline != nil {
		w.function = s.timeline.Code(depth)
	}
	w.seen = baselineOf(s.watchedValue(w))
	b.State, b.Note = Bound, w.seen.String()
}

// watchedValue returns the watched value or, if there is none, why.
func (s *Session) watchedValue(w *watch) (v value.Value, otherwise string) {
	if w.variable != nil {
		return w.variable.Get(), unassigned
	}
	if w.part != nil {
		return s.valueOfPart(w.part)
	}
	for _, ref := range w.needs {
		if !ref.Get().IsSet() {
			return v, unassigned
		}
	}
	v, err := s.evaluateCached(w.owner.subject, &w.code, w.depth)
	if err != nil {
		return value.Value{}, s.fault(err).inBrackets()
	}
	return v, ""
}

func (s *Session) listWatches() {
	s.watches, s.alert = nil, probe.AllDepths
	for _, b := range s.breakpoints {
		if b.watch != nil && b.State == Bound {
			s.findWriters(b.watch)
			s.watches = append(s.watches, b.watch)
		}
	}
	if len(s.watches) > 0 {
		s.trail.fill(s.target)
	}
}

// armWatches returns the deepest frame whose next statement could find a watched
// value changed. No deeper call can assign a local, but any can write to a container.
func (s *Session) armWatches() int {
	depth := -1
	for _, w := range s.watches {
		reach := probe.AllDepths
		if w.variable != nil && !isMutable(w.seen.value) {
			if w.depth != forever {
				reach = w.depth
			}
			if w.assignedAt != nil {
				reach = min(reach, s.alert)
			}
		}
		if depth = max(depth, reach); w.depth > 0 {
			s.target.Await(w.depth)
		}
	}
	return depth
}

// checkWatches adds to the verdict what has changed since it last ran. next is
// the statement about to start, if any.
func (s *Session) checkWatches(next probe.Site) {
	for _, w := range s.watches {
		if w.variable != nil {
			if v := w.variable.Get(); v == w.seen.value && v.Version() == w.seen.version {
				continue
			}
		}
		s.examine(w, next)
	}
}

func (s *Session) examine(w *watch, next probe.Site) {
	v, otherwise := s.watchedValue(w)
	old := w.seen
	inPlace := v == old.value
	if inPlace && v.Version() == old.version && (v.IsSet() || otherwise == old.text || old.text != unassigned) {
		return
	}
	w.seen = baselineOf(v, otherwise)
	switch b := w.owner; {
	case !v.IsSet() && !old.value.IsSet():
		s.say(fmt.Sprintf("监视 %s：现在取不到值%s", b.Name, otherwise))
	case differ(old, w.seen):
		if s.hit(&trigger{breakpoint: b}, s.conditionDepth(w)) {
			s.verdict.changes = append(s.verdict.changes, s.describeChange(w, old, w.seen, s.culprit(w, inPlace, next)))
		}
	}
	if isMutable(v) && !isMutable(old.value) {
		s.trail.fill(s.target) // from now on every frame matters
	}
	s.arm()
}

func (s *Session) describeChange(w *watch, old, now baseline, by probe.Site) Change {
	return Change{
		ID: w.owner.ID, Expr: w.owner.Name, Old: old.String(), New: now.String(), InPlace: old.value == now.value,
		By: s.sources.locate(by.File, by.Line),
	}
}

// conditionDepth returns the frame in which the condition of a watch is evaluated.
func (s *Session) conditionDepth(w *watch) int {
	if w.depth == forever {
		return s.target.Depth()
	}
	return w.depth
}

// variableName is for a watch that has a variable.
func (w *watch) variableName() string { return w.owner.subject.tree.(*syntax.Name).Name }

// leaveWatches ends the watches on the frame that is ending, but for those whose object lives on.
func (s *Session) leaveWatches(depth int, result value.Value) {
	s.trail.top = depth - 1
	for _, w := range s.watches {
		if w.depth != depth {
			continue
		}
		b, why := w.owner, frameLabel(s.target.Frame(depth).Name)+"已经结束"
		if s.outlive(w, result) {
			s.say(fmt.Sprintf("（监视 %s：%s，接着监视同一个对象）", b.Name, why))
			continue
		}
		b.State, b.Note = Ended, why
		s.retire(b)
		s.say(fmt.Sprintf("（监视 %s 到此结束：它所在的%s）", b.Name, why))
		s.announce(Event{Breakpoint: new(b.Breakpoint)})
	}
}

// rebaseWatches forgets changes that the program did not make.
func (s *Session) rebaseWatches() {
	for _, w := range s.watches {
		w.seen = baselineOf(s.watchedValue(w))
		s.trail.fill(s.target)
	}
	s.arm()
}

// reportLastChanges tells of changes after which no statement came to stop at.
// The frames are gone, so only global variables and parts can still be read.
func (s *Session) reportLastChanges() {
	s.watches = filter(s.watches, func(w *watch) bool { return w.depth == forever && w.owner.condition == nil })
	s.checkWatches(probe.Site{})
	for _, change := range s.verdict.changes {
		s.say(change.String())
	}
}
