package trace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"jishi/bytecode/source"
	"jishi/debug/recording"
	"jishi/vm/engine"
	"jishi/vm/value"
	"jishi/vm/world"
)

// A side is one of two runs in a comparison. It is a coroutine, which runs only
// while its next event is wanted.
type side struct {
	title    string
	program  *engine.Program
	main     *source.File
	follower *follower
	streams  [2]lineBuffer

	now     event
	failure error // what keeps it from being compared any further
	next    func() (event, bool)
	stop    func()
}

// newSide returns a side without a program yet, and the World that this must print to.
func newSide(title string, c world.Config) (*side, world.Config) {
	s := &side{title: title, streams: [2]lineBuffer{{name: "输出"}, {name: "错误输出"}}}
	c.Stdout, c.Stderr = &s.streams[0], &s.streams[1]
	return s, c
}

// open makes the program for a file. replays tells that one of the two files is a recording.
func (s *side) open(name string, replays bool, c world.Config, executor engine.NewExecutor) (err error) {
	if replays && recording.IsFile(name) {
		r, err := recording.Load(name)
		if err == nil {
			s.main = r.Main
			s.program, err = r.NewProgram(c, executor)
		}
		return err
	}
	if s.main, err = engine.ReadFile(name); err != nil {
		return err
	}
	if replays {
		return engine.Exitf(engine.StatusUsage, "「%s」不是录制文件。只能对比两个程序，或者两个录制文件。", name)
	}
	s.program = engine.New(world.New(c), executor)
	return nil
}

// load prepares the run. Even if it fails, stop must be called.
func (s *side) load(ctx context.Context, replays bool) error {
	p := s.program
	var yield func(event) bool
	emit := func(e event) error {
		if e.kind == starts || yield(e) {
			return nil
		}
		p.Executor.SetHook(nil)
		yield = func(event) bool { return true }
		return value.NewStop(0)
	}
	s.follower = follow(p, func() error { return s.emitOutput(emit, false) }, emit)
	topLevel, err := p.Load(s.main)

	s.next, s.stop = iter.Pull(func(to func(event) bool) {
		yield = to
		_, ended := p.Run(ctx, topLevel)
		if ended = cmp.Or(ended, p.Close()); replays {
			ended = recording.Verdict(p, ended)
		}
		_, isFault := errors.AsType[*engine.Fault](ended)
		if isFault || ctx.Err() != nil || replays && world.KindOf(ended) == world.Departed {
			s.failure = cmp.Or(context.Cause(ctx), ended)
		} else if s.emitOutput(emit, true) == nil && s.follower.finish() == nil {
			yield(s.ending(ended))
		}
	})
	return err
}

// advance runs on to the next event.
func (s *side) advance() error {
	s.now, _ = s.next()
	return s.failure
}

// here returns an event in the innermost statement.
func (s *side) here(k kind, name, text string) (e event) {
	if depth := len(s.follower.frames) - 1; depth >= 0 {
		e = s.follower.eventAt(depth, k, name)
	}
	e.kind, e.text = k, text
	return e
}

func (s *side) ending(err error) event {
	var how string
	switch report, status := engine.Report(err); {
	case status == 0:
	case report == "":
		how = fmt.Sprintf("退出码 %d", status)
	case world.IsFatal(err):
		how = err.Error()
	default:
		how = engine.Describe(err).Error()
	}
	return s.here(ends, "", how)
}

// emitOutput makes an event of each finished line, so that it does not matter how
// many calls have printed it.
func (s *side) emitOutput(emit func(event) error, all bool) error {
	if err := s.program.World.Flush(); err != nil {
		return err
	}
	for i := range s.streams {
		stream := &s.streams[i]
		for line := stream.take(all); line != ""; line = stream.take(all) {
			if err := emit(s.here(prints, stream.name, line)); err != nil {
				return err
			}
		}
	}
	return nil
}

// describe words the present event and the calls that have led to it.
func (s *side) describe() string {
	const shownFrames = 10
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n  %s", s.title, s.now)
	frames := s.follower.frames[:min(s.now.depth+1, len(s.follower.frames))]
	for depth, fr := range slices.Backward(frames) {
		number, line := len(frames)-1-depth, fr.Line
		if number == 0 {
			line = s.now.Line
		}
		if number < shownFrames || depth == 0 {
			fmt.Fprintf(&b, "\n  #%d %s  %s:%d  %s", number, fr.function.label(), fr.File.Name, line, cut(strings.TrimSpace(fr.File.Line(line))))
		} else if number == shownFrames {
			fmt.Fprintf(&b, "\n  …（省略 %d 层）", depth)
		}
	}
	return b.String()
}

// maxLine is where a line of output is cut into several events.
const maxLine = 64 << 10

// A lineBuffer holds what a program has printed to one stream and is not compared yet.
type lineBuffer struct {
	name     string
	mu       sync.Mutex // a World's timer writes too
	text     bytes.Buffer
	searched int // so many bytes of text hold no line break
}

func (b *lineBuffer) Write(text []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(text)
}

// take returns the next line, or "". With all, that need not be finished.
func (b *lineBuffer) take(all bool) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	size := min(b.text.Len(), maxLine)
	if end := bytes.IndexByte(b.text.Bytes()[b.searched:size], '\n'); end >= 0 {
		size = b.searched + end + 1
	} else if !all && size < maxLine {
		b.searched = size
		return ""
	}
	b.searched = 0
	return string(b.text.Next(size))
}
