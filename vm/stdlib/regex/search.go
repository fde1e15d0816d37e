package regex

import (
	"context"
	"errors"
	"time"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"

	"jishi/bytecode/source"
	"jishi/vm/value"
)

// Only a timeout stops regexp2 inside a match. So a search starts on the program's
// goroutine with a short one. If that passes, or the subject is long, it goes on in
// the background while the program stays ready for Ctrl-C and its time limit.
const (
	quickTimeout = 50 * time.Millisecond
	longSubject  = 1 << 18 // code points
	pollInterval = 10 * time.Millisecond

	// Finding one match may take so long before the pattern counts as too complex.
	baseTimeout    = 2 * time.Second
	timeoutPerRune = time.Microsecond

	// batchSize is how many spans are gathered before they are handed on.
	batchSize = 1 << 16
)

// A span is a range of code points. Both ends are -1 for a group that took no part.
type span struct{ start, end int32 }

// A match is the span of the whole, then that of each group.
type match []span

// A search walks through the matches in one subject.
type search struct {
	rt      *value.Runtime
	pattern *pattern
	subject string
	buffers
	empty      value.Value // the text, shared by all empty matches
	background bool

	at   int  // where the next match may start
	mode mode // of the next match
	done bool
}

// buffers pass from one short search to the next.
type buffers struct {
	runes   []rune // of the subject
	batch   []span // of matches found and not yet handed on
	scratch []byte
}

func newSearch(rt *value.Runtime, p *pattern, subject string, spare *buffers) (*search, error) {
	s := &search{rt: rt, pattern: p, subject: subject, buffers: *spare, empty: rt.Str("")}
	*spare = buffers{}
	if len(subject) > cap(s.runes) {
		length := value.Str(subject).Text().Len()
		if err := rt.Reserve(int64(length), utf8.UTFMax); err != nil {
			return nil, err
		}
		if length > cap(s.runes) {
			s.runes = make([]rune, 0, length) // slices.Grow would clear it, which holds up the collector
		}
	}
	runes := s.runes
	for _, r := range subject {
		runes = append(runes, r)
	}
	if s.runes = runes; len(runes) >= longSubject {
		s.moveToBackground()
	}
	return s, nil
}

// handOver ends s. A search in the background may have been given up, and still be at work.
func (s *search) handOver(spare *buffers) {
	if !s.background {
		*spare = buffers{s.runes[:0], s.batch[:0], s.scratch[:0]}
	}
}

func (s *search) moveToBackground() {
	s.pattern = s.pattern.withTimeout(baseTimeout + time.Duration(len(s.runes))*timeoutPerRune)
	s.background = true
}

// first returns the first match in a mode, or nil.
func (s *search) first(m mode) (match, error) {
	s.mode = m
	if err := s.next(1); err != nil {
		return nil, err
	}
	if len(s.batch) == 0 {
		return nil, nil
	}
	return s.batch, nil
}

// each lends every match to visit, in order.
func (s *search) each(visit func(match) error) error {
	for size := s.pattern.groups + 1; !s.done; s.batch = s.batch[:0] {
		if err := s.next(batchSize); err != nil {
			return err
		}
		for rest := s.batch; len(rest) > 0; rest = rest[size:] {
			if err := visit(rest[:size]); err != nil {
				return err
			}
		}
	}
	return nil
}

// next adds matches to the batch until it has that many spans or there are no more.
func (s *search) next(spans int) (err error) {
	if !s.background {
		if err = s.fill(spans, s.rt.Poll); errors.Is(err, regexp2.ErrMatchTimeout) {
			s.moveToBackground()
		}
	}
	if s.background {
		err = s.fillInBackground(spans)
	}
	if errors.Is(err, regexp2.ErrMatchTimeout) || errors.Is(err, regexp2.ErrBacktrackingStackLimit) {
		return value.Errorf(source.RuntimeError,
			"正则太复杂：回溯超过 20000000 步还没算完（多半是嵌套量词，如 (a+)+）。请改写模式，别让两个量词套在一起")
	}
	return err
}

// fillInBackground may give up on its goroutine, which then ends at the next match
// or timeout. It works on a copy of s, and on engines that nobody else has.
func (s *search) fillInBackground(spans int) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	worker, finished, panicked := *s, make(chan error, 1), make(chan any, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				panicked <- cause
			}
		}()
		finished <- worker.fill(spans, ctx.Err)
	}()
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case err := <-finished:
			*s = worker
			return err
		case cause := <-panicked:
			panic(cause) // here the engine can report it
		case <-ticker.C:
			if err := s.rt.Poll(); err != nil {
				return err
			}
		}
	}
}

// fill is next on one goroutine. After a failure it can be called again.
func (s *search) fill(spans int, poll func() error) error {
	for !s.done && len(s.batch) < spans {
		engine, err := s.pattern.engine(s.mode)
		if err != nil {
			return err
		}
		var stopped bool
		var interruption error
		err = engine.FindRunesMatches(s.runes, s.at, func(view regexp2.MatchView) bool {
			wasAnywhere := s.mode == anywhere
			s.add(view)
			interruption = poll()
			stopped = interruption != nil || len(s.batch) >= spans || !wasAnywhere || s.mode != anywhere
			return !stopped
		})
		switch {
		case err != nil:
			return err
		case interruption != nil:
			return interruption
		case stopped:
		case s.mode == nonEmptyHere:
			s.moveOn()
		default:
			s.done = true
		}
	}
	return nil
}

// add takes a match. After an empty one Python looks for a longer one at the same
// place, where regexp2 would move on.
func (s *search) add(view regexp2.MatchView) {
	for group := range s.pattern.groups + 1 {
		part := span{-1, -1}
		if start, length, ok := view.GroupRange(group); ok {
			part = span{int32(start), int32(start + length)}
		}
		s.batch = append(s.batch, part)
	}
	start, length, _ := view.GroupRange(0)
	switch s.at, s.mode = start+length, anywhere; {
	case length > 0:
	case s.pattern.greedy:
		s.moveOn()
	default:
		s.mode = nonEmptyHere
	}
}

// moveOn leaves a place where no more matches start.
func (s *search) moveOn() { s.at, s.mode, s.done = s.at+1, anywhere, s.at == len(s.runes) }

// from returns the span from start to the end of the subject.
func (s *search) from(start int32) span { return span{start, int32(len(s.runes))} }

func (s *search) appendText(dst []byte, part span) []byte {
	switch {
	case part.start < 0:
		return dst
	case len(s.runes) == len(s.subject):
		return append(dst, s.subject[part.start:part.end]...)
	}
	for _, r := range s.runes[part.start:part.end] {
		dst = utf8.AppendRune(dst, r)
	}
	return dst
}

// text returns a part of the subject, or absent for a group that took no part.
func (s *search) text(part span, absent value.Value) value.Value {
	switch {
	case part.start < 0:
		return absent
	case part.end == part.start:
		return s.empty
	case part.end == part.start+1:
		return s.rt.Char(s.runes[part.start])
	}
	s.scratch = s.appendText(s.scratch[:0], part)
	return s.rt.StrOf(s.scratch)
}
