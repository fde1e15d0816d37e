package debug

import (
	"cmp"
	"context"
	"errors"
	"io"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/debug/history"
	"jishi/debug/recording"
	"jishi/vm/engine"
	"jishi/vm/probe"
	"jishi/vm/value"
	"jishi/vm/world"
)

// A phase is how far a run has come.
type phase int

const (
	loaded phase = iota
	starting
	running
	finished
)

// A run is all that a restart replaces.
type run struct {
	program  *engine.Program
	rt       *value.Runtime
	target   engine.Executor
	machine  probe.Instructions // nil unless the target is a VM
	topLevel value.Value
	sources  sources

	timeLimit *engine.TimeLimit // counts only while the program runs

	timeline      *history.Timeline // the target too, unless the executor has no clock
	journey       func() error      // to make once the program has unwound
	knownLosses   int               // of history, which the user has been told of
	toldOfUndoing bool
	lastMoment    probe.Moment // of a run that has been reopened

	phase   phase
	outcome *Exit // once the run has finished; it stays when the run is reopened
	hooked  bool
	ending  bool  // the debugger is unwinding the program
	unwind  error // what a request wants the program to unwind with

	triggers triggerTable
	watches  []*watch // those that have their frame
	trail    trail
	alert    int // frames up to this depth may be in a statement that assigns a watched variable
	step     step
	verdict  verdict

	stop          *Stop // nil while the program runs
	touched       bool  // the user may have changed something at this stop
	stoppedBefore execution
	lastReason    Reason
	reported      *value.Exception // the last raise, if it stopped the program

	busy   int  // the debugger's own work is under way, so requests must wait
	missed bool // some did
}

// loadRun reads the source and makes a program of it.
func (s *Session) loadRun() (r *run, err error) {
	file := s.config.Code
	if s.config.Recording != nil {
		file = s.config.Recording.Main
	} else if file == nil {
		if file, err = engine.ReadFile(s.config.Path); err != nil {
			return nil, err
		}
	}
	p, timeLimit, err := s.newProgram(file)
	if err != nil {
		return nil, err
	}
	r = &run{program: p, timeLimit: timeLimit, rt: p.Runtime, target: p.Executor, step: nowhere()}
	r.machine, _ = p.Executor.(probe.Instructions)
	r.sources = sources{world: p.World, spellings: s.spellings}
	if s.config.Prepare != nil {
		s.config.Prepare(p)
	}
	p.OnLoad = func(tree *syntax.Program) { r.sources.load(tree) }
	if r.topLevel, err = p.Load(file); err != nil {
		r.closeProgram()
		return nil, err
	}
	if s.config.Recording != nil {
		for _, imported := range s.config.Recording.Imports {
			r.sources.readAhead(imported)
		}
	}
	s.keepHistory(r)
	return r, nil
}

// newProgram returns an empty program and its time limit, if any, which does not count yet.
func (s *Session) newProgram(main *source.File) (*engine.Program, *engine.TimeLimit, error) {
	if s.config.Recording != nil {
		p, err := s.config.Recording.NewProgram(s.config.World, s.config.Executor)
		return p, nil, err
	}
	sandbox := s.config.Sandbox
	if sandbox == nil {
		return engine.New(world.New(s.config.World), s.config.Executor), nil, nil
	}
	p := sandbox.New(s.config.World, s.config.Executor, main)
	timeLimit := p.LimitTime(cmp.Or(sandbox.Timeout, engine.DefaultTimeout))
	timeLimit.Pause()
	return p, timeLimit, nil
}

// closeProgram is for a run whose output, and so whose failure to write, is of no more interest.
func (r *run) closeProgram() {
	if r.outcome == nil {
		_ = r.program.Close()
	}
}

