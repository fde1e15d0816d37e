package world

// An Episode is the log of something that the debugger did amid the program. It is
// apart from the program's log, which may be in the middle of an effect.
type Episode struct{ log *history }

// Episode is [World.Aside] with [Perform], for a look that will be repeated.
func (w *World) Episode(look func()) Episode {
	if w.log.sealed {
		w.Aside(Perform, look)
		return Episode{}
	}
	log := newHistory()
	if w.withLog(log, look); log.end == (Mark{}) {
		return Episode{}
	}
	return Episode{log}
}

// Repeat runs the look of an episode again, with the same replies and no effects.
func (w *World) Repeat(e Episode, look func()) {
	if e.log == nil {
		w.Aside(Refuse, look)
		return
	}
	e.log.at, e.log.sealed = Mark{}, true
	w.withLog(e.log, look)
}

func (w *World) withLog(log *history, look func()) {
	outer := w.log
	defer func() { w.log = outer }()
	w.log = log
	look()
}

// Size returns about how many bytes of memory e holds.
func (e Episode) Size() int64 {
	if e.log == nil {
		return 0
	}
	return e.log.size
}
