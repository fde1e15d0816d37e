package history

import (
	"errors"
	"slices"

	"jishi/vm/probe"
	"jishi/vm/value"
	"jishi/vm/world"
)

// An edit is code of the user's that may have changed the program. A replay runs it
// again at the same moment, which works even where no checkpoint is possible.
type edit struct {
	at      probe.Moment
	work    func() error
	episode world.Episode
}

// editSize is about the bytes of an edit and its closure.
const editSize = 160

type edits struct {
	list []edit // in order
	done int    // how many of them lie behind the program
	size int64
}

func (e *edits) forget(n int) {
	for _, old := range e.list[:n] {
		e.size -= editSize + old.episode.Size()
	}
	e.list, e.done = slices.Delete(e.list, 0, n), e.done-n
}

// RunExpression runs work, which evaluates an expression of the user's and can be run
// again. If it may have changed something, that becomes part of the history at the
// present, and is undone in the past, where the World refuses its effects too.
func (t *Timeline) RunExpression(work func() error) (undone bool, err error) {
	switch err = t.RunReadOnly(work); {
	case !errors.Is(err, probe.ErrWouldWrite):
		return false, err
	case !t.past:
		return false, t.RunEdit(work)
	}
	before := t.rt.Snapshot(t.Executor)
	t.world.Aside(world.Refuse, func() { err = t.run(work) })
	before.Restore()
	return true, err
}

// RunReadOnly runs work, but fails with [probe.ErrWouldWrite] before anything might change.
func (t *Timeline) RunReadOnly(work func() error) error {
	t.clock.Guard(t.onlyReads)
	defer t.clock.Guard(nil)
	return work()
}

// RunEdit runs work that is meant to change something, and makes it part of the
// history. It is for the present only.
func (t *Timeline) RunEdit(work func() error) (err error) {
	if t.ended {
		t.world.Aside(world.Perform, func() { err = t.run(work) })
		return err
	}
	var before *value.Snapshot
	if t.held {
		before = t.rt.Snapshot(t.Executor)
	}
	at := t.Now()
	if at.Stage == probe.During {
		at.Stage = probe.Before // a replay does not stop inside an instruction
	}
	episode := t.world.Episode(func() { err = t.run(work) })
	switch {
	case t.spoiled:
	case err == nil || value.Pending(err).IsSet():
		t.edits.list = append(t.edits.list, edit{at, work, episode})
		t.edits.done++
		t.edits.size += editSize + episode.Size()
	case before != nil: // it was cut short, at a point that no replay could find
		before.Restore()
	case at.Stage == probe.Starting && len(t.checkpoints) > 0:
		t.spoiled = true
	default:
		t.forget(len(t.checkpoints))
	}
	return err
}

// Spoiled reports whether an edit at this statement was cut short, and can be undone
// only by leaving the run and coming back.
func (t *Timeline) Spoiled() bool { return t != nil && t.spoiled }

func (t *Timeline) run(work func() error) error {
	t.evaluating = true
	defer func() { t.evaluating = false }()
	return work()
}

func (t *Timeline) repeatEdits(now probe.Moment) {
	for ; t.edits.done < len(t.edits.list) && !now.Precedes(t.edits.list[t.edits.done].at); t.edits.done++ {
		e := t.edits.list[t.edits.done]
		if now.Depth < e.at.Depth {
			continue // it was made in a frame that an error was ending
		}
		repeat := func() {
			t.config.Repeating(func() {
				t.world.Repeat(e.episode, func() { _ = t.run(e.work) }) // it fails as it did then
			})
		}
		if o := t.agenda.observer; o != nil {
			o.Edit(repeat)
		} else {
			repeat()
		}
	}
}
