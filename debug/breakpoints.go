package debug

import (
	"cmp"
	"context"
	"slices"

	"jishi/bytecode/source"
)

// A Kind is a sort of Breakpoint.
type Kind string

// The kinds.
const (
	OnLine      Kind = "" // before the statement on a line
	OnFunction  Kind = "function"
	OnException Kind = "exception" // where an error is raised, caught later or not
	OnChange    Kind = "watch"     // at the first statement after a value has changed
	OnEveryStop Kind = "display"   // never stops, but shows a value at each stop
)

// A Spec asks for a breakpoint.
type Spec struct {
	Kind Kind
	File string // for OnLine: a path in any spelling, or "" for the main file
	Line int
	// Name is 函数, 类.方法 or 模块.函数; an exception type, or "" for any; or the
	// expression to watch or display.
	Name  string
	Frame int // for OnChange: where the expression's names are looked up

	Condition string
	Hits      string // "N", ">= N" or "% N", counting the hits whose condition holds
	Log       string // if set, this text with {expressions} is written in place of a stop
	Once      bool   // it is removed when it fires
}

// A State says whether a breakpoint can fire.
type State string

// The states.
const (
	Bound   State = "bound"
	Pending State = "pending" // its file has not been found yet
	Dead    State = "dead"    // its line has no statement
	Refused State = "refused" // it was not set; only in the reply of Replace
	Ended   State = "ended"   // it was a watch on a frame that has ended; only in an Event
)

// A Breakpoint is a Spec that has been set.
type Breakpoint struct {
	ID int
	Spec
	State State
	// At is the line really used. For OnFunction it is the first of the matches.
	At Location
	// Note says why the State is not Bound, or gives the present value of a watch
	// or a display.
	Note    string
	Nearest int // for a Dead one: the nearest line that can stop, if any
	Count   int // the hits so far
	// Replaced words a different one whose place this has taken. It is only in the reply of Add.
	Replaced string
}

// A breakpoint is a Breakpoint with what the Session needs to fire it.
type breakpoint struct {
	Breakpoint
	file      string // for OnLine: the key of the file
	errorType source.Code
	condition *expression
	message   *expression
	subject   *expression // of a watch or display
	hits      hitRule
	tally     tally
	watch     *watch
}

// Add sets breakpoints: all of them or, with an error, none. Each replaces an
// earlier one in the same place, though a log point and a stop can share one.
// A watch needs a stopped program, or one that has not started.
func (s *Session) Add(ctx context.Context, specs ...Spec) ([]Breakpoint, error) {
	return ask(ctx, s, func() ([]Breakpoint, error) {
		added := make([]*breakpoint, len(specs))
		for i, spec := range specs {
			var err error
			if added[i], err = s.prepare(spec); err != nil {
				return nil, err
			}
		}
		described := make([]Breakpoint, len(added))
		for i, b := range added {
			old := s.drop(b.samePlace)
			s.register(b)
			if described[i] = b.Breakpoint; len(old) > 0 && old[0].String() != b.String() {
				described[i].Replaced = old[0].String()
			}
		}
		s.rebind()
		return described, nil
	})
}

// A Replacement is the new set of all breakpoints of one kind, and for OnLine of one file.
type Replacement struct {
	Kind  Kind
	File  string
	Specs []Spec // their Kind and File are ignored
}

// Replace is how an editor sets breakpoints. The reply has a row for each spec,
// Refused if need be. A breakpoint that is asked for again keeps its ID and count.
func (s *Session) Replace(ctx context.Context, r Replacement) ([]Breakpoint, error) {
	return ask(ctx, s, func() ([]Breakpoint, error) {
		file := s.sources.resolve(r.File)
		old := s.drop(func(b *breakpoint) bool { return b.Kind == r.Kind && (b.Kind != OnLine || b.file == file) })
		added := make([]*breakpoint, len(r.Specs))
		for i, spec := range r.Specs {
			spec.Kind, spec.File = r.Kind, r.File
			var err error
			if at := slices.IndexFunc(old, func(b *breakpoint) bool { return b.Spec == spec }); at >= 0 {
				added[i] = old[at]
				old = slices.Delete(old, at, at+1)
			} else if added[i], err = s.prepare(spec); err != nil {
				added[i] = &breakpoint{Breakpoint: Breakpoint{Spec: spec, State: Refused, Note: err.Error()}}
				continue
			}
			s.register(added[i])
		}
		s.rebind()
		return describeAll(added), nil
	})
}

