package debug

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// A trigger is a breakpoint at one site, with its expressions compiled for it.
type trigger struct {
	*breakpoint
	anonymous  bool
	test, text probe.Expr
}

// triggerTable finds the triggers of a site without hashing on the usual path.
type triggerTable struct {
	files map[*source.File][][]*trigger // by line
	file  *source.File                  // the last one asked about
	lines [][]*trigger                  // of that file
}

// rebind brings the executor up to date with s.breakpoints.
func (s *Session) rebind() {
	s.triggers = triggerTable{files: map[*source.File][][]*trigger{}}
	s.listWatches()
	if s.hooked {
		s.target.Select(s.selects)
		s.arm()
	}
}

func (s *Session) selects(site probe.Site) bool {
	return slices.ContainsFunc(s.triggersAt(site), func(t *trigger) bool { return t.anonymous == site.Anonymous })
}

// triggersAt returns the triggers on the line of a site.
func (s *Session) triggersAt(site probe.Site) []*trigger {
	t := &s.triggers
	if site.File != t.file {
		s.turnTo(site.File)
	}
	if site.Line < len(t.lines) {
		return t.lines[site.Line]
	}
	return nil
}

func (s *Session) turnTo(file *source.File) {
	lines, ok := s.triggers.files[file]
	if !ok {
		lines = s.triggersOf(s.sources.of(file))
		s.triggers.files[file] = lines
	}
	s.triggers.file, s.triggers.lines = file, lines
}

func (s *Session) triggersOf(f *sourceFile) (lines [][]*trigger) {
	for _, b := range s.breakpoints {
		for _, point := range b.pointsIn(f) {
			if missing := point.Line + 1 - len(lines); missing > 0 {
				lines = append(lines, make([][]*trigger, missing)...)
			}
			if at := lines[point.Line]; len(at) == 0 || at[len(at)-1].breakpoint != b {
				lines[point.Line] = append(at, &trigger{breakpoint: b, anonymous: point.Anonymous})
			}
		}
	}
	return lines
}

// pointsIn returns the stop points of f at which b has work to do.
func (b *breakpoint) pointsIn(f *sourceFile) []syntax.StopPoint {
	switch {
	case b.Kind == OnLine && b.file == f.key:
		if point, ok := f.pointAt(b.Line); ok {
			return []syntax.StopPoint{point}
		}
	case b.Kind == OnFunction:
		return f.entries(b.Name)
	case b.Kind == OnChange && b.State == Pending && b.watch.home.file == f.key:
		return f.starts(b.watch.home.in)
	case b.Kind == OnChange:
		return b.watch.assignedAt[f.key]
	}
	return nil
}

// placeAll places the breakpoints again, and tells the client of those that changed.
func (s *Session) placeAll() {
	for _, b := range s.breakpoints {
		was := b.Breakpoint
		if s.place(b); b.Breakpoint != was {
			s.outbox.put(Event{Breakpoint: new(b.Breakpoint)})
		}
	}
}

// place sets the State, At and Note of a breakpoint on a line or a function.
func (s *Session) place(b *breakpoint) {
	switch b.Kind {
	case OnLine:
		b.State, b.At, b.Note = Pending, s.sources.locateKey(b.file, b.Line), "还没有找到这个文件，程序载入它时才生效"
		f := s.sources.open(b.file)
		if f == nil {
			return
		}
		if point, ok := f.pointAt(b.Line); ok {
			b.State, b.At, b.Note, b.Nearest = Bound, s.sources.locate(f.File, point.Line), "", 0
			return
		}
		b.State, b.At = Dead, s.sources.locate(f.File, b.Line)
		b.Note, b.Nearest = f.whyDead(b.Line)
	case OnFunction:
		for _, f := range s.sources.all() {
			if points := f.entries(b.Name); len(points) > 0 {
				b.State, b.At, b.Note = Bound, s.sources.locate(f.File, points[0].Line), ""
				return
			}
		}
		b.State, b.At, b.Note = Pending, Location{}, "还没有找到这个函数，程序载入它时才生效"
	}
}

