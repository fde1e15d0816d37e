package engine

import (
	"fmt"
	"time"

	"jishi/bytecode/source"
)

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