// A Selector chooses breakpoints: the one with an ID, or else all of a Kind, or
// else those of a Kind in one place.
type Selector struct {
	ID       int
	Kind     Kind
	All      bool
	File     string // with Line, for OnLine
	Line     int
	Name     string // for the other kinds
	LogsOnly bool
}

// Remove removes breakpoints and returns them, in the order of the selectors.
func (s *Session) Remove(ctx context.Context, selectors ...Selector) ([]Breakpoint, error) {
	return ask(ctx, s, func() ([]Breakpoint, error) {
		var removed []*breakpoint
		for _, sel := range selectors {
			key := s.sources.resolve(sel.File)
			file := cmp.Or(s.sources.find(key), &sourceFile{key: key})
			removed = append(removed, s.drop(func(b *breakpoint) bool { return sel.chooses(b, file) })...)
		}
		s.rebind()
		return describeAll(removed), nil
	})
}

func (sel Selector) chooses(b *breakpoint, file *sourceFile) bool {
	switch {
	case sel.ID != 0:
		return b.ID == sel.ID
	case b.Kind != sel.Kind, sel.LogsOnly && b.Log == "":
		return false
	case sel.All:
		return true
	case b.Kind != OnLine:
		return b.Name == sel.Name
	}
	point, _ := file.pointAt(sel.Line)
	return b.file == file.key && b.At.Line == cmp.Or(point.Line, sel.Line)
}

// Breakpoints returns all breakpoints, oldest first.
func (s *Session) Breakpoints(ctx context.Context) ([]Breakpoint, error) {
	return ask(ctx, s, func() ([]Breakpoint, error) { return describeAll(s.breakpoints), nil })
}

func describeAll(list []*breakpoint) []Breakpoint {
	described := make([]Breakpoint, len(list))
	for i, b := range list {
		described[i] = b.Breakpoint
	}
	return described
}

// prepare checks a spec and finds its place.
func (s *Session) prepare(spec Spec) (b *breakpoint, err error) {
	b = &breakpoint{Breakpoint: Breakpoint{Spec: spec, State: Bound}}
	if b.hits, err = parseHitRule(spec.Hits); err != nil {
		return nil, err
	}
	if spec.Condition != "" {
		if b.condition, err = s.parseExpression(spec.Condition); err != nil {
			return nil, err
		}
	}
	if spec.Log != "" {
		if b.message, err = s.parseTemplate(spec.Log); err != nil {
			return nil, err
		}
	}
	switch spec.Kind {
	case OnLine:
		b.file = s.sources.adopt(spec.File)
		s.place(b)
	case OnFunction:
		if s.place(b); b.State == Pending && s.sources.complete() {
			err = &NoFunctionError{spec.Name, source.Suggest(spec.Name, s.sources.functionNames())}
		}
	case OnException:
		b.errorType, err = s.errorType(spec.Name)
	case OnChange:
		err = s.prepareWatch(b)
	case OnEveryStop:
		err = s.prepareDisplay(b)
	default:
		err = Refusal("没有「" + string(spec.Kind) + "」这种断点")
	}
	return b, err
}

func (b *breakpoint) samePlace(other *breakpoint) bool {
	return b.Kind == other.Kind && b.file == other.file && b.At.Line == other.At.Line && b.Name == other.Name &&
		b.Once == other.Once && (b.Log == "") == (other.Log == "") && (b.watch == nil || b.watch.depth == other.watch.depth)
}

func (s *Session) register(b *breakpoint) {
	if b.ID == 0 {
		s.lastID++
		b.ID = s.lastID
	}
	s.breakpoints = append(s.breakpoints, b)
}

// drop removes the breakpoints that match, and returns them. It leaves the old
// list intact, since a breakpoint may be dropped while the list is being walked.
func (s *Session) drop(match func(*breakpoint) bool) (dropped []*breakpoint) {
	if !slices.ContainsFunc(s.breakpoints, match) {
		return nil
	}
	s.breakpoints = slices.DeleteFunc(slices.Clone(s.breakpoints), func(b *breakpoint) bool {
		if match(b) {
			dropped = append(dropped, b)
			return true
		}
		return false
	})
	return dropped
}

// retire removes a breakpoint that has done its work.
func (s *Session) retire(b *breakpoint) {
	s.drop(func(other *breakpoint) bool { return other == b })
	s.rebind()
}
