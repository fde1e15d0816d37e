package trace

import (
	"jishi/vm/engine"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// Measure adds the run that p is about to begin to a coverage and a profile, either
// of which may be nil. Call finish when the program has ended, however it has.
func Measure(p *engine.Program, coverage *Coverage, profile *Profile) (finish func()) {
	m := &meter{outlines: outlinesOf(p), profile: profile}
	hearEverything(p, m)
	return func() {
		if profile != nil {
			if len(m.outlines.all) > 0 {
				profile.main = m.outlines.all[0].functions[0]
			}
			profile.stop(m.stack)
		}
		if coverage != nil {
			coverage.add(m.outlines)
		}
	}
}

// A meter is the hook that counts statements and takes samples.
type meter struct {
	deaf
	outlines *outlines
	profile  *Profile
	stack    []*statement // what each frame is running, if there is a profile
}

func (m *meter) Statement(site probe.Site, depth int) error {
	s := m.outlines.at(site)
	s.runs++
	if m.profile != nil {
		m.profile.heed(m.stack)
		m.stack = append(m.stack[:min(depth, len(m.stack))], s)
	}
	return nil
}

func (m *meter) Leave(depth int, _ value.Value) error {
	if m.profile != nil {
		m.profile.heed(m.stack)
		m.stack = m.stack[:min(depth, len(m.stack))]
	}
	return nil
}