// fire lets each trigger of a site have its say in the verdict.
func (s *Session) fire(triggers []*trigger, site probe.Site, depth int) {
	for _, t := range triggers {
		switch {
		case t.anonymous != site.Anonymous:
		case t.watch != nil && t.State == Pending:
			s.bindWatch(t.breakpoint, depth)
			s.rebind()
		case t.watch != nil:
			s.alert = depth
		case !s.hit(t, depth):
		case t.Once && s.verdict.reason == "":
			s.verdict.reason = Reached
		default:
			s.verdict.reason = HitBreakpoint
		}
	}
}

// hit counts a hit of t in the frame at depth, and reports whether it stops the
// program. A condition that fails does, so that the failure cannot go unnoticed.
func (s *Session) hit(t *trigger, depth int) bool {
	if t.condition != nil {
		holds, err := s.evaluateCached(t.condition, &t.test, depth)
		if err != nil {
			return s.failed(t.breakpoint, err)
		}
		if holds == value.False || !value.Truth(holds) {
			return false
		}
	}
	if !s.countHit(t.breakpoint) {
		return false
	}
	if t.Once {
		s.retire(t.breakpoint)
	}
	if t.message == nil {
		s.verdict.hits = append(s.verdict.hits, t.ID)
		return true
	}
	text, err := s.evaluateCached(t.message, &t.text, depth)
	if err != nil {
		return s.failed(t.breakpoint, err)
	}
	s.say(text.Str())
	return false
}

// failed reports a fault in one of b's expressions, and whether the program should stop.
func (s *Session) failed(b *breakpoint, err error) bool {
	failure := Failure{b.Breakpoint, s.fault(err)}
	if b.message != nil {
		s.say(failure.String())
		return false
	}
	s.verdict.hits = append(s.verdict.hits, b.ID)
	s.verdict.failures = append(s.verdict.failures, failure)
	return true
}

// errorType returns the code of the exception type of that name, or of any for "".
func (s *Session) errorType(name string) (source.Code, error) {
	if name == "" {
		return source.Thrown, nil
	}
	if v := s.rt.Builtin(name); v.Is(value.KindErrorType) {
		return v.ErrorType(), nil
	}
	types := slices.DeleteFunc(s.rt.BuiltinNames(), func(name string) bool { return !s.rt.Builtin(name).Is(value.KindErrorType) })
	return 0, Refusal(fmt.Sprintf("没有「%s」这种异常类型；有这些：%s", name, strings.Join(types, "、")))
}

// catches follows the rule of 捕获.
func (b *breakpoint) catches(e *value.Exception) bool {
	ok, err := e.Matches(value.ErrorType(b.errorType))
	return ok && err == nil
}

// A hitRule says on which hits a breakpoint fires. The zero rule accepts all.
type hitRule struct{ first, last, every int }

func parseHitRule(text string) (hitRule, error) {
	rule := strings.Join(strings.Fields(width.Fold.String(text)), "")
	if rule == "" {
		return hitRule{}, nil
	}
	digits := strings.TrimLeft(rule, "=>%")
	if n, err := strconv.ParseUint(digits, 10, 62); err == nil {
		switch n, op := int(n), strings.TrimSuffix(rule, digits); {
		case op == ">":
			return hitRule{first: n + 1}, nil
		case n == 0:
		case op == "", op == "=", op == "==":
			return hitRule{first: n, last: n}, nil
		case op == ">=":
			return hitRule{first: n}, nil
		case op == "%":
			return hitRule{every: n}, nil
		}
	}
	return hitRule{}, Refusal("看不懂这个次数：「" + text + "」——写成 3（第 3 次）、>= 3（第 3 次起）或 % 3（每 3 次）")
}

func (r hitRule) accepts(count int) bool {
	return count >= r.first && (r.last == 0 || count <= r.last) && (r.every == 0 || count%r.every == 0)
}
