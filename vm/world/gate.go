package world

// An effect is one request to the world, as the gate sees it.
type effect struct {
	name   string // in Chinese, completing "不允许…"; part of the recording format
	reach  reach
	path   string // the file concerned, as the program spelled it
	digest uint32 // of the name, the arguments and the output so far; 0 without a log
}

// reach is what the sandbox needs to know about an effect.
type reach uint8

const (
	reachesOut     reach = iota // refused
	reachesFile                 // allowed if the path is in a readable folder
	reachesNothing              // allowed
)

// harmless describes an effect that the sandbox allows. A replay checks args,
// which are texts, bytes, lists of text, booleans, integers, durations or handles.
func (w *World) harmless(name string, args ...any) effect {
	return effect{name: name, reach: reachesNothing, digest: w.log.digest(name, "", args)}
}

// guarded describes an effect that the sandbox refuses.
func (w *World) guarded(name string, args ...any) effect {
	return effect{name: name, reach: reachesOut, digest: w.log.digest(name, "", args)}
}

// reading describes a look at path, which the sandbox allows in its folders.
func (w *World) reading(name, path string, args ...any) effect {
	return effect{name: name, reach: reachesFile, path: path, digest: w.log.digest(name, path, args)}
}

// writing describes a change to path, which the sandbox refuses.
func (w *World) writing(name, path string, args ...any) effect {
	return effect{name: name, reach: reachesOut, path: path, digest: w.log.digest(name, path, args)}
}

// do is the gate. It answers e from the log if the program is in its past, and
// otherwise by calling act. The reply of a failed effect is the zero value.
func do[R any](w *World, e effect, act func() (R, error)) (R, error) {
	var zero R
	logged := w.log != nil && w.aside == 0
	switch {
	case w.aside == Refuse, w.aside == Perform && w.log != nil && w.log.sealed:
		return zero, &Error{Kind: Refused, Path: e.path, Detail: "回看过去时不允许" + e.name}
	case logged && w.leader != nil:
		return repeat[R](w, e)
	case logged && !w.log.live():
		return replay[R](w.log, e)
	}

	reply, err := zero, w.permit(e)
	if err == nil {
		if e.path != "" {
			w.settleFiles()
		}
		reply, err = act()
	}
	if err == nil {
		if logged {
			w.log.add(e.digest, reply)
		}
		return reply, nil
	}
	if left, ok := err.(abandoned); ok {
		failed := interruption(left.error)
		if logged {
			w.log.abandon(e.digest, failed)
		}
		return zero, failed
	}
	failed := classify(err, e.path)
	if logged {
		w.log.add(e.digest, failed)
	}
	return zero, failed
}

// perform is do for an effect without a reply.
func (w *World) perform(e effect, act func() error) error {
	_, err := do(w, e, func() (struct{}, error) { return struct{}{}, act() })
	return err
}

// A Policy says what becomes of effects that are not the program's own.
type Policy uint8

const (
	// Perform carries effects out and shows output. A World that only replays
	// shows the output but refuses the effects.
	Perform Policy = iota + 1
	// Refuse fails every effect with [Refused] and drops output.
	Refuse
)

// Aside runs look, which evaluates something for the debugger. Its effects and
// output leave nothing in the log and do not move the [Mark].
func (w *World) Aside(p Policy, look func()) {
	outer := w.aside
	defer func() { w.aside = outer }()
	w.aside = max(outer, p)
	look()
}
