package debug

import "jishi/vm/value"

// displays evaluates the expressions that are shown at every stop.
func (s *Session) displays(depth int) (shown []Display) {
	for _, b := range s.breakpoints {
		if b.Kind == OnEveryStop {
			shown = append(shown, s.display(b, depth))
		}
	}
	return shown
}

func (s *Session) display(b *breakpoint, depth int) Display {
	v, err := s.evaluate(b.subject, depth)
	if err != nil {
		return Display{ID: b.ID, Expr: b.Name, Fault: s.fault(err)}
	}
	return Display{ID: b.ID, Expr: b.Name, Value: value.Preview(v, previewLimit)}
}

func (s *Session) prepareDisplay(b *breakpoint) (err error) {
	if b.subject, err = s.parseExpression(b.Name); err != nil || s.stop == nil {
		return err
	}
	depth, err := s.depthOf(b.Frame)
	if err == nil {
		b.Note = s.display(b, depth).Text()
	}
	return err
}
