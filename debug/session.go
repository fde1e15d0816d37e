package debug

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"jishi/bytecode/source"
	"jishi/debug/history"
	"jishi/debug/recording"
	"jishi/vm/engine"
	"jishi/vm/value"
	"jishi/vm/world"
)

// cleanupTime is how long Close lets 最终 blocks run.
const cleanupTime = 2 * time.Second

// Config describes a Session.
type Config struct {
	Path     string             // the main file, which is read again at each restart
	Code     *source.File       // in place of Path
	Executor engine.NewExecutor // the VM if nil

	// World is what each run lives in. A nil Stdout or Stderr becomes Output events.
	// A Stdin that can seek is rewound at each restart.
	World world.Config
	// Messages takes log messages and the debugger's remarks, in order with the
	// program's output. If it is nil they become Output events.
	Messages io.Writer
	// Sandbox, if set, confines each run. Its Timeout counts neither stops nor replays.
	Sandbox *engine.Sandbox
	// Prepare, if set, gets each run's program before it is loaded, to set limits.
	Prepare func(*engine.Program)

	// Recording, if set, is replayed in place of Path, and World supplies only the output.
	Recording *recording.Recording
	// History bounds what going back may cost. The zero Policy is right for most uses.
	History history.Policy

	StopAtEntry bool
	// Detached runs the program as if there were no debugger until [Session.Attach].
	// While a client is attached, it gets a copy of the output as events.
	Detached bool
}

// A Session is one program under the debugger, through any number of runs.
// Close it when done.
type Session struct {
	mail     mailbox
	outbox   *outbox
	done     chan struct{} // closed when the goroutine has ended
	ended    chan struct{} // closed when exit is set
	exit     Exit
	exitOnce sync.Once

	// The rest belongs to the Session's goroutine.
	config      Config
	messages    io.Writer
	attached    bool
	breakpoints []*breakpoint
	lastID      int
	spellings   map[string]string
	handles     handles
	functions   functions
	stops       int
	next        *run // loaded by Restart, and waiting for the present run to end
	run
}

// New loads the program, but does not start it. An error is one for [engine.Report].
func New(config Config) (*Session, error) {
	s := &Session{
		outbox: newOutbox(config.Detached), done: make(chan struct{}), ended: make(chan struct{}),
		attached: !config.Detached, spellings: map[string]string{},
	}
	s.mail.arrived = make(chan struct{}, 1)
	s.mail.poll = func() error { return s.poll(false) }
	if config.Executor == nil {
		config.Executor = engine.NewVM
	}
	config.World.Stdout = s.writer(config.World.Stdout, Stdout)
	config.World.Stderr = s.writer(config.World.Stderr, Stderr)
	s.config, s.messages = config, s.writer(config.Messages, Messages)
	first, err := s.loadRun()
	if err != nil {
		return nil, err
	}
	s.install(first)
	go s.live()
	return s, nil
}

func (s *Session) writer(given io.Writer, stream Stream) io.Writer {
	events := streamWriter{s.outbox, stream}
	switch {
	case given == nil:
		return events
	case !s.attached:
		return io.MultiWriter(given, events)
	}
	return given
}

// Start starts the program, and returns at once.
func (s *Session) Start(ctx context.Context) error {
	_, err := ask(ctx, s, withoutReply(func() error {
		if s.phase != loaded {
			return ErrStarted
		}
		s.phase = starting
		return nil
	}))
	return err
}

// Next waits for the next event. Output that is not read makes the program wait.
func (s *Session) Next(ctx context.Context) (Event, error) { return s.outbox.next(ctx) }

// Wait waits until a run has ended with no restart under way, and returns the
// first such Exit. It takes no events, and works while detached.
func (s *Session) Wait(ctx context.Context) (Exit, error) {
	select {
	case <-s.ended:
		return s.exit, nil
	case <-ctx.Done():
		return Exit{}, ctx.Err()
	}
}

// Pause asks the program to stop before its next statement, and returns at once.
// One that is blocked, or long in one statement, stops where it is. One that is
// stuck in a 最终 block after Quit or Restart is ended.
func (s *Session) Pause(context.Context) error {
	s.mail.requestPause()
	return nil
}

