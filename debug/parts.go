package debug

import "jishi/vm/value"

// A part is what a watch such as 自身.余额 follows once its call has ended: a field or an
// element of the object that the local held.
type part struct {
	object value.Value // unset in a replay that has not made it yet
	path   []access
	anchor subject // a route to the object, by which a replay finds its own; zero if none is known
}

// outlive makes a watch whose frame is ending follow a part, and reports false if
// there is none or its object ends with the frame.
func (s *Session) outlive(w *watch, result value.Value) bool {
	// A condition, or a second name, would still need the frame.
	if w.variable != nil || w.owner.condition != nil || len(w.needs) != 1 || w.needs[0].Global() {
		return false
	}
	object := w.needs[0].Get()
	_, path, ok := s.pin(w.owner.subject, w.owner.subject.tree, w.depth)
	if !ok {
		return false
	}
	isBeingMade := s.target.Frame(w.depth).Name == value.InitMethod && object.Is(value.KindInstance)
	if !isBeingMade && shortestRoute(append(s.outerVariables(w.depth), &route{value: result}), endsAt(object)) == nil {
		return false
	}
	w.part, w.depth, w.needs = &part{object: object, path: path}, forever, nil
	s.anchor(w.part, s.outerVariables(s.target.Depth()))
	return true
}

func (s *Session) valueOfPart(p *part) (v value.Value, otherwise string) {
	if !p.object.IsSet() {
		p.object = s.anchored(p)
	}
	return follow(p.object, p.path), unassigned
}

// anchored returns the object to which the anchor of p leads now, if any.
func (s *Session) anchored(p *part) (object value.Value) {
	if p.anchor.watch != nil && s.hasFrameOf(p.anchor.watch) {
		object, _ = s.valueOf(p.anchor)
	}
	return object
}

// anchor looks for a route to the object of p, and reports whether there is one.
func (s *Session) anchor(p *part, starts []*route) bool {
	if s.timeline == nil {
		return false
	}
	r := s.findRoute(starts, endsAt(p.object))
	if r != nil {
		p.anchor = s.subjectAlong(r)
	}
	return r != nil
}

// isAnchored reports whether a variable of the stopped program leads to the object of p,
// and renews the anchor if need be.
func (s *Session) isAnchored(p *part) bool {
	if !p.object.IsSet() || s.anchored(p) == p.object {
		return p.object.IsSet()
	}
	depth := s.target.Depth()
	return s.anchor(p, append(s.outerVariables(depth), routesFrom(s.target.Variables(depth), depth)...))
}

// anchorParts prepares for the journeys that may start at a stop.
func (s *Session) anchorParts() {
	for _, w := range s.watches {
		if w.part != nil && s.timeline != nil {
			s.isAnchored(w.part)
		}
	}
}

// refind lets go of an object that a journey has left behind, and reports whether p can go on.
func (s *Session) refind(p *part) bool {
	if !s.isAnchored(p) {
		p.object = value.Value{}
	}
	return p.anchor.watch != nil
}
