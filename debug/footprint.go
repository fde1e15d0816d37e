package debug

import (
	"time"

	"jishi/vm/probe"
	"jishi/vm/value"
)

// scanTime is about how long it takes to add one value to a footprint.
const scanTime = 10 * time.Nanosecond

// A footprint is all that an expression with calls can read. While that is intact its
// value is too, so a search need not run it again after each write to some other object.
type footprint struct {
	inputs map[string]bool
	refs   []probe.Ref // the inputs, as the expression and as functions see them

	valid     bool
	variables []value.Value    // by ref
	objects   []baseline       // without previews
	cells     [][2]value.Value // each with its content

	// Taking one may cost as much as the evaluations since the last attempt have.
	spent time.Duration
	need  int // values to scan, judging by that attempt
}

// newFootprint returns nil if the subject is cheap to evaluate, or may read the globals of other files.
func (s *Session) newFootprint(sub subject, inputs map[string]bool) *footprint {
	loaded := filter(s.sources.files, func(f *sourceFile) bool { return f.loaded })
	if sub.owner.subject.passive || len(loaded) > 1 {
		return nil
	}
	f := &footprint{inputs: inputs}
	for name := range inputs {
		if ref := s.target.Ref(sub.depth, name); !ref.Global() {
			f.refs = append(f.refs, ref)
		}
		f.refs = append(f.refs, s.target.Ref(0, name))
	}
	return f
}

func (f *footprint) isIntact() bool {
	if !f.valid {
		return false
	}
	for _, object := range f.objects {
		if object.value.Version() != object.version {
			return false
		}
	}
	for i, ref := range f.refs {
		if ref.Get() != f.variables[i] {
			return false
		}
	}
	for _, pair := range f.cells {
		if pair[0].Cell().Content != pair[1] {
			return false
		}
	}
	return true
}

// renew follows an evaluation that took that long.
func (f *footprint) renew(took time.Duration) {
	f.spent, f.valid = f.spent+took, false
	budget := int(f.spent / scanTime)
	if budget < f.need {
		return
	}
	f.spent, f.variables, f.objects, f.cells = 0, f.variables[:0], f.objects[:0], f.cells[:0]
	for _, ref := range f.refs {
		f.variables = append(f.variables, ref.Get())
	}
	scan := footprintScan{footprint: f, left: budget, seen: map[value.Value]bool{}}
	if f.valid = scan.run(); f.valid {
		f.need = budget - scan.left
	} else {
		f.need = 2 * budget
	}
}

// A footprintScan walks all that the variables of a footprint lead to.
type footprintScan struct {
	*footprint
	left    int // of the budget
	seen    map[value.Value]bool
	waiting []value.Value
	opaque  bool // it has met a value whose content it cannot follow
}

// run reports whether the scan is complete.
func (s *footprintScan) run() bool {
	s.add(s.variables...)
	for i := 0; i < len(s.waiting) && s.left >= 0 && !s.opaque; i++ {
		s.open(s.waiting[i])
	}
	return s.left >= 0 && !s.opaque
}

func (s *footprintScan) add(values ...value.Value) {
	const objectCost = 10 // in plain values
	if s.left -= len(values); s.left < 0 {
		return
	}
	for _, v := range values {
		if !isAtom(v) && !s.seen[v] {
			s.seen[v], s.waiting, s.left = true, append(s.waiting, v), s.left-objectCost
		}
	}
}

func (s *footprintScan) open(v value.Value) {
	if isMutable(v) {
		s.objects = append(s.objects, baseline{value: v, version: v.Version()})
	}
	switch kind := v.Kind(); {
	case kind == value.KindList:
		s.add(v.List().Items()...)
	case kind == value.KindDict, kind == value.KindSet:
		for key, item := range v.Table().All() {
			if s.add(key, item); s.left < 0 {
				return
			}
		}
	case kind == value.KindInstance:
		_, fields := v.Instance().Fields()
		s.add(fields...)
		s.add(v.Instance().Class().Value())
	case kind == value.KindClass:
		s.openClass(v.Class())
	case kind == value.KindFunction:
		s.add(v.Function().Env...)
	case v.IsCell():
		content := v.Cell().Content
		s.cells = append(s.cells, [2]value.Value{v, content})
		if _, isGlobal := content.Elsewhere(); !isGlobal {
			s.add(content)
		}
	default:
		s.opaque = true
	}
}

func (s *footprintScan) openClass(c *value.Class) {
	if c.Base != nil {
		s.add(c.Base.Value())
	}
	for name := range s.inputs {
		s.add(c.Var(name), c.Method(name))
	}
}

// isAtom reports whether v neither changes nor holds anything that does.
func isAtom(v value.Value) bool {
	switch v.Kind() {
	case value.KindUnset, value.KindNone, value.KindBool, value.KindInt, value.KindBigInt, value.KindFloat,
		value.KindDecimal, value.KindText, value.KindBytes, value.KindBuiltin, value.KindErrorType:
		return true
	}
	return false
}
