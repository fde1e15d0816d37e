package vm

import (
	"slices"

	"jishi/vm/value"
)

// One countdown, Machine.fuel, is spent at loop rounds and calls. It serves
// posted requests, alarms and the clock alike.
type clock struct {
	horizon int64 // the tick at which the fuel runs out
	alarm   int64
	ring    func() error // nil if no alarm is set
	resting bool         // between two instructions, where a checkpoint is possible
}

// tankSize bounds the ticks between two looks at posted requests.
const tankSize = 4096

// Ticks implements probe.Clock.
func (m *Machine) Ticks() int64 { return m.horizon - m.fuel }

func (m *Machine) setClock(ticks int64) {
	m.fuel = tankSize
	if m.ring != nil && !m.evaluating {
		m.fuel = min(m.fuel, m.alarm-ticks)
	}
	m.horizon = ticks + m.fuel
}

// heed ends the countdown early if a request waits, since a few slow instructions
// can take longer than a whole tank of ticks.
func (m *Machine) heed() {
	if m.rt.Posted() {
		m.horizon, m.fuel = m.Ticks(), 0
	}
}

// SetAlarm implements probe.Clock.
func (m *Machine) SetAlarm(tick int64, ring func() error) {
	m.alarm, m.ring = tick, ring
	m.setClock(m.Ticks())
}

func (m *Machine) refuel() error {
	ring := m.ring
	if ring == nil || m.evaluating || m.Ticks() < m.alarm {
		m.setClock(m.Ticks())
		return m.rt.Poll()
	}
	m.SetAlarm(0, nil)
	m.resting = true
	err := ring()
	m.resting = false
	if err != nil {
		return err
	}
	return m.rt.Poll()
}

// Checkpoint implements probe.Clock.
func (m *Machine) Checkpoint() *value.Snapshot {
	if !m.resting || m.nesting > 0 {
		return nil
	}
	return m.rt.Snapshot(m)
}

// Resume implements probe.Clock.
func (m *Machine) Resume(checkpoint *value.Snapshot) error {
	checkpoint.Restore()
	_, err := m.runToEnd()
	return err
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
	ticks, tasks, scenes := m.Ticks(), slices.Clone(m.tasks), slices.Clone(m.scenes)
	s.OnRestore(func() {
		now.put(m)
		m.tasks, m.scenes, m.passing = slices.Clone(tasks), slices.Clone(scenes), nil
		m.setClock(ticks)
	})
}