// install makes r the present run, and carries the breakpoints over to it.
func (s *Session) install(r *run) {
	isRestart := s.program != nil
	s.run = *r
	if input, ok := s.config.World.Stdin.(io.Seeker); ok && isRestart {
		_, _ = input.Seek(0, io.SeekStart) // a pipe just goes on
	}
	s.program.OnLoad = s.fileLoaded
	s.rt.Break = func() error { return s.timeline.Break(s.breakCall) }
	s.rt.World.OnNudge(func() error {
		if err := s.rt.Poll(); err != nil {
			return err
		}
		return s.timeline.Blocked(func() error { return s.poll(true) })
	})
	for _, b := range s.breakpoints {
		b.Count, b.tally = 0, tally{}
		if b.watch != nil {
			b.suspendWatch()
		}
	}
	s.placeAll()
	s.rebind()
}

// fileLoaded places the breakpoints that were waiting for an import.
func (s *Session) fileLoaded(tree *syntax.Program) {
	s.sources.load(tree)
	s.placeAll()
	if len(s.watches) > 0 {
		s.rebind()
	}
}

// execute runs the program to its end, and returns the error that it ended with.
func (s *Session) execute() error {
	s.phase = running
	s.timeLimit.Resume()
	defer s.timeLimit.Pause()
	s.mail.locked(func() { s.mail.running, s.mail.posted = s.rt, false })
	defer s.mail.locked(func() { s.mail.running, s.mail.evaluating, s.mail.cancelled = nil, false, false })
	return s.program.Do(context.Background(), func() error {
		if s.outcome != nil { // it has been reopened
			return s.runJourneys(s.depart())
		}
		return s.runFromStart()
	})
}

func (s *Session) runFromStart() error {
	if s.attached {
		s.attachHook()
		if s.config.StopAtEntry {
			s.setStep(everywhere(AtEntry))
		}
	}
	if err := s.attend(false); err != nil {
		return err
	}
	_, err := s.target.Run(s.topLevel)
	return s.runJourneys(err)
}

// conclude shows what there is to see of a run that has ended with err.
func (s *Session) conclude(err error) {
	switch e, failed := errors.AsType[*value.Exception](err); {
	case !s.hooked:
	case failed:
		s.postMortem(e)
	case world.KindOf(err) == world.EndOfRecording:
		s.showEndOfRecording()
	default:
		s.reportLastChanges()
	}
}

// finish closes the run that ended with err and, unless another follows, says so.
func (s *Session) finish(err error) {
	s.release()
	s.detachHook()
	s.phase, s.busy, s.journey = finished, 0, nil
	if s.outcome == nil {
		s.outcome = s.exitFor(s.wrapUp(err))
	} else if !isDeliberate(err) {
		s.outcome = s.exitFor(err)
	}
	if s.next != nil && !s.mail.read().quit {
		return
	}
	s.mail.locked(func() { s.mail.pause, s.mail.overdue = false, false })
	exit := *s.outcome
	exit.Stops = s.stops
	s.outbox.put(Event{Exit: &exit})
	s.exitOnce.Do(func() {
		s.exit = exit
		close(s.ended)
	})
}

// wrapUp does what follows a program's last statement, and returns how it has ended
// then. It leaves the sandbox's limits in force, since the run may be reopened.
func (s *Session) wrapUp(err error) error {
	err = cmp.Or(err, s.rt.Exit(), s.rt.World.Close())
	if s.config.Recording != nil && !s.ending {
		return recording.Verdict(s.program, err)
	}
	return err
}

// isDeliberate reports whether a run that ended with err has not failed.
func isDeliberate(err error) bool {
	_, stopped := errors.AsType[*value.Stop](err)
	return err == nil || stopped || errors.Is(err, errKilled)
}

func (s *Session) exitFor(err error) *Exit {
	if s.ending && isDeliberate(err) {
		return &Exit{Quit: true}
	}
	exit := new(Exit)
	exit.Report, exit.Status = engine.Report(err)
	if isDeliberate(err) {
		exit.Reopenable = !s.config.Detached && s.checkHistory() == nil && len(s.sources.main().tree.Body) > 0
	} else {
		exit.Error = s.fault(err)
	}
	return exit
}
