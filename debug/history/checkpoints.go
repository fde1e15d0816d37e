package history

import (
	"math"
	"slices"
	"time"

	"jishi/vm/probe"
	"jishi/vm/value"
	"jishi/vm/world"
)

const (
	// beat is how often a running program looks up to see what its history needs.
	beat = 25 * time.Millisecond
	// minSpacing is the least running time between two checkpoints at the present.
	minSpacing = 2 * beat
	// timePerByte is how long the program runs to earn one byte of a checkpoint.
	// Copying takes about 1.5 ns a byte at worst, so that is below 3% of the time.
	timePerByte = 64 * time.Nanosecond

	// On its way to a moment a replay leaves a checkpoint each time that the
	// distance has shrunk to 1/approach, if it has run for as long as that takes.
	approach          = 8
	minApproachTime   = 2 * time.Millisecond
	approachTimePerKB = time.Microsecond

	maxCheckpoints = 64
)

// A checkpoint is all that a replay needs to start at a moment.
type checkpoint struct {
	at       probe.Moment
	snapshot *value.Snapshot
	mark     world.Mark
	edits    int           // how many have been made
	worked   time.Duration // the running time up to here
	site     probe.Site
	level    int // of the callback that it lies in, or 0
}

// pace decides when checkpoints are taken.
type pace struct {
	timer    *time.Timer
	beatDue  bool
	waypoint int64 // the tick of the next checkpoint that is placed by the clock, or 0

	worked   time.Duration // running time, without stops
	furthest time.Duration // the most that worked has been
	counted  time.Time     // when worked was last brought up to date

	tried time.Duration // worked, at the last attempt
	wait  time.Duration // from then to the next
	cost  int64         // of the nearest checkpoint, in bytes to copy
}

func (p *pace) count() {
	now := time.Now()
	if !p.counted.IsZero() {
		p.worked += now.Sub(p.counted)
	}
	p.counted = now
}

func (p *pace) alarm() int64 {
	switch {
	case p.beatDue:
		return 0
	case p.waypoint > 0:
		return p.waypoint
	}
	return math.MaxInt64
}

func (p *pace) restart(from checkpoint) {
	p.worked, p.tried, p.counted = from.worked, from.worked, time.Time{}
	p.cost, p.waypoint = from.snapshot.Cost(), 0
}

// catchUp makes up for the waits that a replay has skipped.
func (p *pace) catchUp() {
	skipped := max(0, p.furthest-p.worked)
	p.worked, p.tried = p.worked+skipped, p.tried+skipped
}

// keepPace runs in the alarm, where a checkpoint may be possible.
func (t *Timeline) keepPace() {
	p, ticks := &t.pace, t.clock.Ticks()
	reached := p.waypoint > 0 && ticks >= p.waypoint
	if !p.beatDue && !reached {
		return
	}
	p.count()
	switch {
	case !t.wouldLast():
	case len(t.checkpoints) == 0 && t.forgotten == 0, reached && t.config.Every > 0:
		t.takeCheckpoint(t.config.Limit)
	case reached:
		t.checkpointOnTheWay()
	case !t.past || t.checkpoints[len(t.checkpoints)-1].at.Ticks < ticks:
		t.checkpointIfEarned()
	}
	if t.callbacks.deepest = t.callbacks.level; !t.past {
		t.forgetIfFull()
	}
	if reached || p.waypoint == 0 {
		p.waypoint = t.nextWaypoint(ticks)
	}
	if p.beatDue {
		t.awaitBeat()
	}
}

// wouldLast reports whether a checkpoint here is likely to be of use. One in a
// callback ends with it, so that must have run since the last look up.
func (t *Timeline) wouldLast() bool {
	c := &t.callbacks
	return c.level == 0 || c.level <= c.deepest && len(t.checkpoints) > 0
}

// awaitBeat sets the timer from the program's goroutine, so a program that waits costs nothing.
func (t *Timeline) awaitBeat() {
	if t.pace.beatDue = false; t.pace.timer != nil {
		t.pace.timer.Reset(beat)
		return
	}
	t.pace.timer = time.AfterFunc(beat, func() {
		t.rt.Post(func() error {
			t.pace.beatDue = true
			t.clock.SetAlarm(0, t.agenda.ring)
			return nil
		})
	})
}

func (t *Timeline) nextWaypoint(ticks int64) int64 {
	if t.config.Every > 0 {
		return ticks + t.config.Every
	}
	if len(t.agenda.stops) == 0 || t.agenda.observer != nil {
		return 0
	}
	goal := t.agenda.stops[0].At.Ticks
	if next := goal - max(1, (goal-ticks)/approach); next > ticks {
		return next
	}
	return 0
}

