package vm

import (
	"slices"

	"jishi/vm/probe"
	"jishi/vm/value"
)

// One countdown, Machine.fuel, is spent at loop rounds and calls. It serves
// posted requests, alarms and the clock alike.
type clock struct {
	horizon int64 // the tick at which the fuel runs out
	alarm   int64
	ring    func() error // nil if no alarm is set
	stage   probe.Stage  // of the current instruction
}

// resting reports whether the machine is between two instructions.
func (c *clock) resting() bool { return c.stage <= probe.Starting }

// tankSize bounds the ticks between two looks at posted requests.
const tankSize = 4096

// Ticks implements probe.Clock.
func (m *Machine) Ticks() int64 { return m.horizon - m.fuel }

// Now implements probe.Clock.
func (m *Machine) Now() probe.Moment {
	now := probe.Moment{Ticks: m.Ticks(), Depth: int32(m.Depth()), Stage: m.stage}
	if now.Depth >= 0 {
		now.Address = int32(m.top.function().index(m.in))
	}
	return now
}

func (m *Machine) setClock(ticks int64) {
	m.fuel = tankSize
	if m.ring != nil && !m.evaluating {
		m.fuel = min(m.fuel, m.alarm-ticks)
	}
	m.horizon = ticks + m.fuel
}

// SetAlarm implements probe.Clock.
func (m *Machine) SetAlarm(tick int64, ring func() error) {
	m.alarm, m.ring = tick, ring
	m.setClock(m.Ticks())
}

// tick spends one, and reports whether any fuel is left.
func (m *Machine) tick() bool {
	m.fuel--
	return m.fuel > 0
}

// mustRefuel also looks for requests, since a few slow instructions can take longer than a whole tank.
func (m *Machine) mustRefuel() bool { return m.rt.Posted() || m.fuel <= 0 }

// refuel fills the tank, rings an alarm that is due, and runs the posted requests.
func (m *Machine) refuel() error {
	m.scratches = scratches{}
	ring := m.ring
	if ring == nil || m.evaluating || m.Ticks() < m.alarm {
		m.setClock(m.Ticks())
		return m.rt.Poll()
	}
	m.SetAlarm(0, nil)
	m.stage = probe.Before
	err := ring()
	m.stage = probe.During
	if err != nil {
		return err
	}
	return m.rt.Poll()
}

// Checkpoint implements probe.Clock.
func (m *Machine) Checkpoint(budget int64) *value.Snapshot {
	if !m.resting() {
		return nil
	}
	return m.rt.SnapshotWithin(m, budget)
}

// Resume implements probe.Clock.
func (m *Machine) Resume(checkpoint *value.Snapshot) error {
	checkpoint.Restore()
	_, err := m.runToEnd()
	return err
}

// ResumeCallback implements probe.Clock.
func (m *Machine) ResumeCallback(checkpoint *value.Snapshot) (value.Value, error) {
	checkpoint.Restore()
	m.rearm()
	return m.execute()
}

// Save implements value.Saver.
func (m *Machine) Save(s *value.Snapshot) {
	var now image
	now.take(m)
	now.visit(s)
	for _, task := range m.tasks {
		task.Save(s)
	}
	for _, scene := range m.scenes {
		scene.shared = true
		scene.visit(s)
		s.Visit(scene.cells...)
	}
	tasks, scenes := slices.Clone(m.tasks), slices.Clone(m.scenes)
	s.OnRestore(func() {
		now.put(m)
		m.tasks, m.scenes, m.passing = slices.Clone(tasks), slices.Clone(scenes), nil
	})
}
