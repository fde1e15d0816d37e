package trace

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

const (
	samplePeriod = time.Millisecond
	// maxSampleDepth is how many of the innermost calls a sample keeps.
	maxSampleDepth = 256
)

// A Profile tells in which statements the wall-clock time of a run went. The zero
// value is empty.
//
// A timer only raises a flag. The end of the running statement then takes the
// sample, so a slow built-in is charged to the line that called it.
type Profile struct {
	due   atomic.Bool
	timer *time.Timer // nil until the first statement

	main          *function // the top level of the main file; nil until that is loaded
	started, last time.Time
	locations     []*statement
	ids           map[*statement]uint64 // positions in locations, from 1
	samples       []*sample
	byStack       map[string]*sample
}

type sample struct {
	stack   []uint64 // location ids, innermost first
	leaf    *statement
	count   int64
	elapsed time.Duration
}

// heed takes a sample of stack, whose innermost statement is ending, if one is due.
func (p *Profile) heed(stack []*statement) {
	switch {
	case p.due.Load():
		p.due.Store(false)
		p.take(stack)
		p.timer.Reset(samplePeriod)
	case p.timer == nil:
		p.ids, p.byStack = map[*statement]uint64{}, map[string]*sample{}
		p.timer = time.AfterFunc(samplePeriod, func() { p.due.Store(true) })
		p.started = time.Now()
		p.last = p.started
	}
}

func (p *Profile) stop(stack []*statement) {
	if len(stack) > 0 {
		p.timer.Stop()
		p.take(stack)
	}
}

// take charges the time since the last sample to stack.
func (p *Profile) take(stack []*statement) {
	var key []byte
	ids := make([]uint64, 0, maxSampleDepth)
	for _, s := range slices.Backward(stack[max(0, len(stack)-maxSampleDepth):]) {
		if p.ids[s] == 0 {
			p.locations = append(p.locations, s)
			p.ids[s] = uint64(len(p.locations))
		}
		key, ids = binary.AppendUvarint(key, p.ids[s]), append(ids, p.ids[s])
	}
	s := p.byStack[string(key)]
	if s == nil {
		s = &sample{stack: slices.Clone(ids), leaf: stack[len(stack)-1]}
		p.samples, p.byStack[string(key)] = append(p.samples, s), s
	}
	now := time.Now()
	s.count, s.elapsed, p.last = s.count+1, s.elapsed+now.Sub(p.last), now
}

// Empty reports whether no program got as far as running.
func (p *Profile) Empty() bool { return p.main == nil }

// Summary gives the time of the run and its slowest lines.
func (p *Profile) Summary() string {
	const shown = 5
	own := map[*statement]time.Duration{}
	for _, s := range p.samples {
		own[s.leaf] += s.elapsed
	}
	slowest := slices.DeleteFunc(slices.Clone(p.locations), func(s *statement) bool { return own[s] == 0 })
	slices.SortStableFunc(slowest, func(a, b *statement) int { return cmp.Compare(own[b], own[a]) })

	total := p.last.Sub(p.started)
	var b strings.Builder
	fmt.Fprintf(&b, "剖析：共 %.1f 毫秒", total.Seconds()*1000)
	if total < 10*samplePeriod {
		return b.String() + "，时间太短，看不出哪里慢"
	}
	b.WriteString("，最花时间的是")
	for _, s := range slowest[:min(shown, len(slowest))] {
		fmt.Fprintf(&b, "\n  %5.1f%%  %s  %s:%d  %s", 100*own[s].Seconds()/total.Seconds(),
			s.function.label(), s.File.Name, s.Line, cut(strings.TrimSpace(s.File.Line(s.Line))))
	}
	return b.String()
}
