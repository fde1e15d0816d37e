package probe

import (
	"cmp"
	"math"
)

// A Moment is a point in a run, and is the same in each replay of it.
//
// Every call and every backward jump is a tick. So within one tick the depth only
// falls and each frame only moves forward, which puts all moments in order
// without counting statements.
type Moment struct {
	Ticks   int64
	Depth   int32
	Address int32 // of the innermost frame's instruction
	Stage   Stage
}

// A Stage says how far an instruction has come.
type Stage uint8

// The stages, in order.
const (
	Before   Stage = iota // in an alarm, or in the step of EachInstruction
	Starting              // in Hook.Statement
	During
	Raising // in Hook.Raise
)

// StartOf returns the moment that precedes all others of a tick.
func StartOf(tick int64) Moment { return Moment{Ticks: tick, Depth: math.MaxInt32} }

// Compare returns a negative number if m is earlier than other, and 0 if they are the same.
func (m Moment) Compare(other Moment) int {
	if m.Ticks != other.Ticks {
		return cmp.Compare(m.Ticks, other.Ticks)
	}
	return cmp.Or(cmp.Compare(other.Depth, m.Depth), cmp.Compare(m.Address, other.Address), cmp.Compare(m.Stage, other.Stage))
}

// Precedes reports whether m is earlier than other.
func (m Moment) Precedes(other Moment) bool { return m.Compare(other) < 0 }

// At returns another stage of m's instruction.
func (m Moment) At(stage Stage) Moment {
	m.Stage = stage
	return m
}

// Next returns the earliest moment after m.
func (m Moment) Next() Moment { return m.At(m.Stage + 1) }
