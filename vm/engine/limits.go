package engine

import (
	"fmt"
	"strconv"
	"sync"
	"time"

	"jishi/bytecode/source"
)

// end stops the program for good, with an error that neither 捕获 nor 最终 sees. It
// may be called from any goroutine, and only the first call counts.
func (p *Program) end(cause *source.Error) {
	p.abort.Do(func() {
		p.cause = cause
		close(p.aborted)
		p.Runtime.Post(p.ended)
		p.World.Interrupt(cause)
	})
}

// ended returns the cause given to end, at the place that the program has reached.
// It posts itself again, so the program fails even if this error is dropped.
func (p *Program) ended() error {
	p.Runtime.Post(p.ended)
	return p.place(*p.cause)
}

// place returns e at the place that the program has reached.
func (p *Program) place(e source.Error) error {
	if depth := p.Executor.Depth(); depth >= 0 {
		frame := p.Executor.Frame(depth)
		e.File, e.Pos = frame.File, source.Pos{Line: int32(frame.At), Col: 1}
	}
	return &e
}

// A TimeLimit ends a program that has run for too long. Its methods may be called
// from any goroutine, and do nothing on nil, which is no limit.
type TimeLimit struct {
	mu      sync.Mutex
	timer   *time.Timer
	left    time.Duration // as of since
	since   time.Time
	running bool
}

// LimitTime ends the program for good once limit has passed. Time counts from now
// on, but not between [TimeLimit.Pause] and [TimeLimit.Resume]. Pause it for the
// last time when the program has ended.
//
// The program notices at its next loop round, call or wait. A single operation can
// take longer; [Sandbox] does not wait for that.
func (p *Program) LimitTime(limit time.Duration) *TimeLimit {
	expire := func() {
		p.end(&source.Error{
			Code:    source.RuntimeError,
			Message: fmt.Sprintf("执行超时：运行时间超过了沙箱的上限（%s 秒）", strconv.FormatFloat(limit.Seconds(), 'f', -1, 64)),
			Hint:    "看看是不是有停不下来的循环",
		})
	}
	return &TimeLimit{left: limit, since: time.Now(), running: true, timer: time.AfterFunc(limit, expire)}
}

// Pause stops the clock, if it runs.
func (t *TimeLimit) Pause() {
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.running {
		t.timer.Stop()
		t.running, t.left = false, t.left-time.Since(t.since)
	}
}

// Resume starts the clock, if it is paused.
func (t *TimeLimit) Resume() {
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.running {
		t.running, t.since = true, time.Now()
		t.timer.Reset(t.left)
	}
}

// memoryCheckInterval is the least time between two checks of a program's memory.
const memoryCheckInterval = 10 * time.Millisecond

// A memoryLimit watches what one program holds. Large allocations are charged before
// they are made, and small ones are found by checking now and then.
type memoryLimit struct {
	program *Program
	limit   int64
	timer   *time.Timer
	// due is how much the process may have allocated in all before the program is
	// measured again.
	due int64
}

// LimitMemory ends the program for good once its values take more than about that
// many bytes. Other programs in the process do not count.
func (p *Program) LimitMemory(bytes int64) {
	m := &memoryLimit{program: p, limit: bytes}
	// The request sets the timer again, so a program that is paused costs nothing.
	m.timer = time.AfterFunc(memoryCheckInterval, func() { p.Runtime.Post(m.checkAgain) })
	p.memory, p.Runtime.Charge = m, m.check
}

// checkAgain lets the program run for at least as long as the check took.
func (m *memoryLimit) checkAgain() error {
	start := time.Now()
	err := m.check(0)
	m.timer.Reset(max(memoryCheckInterval, time.Since(start)))
	return err
}

// check fails unless the program has room for that many more bytes. No 捕获 or 最终
// sees the error, but a debugger does, and so loses only the expression that was too large.
//
// Measuring walks all its values. The counters of the whole process are cheap to
// read, and mostly spare that: no program holds more than the process does, or has
// grown by more than the process has allocated.
func (m *memoryLimit) check(more int64) error {
	held, allocated := metric(heapHeld), metric(heapAllocated)
	if held+more <= m.limit || allocated+more <= m.due {
		return nil
	}
	p := m.program
	if live := p.Runtime.Measure(p.Executor); live+more <= m.limit {
		// The floor keeps a program that lives near its limit from crawling.
		m.due = allocated + max(m.limit-live, m.limit/4)
		return nil
	}
	return p.place(source.Error{
		Code:    source.RuntimeError,
		Message: fmt.Sprintf("占用的内存超过了沙箱的上限（%d MiB）", m.limit>>20),
		Hint:    growthHint,
	})
}