// checkpointIfEarned spends a fixed share of the running time. An attempt that
// would cost more is given up early, and the next comes after twice as long.
func (t *Timeline) checkpointIfEarned() {
	p := &t.pace
	elapsed := p.worked - p.tried
	if elapsed < max(p.wait, minSpacing) {
		return
	}
	if t.takeCheckpoint(int64(elapsed / timePerByte)) {
		p.wait = time.Duration(p.cost+p.cost/4) * timePerByte
	} else {
		p.wait = 2 * elapsed
	}
}

func (t *Timeline) checkpointOnTheWay() {
	elapsed := t.pace.worked - t.pace.tried
	if budget := int64(elapsed/approachTimePerKB) << 10; elapsed >= minApproachTime && budget >= t.pace.cost {
		t.takeCheckpoint(budget)
	}
}

// takeCheckpoint reports whether one was possible for that many bytes of copying.
func (t *Timeline) takeCheckpoint(budget int64) bool {
	p, now := &t.pace, t.Now()
	snapshot := t.clock.Checkpoint(min(budget, t.config.Limit/2))
	p.tried, p.counted = p.worked, time.Now()
	if snapshot == nil || snapshot.Size() > t.config.Limit/2 {
		return false
	}
	p.cost = snapshot.Cost()
	if i, known := t.find(now); !known {
		site := t.Frame(t.Depth()).Site
		t.checkpoints = slices.Insert(t.checkpoints, i, checkpoint{now, snapshot, t.world.Mark(), t.edits.done, p.worked, site, t.callbacks.level})
	}
	for len(t.checkpoints) > maxCheckpoints || len(t.checkpoints) > 1 && t.size() > t.config.Limit {
		t.thin()
	}
	return true
}

func (t *Timeline) find(m probe.Moment) (index int, found bool) {
	return slices.BinarySearchFunc(t.checkpoints, m, func(c checkpoint, m probe.Moment) int { return c.at.Compare(m) })
}

// indexBefore returns the latest checkpoint that precedes m, or else the first.
func (t *Timeline) indexBefore(m probe.Moment) int {
	i, _ := t.find(m)
	return max(i-1, 0)
}

// thin drops the checkpoint that leaves the smallest gap for its distance from
// here, so the gaps grow in proportion to that distance. The first always stays.
func (t *Timeline) thin() {
	last := len(t.checkpoints) - 1
	victim, least := last, math.Inf(1)
	for i := 1; i < last; i++ {
		gap := t.checkpoints[i+1].worked - t.checkpoints[i-1].worked
		distance := (t.checkpoints[i].worked - t.pace.worked).Abs()
		if loss := float64(gap) / float64(distance+1); loss < least {
			victim, least = i, loss
		}
	}
	t.checkpoints = slices.Delete(t.checkpoints, victim, victim+1)
}

// logSize is the part of the history that no thinning can shrink.
func (t *Timeline) logSize() int64 {
	if t.config.Recorded {
		return 0
	}
	return t.world.LogSize() + t.edits.size
}

func (t *Timeline) size() int64 {
	size := t.logSize()
	for _, c := range t.checkpoints {
		size += c.snapshot.Size()
	}
	return size
}

// forgetIfFull keeps the log within half of the limit, which leaves the other half
// for the oldest checkpoint.
func (t *Timeline) forgetIfFull() {
	if len(t.checkpoints) == 0 {
		t.forget(0) // nothing could be replayed from
		return
	}
	if t.logSize() <= t.config.Limit/2 {
		return
	}
	if t.callbacks.level == 0 && len(t.checkpoints) == 1 {
		t.takeCheckpoint(t.config.Limit)
	}
	for t.logSize() > t.config.Limit/2 && len(t.checkpoints) > 0 {
		t.forget(1)
	}
}

// forget drops the oldest n checkpoints, and all that happened before the next.
func (t *Timeline) forget(n int) {
	for n < len(t.checkpoints) && t.checkpoints[n].level > 0 {
		n++
	}
	t.forgotten += n
	t.checkpoints = slices.Delete(t.checkpoints, 0, n)
	mark, edits := t.world.Mark(), t.edits.done
	if len(t.checkpoints) > 0 {
		mark, edits = t.checkpoints[0].mark, t.checkpoints[0].edits
	}
	t.world.Forget(mark)
	t.edits.forget(edits)
	for i := range t.checkpoints {
		t.checkpoints[i].edits -= edits
	}
}

// A Reach says how far back a history goes.
type Reach struct {
	Empty bool         // it goes nowhere
	Start probe.Moment // or else to here
	Site  probe.Site
	Span  time.Duration // the running time from there to the furthest point
	// Losses grows each time that the oldest part is dropped.
	Losses int
	Limit  int64
}

// Reach returns how far back the history goes now.
func (t *Timeline) Reach() Reach {
	reach := Reach{Empty: len(t.checkpoints) == 0, Losses: t.forgotten, Limit: t.config.Limit}
	if !reach.Empty {
		first := t.checkpoints[0]
		reach.Start, reach.Site, reach.Span = first.at, first.site, max(t.pace.worked, t.pace.furthest)-first.worked
	}
	return reach
}