// Quit unwinds the program through its 最终 blocks, and returns at once. Nothing
// stops it on the way to its Exit.
func (s *Session) Quit(context.Context) error {
	s.mail.send(func() {
		s.mail.quit, s.mail.pause, s.mail.overdue = true, false, false
		s.mail.cancelEvaluation()
		s.mail.insist(func() bool { return s.mail.quit && s.mail.running != nil })
	})
	return nil
}

// Restart reads the source again, ends the present run as Quit does, but with no
// Exit, and starts another. Breakpoints stay, and count their hits afresh. If the
// source does not load, the error is a [*Fault] and nothing has changed.
func (s *Session) Restart(ctx context.Context) error {
	_, err := ask(ctx, s, withoutReply(func() error {
		next, err := s.loadRun()
		if err != nil {
			return s.fault(err)
		}
		s.discardNext()
		s.next = next
		if !s.ending {
			s.unwind = value.NewStop(0)
		}
		s.release()
		return nil
	}))
	return err
}

// Attach makes a detached program stoppable, and has events delivered from now on.
func (s *Session) Attach(ctx context.Context) error {
	_, err := ask(ctx, s, withoutReply(func() error {
		switch {
		case s.attached:
			return ErrAttached
		case s.phase == finished:
			return ErrClosed
		}
		s.attached = true
		s.outbox.mute(false)
		s.mail.locked(func() { s.mail.pause, s.mail.overdue = false, false })
		if s.phase == running && !s.ending {
			s.attachHook()
		}
		return nil
	}))
	return err
}

// Detach removes all breakpoints and any step, drops the unread events, and lets
// the program run on at full speed.
func (s *Session) Detach(ctx context.Context) error {
	s.mail.requestPause() // gets the program out of a condition that never ends
	_, err := ask(ctx, s, withoutReply(func() error {
		s.attached, s.breakpoints = false, nil
		clear(s.spellings)
		s.detachHook()
		s.rebind()
		s.outbox.mute(true)
		s.mail.locked(func() { s.mail.pause, s.mail.overdue = false, false })
		s.release()
		return nil
	}))
	return err
}

// Close ends the program, if need be without waiting for its 最终 blocks, and
// then the Session. To see their output, Quit and read up to the Exit first.
func (s *Session) Close() error {
	s.outbox.update(func() { s.outbox.closed = true })
	s.mail.send(func() { s.mail.close = true })
	err := s.Quit(context.Background())
	for range 2 {
		select {
		case <-s.done:
			return err
		case <-time.After(cleanupTime):
			s.mail.send(func() { s.mail.kill = true })
		}
	}
	return errors.Join(err, Refusal("程序卡在一个停不下来的操作里"))
}

// live is the Session's goroutine.
func (s *Session) live() {
	defer close(s.done)
	for {
		s.serveUntil(func(wishes signals) bool {
			return wishes.quit || wishes.close || s.phase == starting || s.next != nil
		})
		switch wishes := s.mail.read(); {
		case wishes.quit, wishes.close:
			s.discardNext()
			s.mail.locked(func() { s.mail.quit, s.mail.kill = false, false })
			if s.phase != finished {
				s.ending = true
				s.finish(nil)
			}
			if wishes.close {
				return
			}
		case s.next != nil:
			s.closeProgram()
			s.install(s.next)
			s.phase, s.next = starting, nil
		default:
			s.finish(s.execute())
		}
	}
}

func (s *Session) discardNext() {
	if s.next != nil {
		s.next.closeProgram()
		s.next = nil
	}
}

// attachHook has the executor report to the Session.
func (s *Session) attachHook() {
	s.hooked = true
	s.target.SetHook(hook{s})
	s.rebind()
}

// detachHook lets the program run as if there were no debugger.
func (s *Session) detachHook() {
	if !s.hooked {
		return
	}
	s.hooked, s.verdict = false, verdict{}
	s.setStep(nowhere())
	s.target.Select(nil)
	s.target.Arm(-1)
	s.target.SetHook(nil)
}
