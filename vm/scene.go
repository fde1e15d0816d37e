package vm

import (
	"slices"

	"jishi/bytecode"
	"jishi/vm/value"
)

// An image is a copy of the frames, their slots, the globals and the clock.
type image struct {
	in      *instr
	ticks   int64
	frames  []frame
	slots   []value.Value // of one frame after another
	globals []value.Value
}

func (c *image) take(m *Machine) {
	c.in, c.ticks = m.in, m.Ticks()
	c.frames = append(c.frames[:0], m.activeFrames()...)
	c.slots, c.globals = c.slots[:0], c.globals[:0]
	for i := range c.frames {
		c.slots = append(c.slots, c.frames[i].slots()...)
	}
	for _, g := range m.globals {
		c.globals = append(c.globals, *g.value)
	}
}

func (c *image) put(m *Machine) {
	m.popAll()
	slots := c.slots
	for _, f := range c.frames {
		m.in = f.call
		slots = slots[copy(m.push(f.fn, f.duties), slots):]
	}
	m.in = c.in
	m.setClock(c.ticks)
	for i, g := range m.globals {
		if i < len(c.globals) {
			*g.value = c.globals[i]
		} else {
			*g.value = m.rt.Builtin(g.name)
		}
	}
}

func (c *image) visit(s *value.Snapshot) {
	s.Visit(c.slots...)
	s.Visit(c.globals...)
	s.AddSize((len(c.slots)+len(c.globals))*value.ItemSize + len(c.frames)*frameSize)
	for _, f := range c.frames {
		s.Visit(f.fn.Value())
	}
}

// A scene is how things stood when an exception was raised. Nobody knows then
// whether it will be caught, so under a debugger each raise keeps one.
type scene struct {
	exception *value.Exception
	image
	cells  []value.Value // each cell of the frames, followed by its content
	shared bool          // a checkpoint holds it, so it must not be reused
	holder int           // the depth at which the exception was last found pending
}

// maxScenes bounds the scenes of handlers that run inside one another, as in a
// function that calls itself again whenever it fails. Those in the middle go.
const maxScenes = 32

func (m *Machine) keepScene(e *value.Exception) {
	var s, surplus *scene
	if len(m.scenes) == maxScenes {
		surplus = m.scenes[maxScenes/2]
	}
	m.scenes = slices.DeleteFunc(m.scenes, func(old *scene) bool {
		over := old.exception == e || old == surplus || !m.isPending(old)
		if over && !old.shared {
			s = old
		}
		return over
	})
	if s == nil {
		s = new(scene)
	}
	s.exception, s.cells = e, s.cells[:0]
	s.take(m)
	for _, f := range s.frames {
		for _, local := range f.function().cells {
			if cell := f.slots()[local]; cell.IsCell() {
				s.cells = append(s.cells, cell, cell.Cell().Content)
			}
		}
	}
	m.scenes = append(m.scenes, s)
}

// isPending reports whether a handler is running that may yet pass on the exception of s.
func (m *Machine) isPending(s *scene) bool {
	holds := func(depth int) bool {
		for region, held := range m.regions(m.frameAt(depth)) {
			if region.Kind == bytecode.Handling && *held == s.exception.Value() {
				return true
			}
		}
		return false
	}
	if s.holder <= m.Depth() && holds(s.holder) {
		return true
	}
	for depth := m.Depth(); depth >= 0; depth-- {
		if holds(depth) {
			s.holder = depth
			return true
		}
	}
	return false
}

// returnToScene restores the scene of what ended the run, if there is one.
func (m *Machine) returnToScene(pending value.Value) {
	for _, s := range m.scenes {
		if s.exception.Value() == pending {
			s.put(m)
			for pair := range slices.Chunk(s.cells, 2) {
				pair[0].Cell().Content = pair[1]
			}
		}
	}
}
