package engine

import (
	"fmt"
	"strconv"
	"sync"
	"time"

	"jishi/bytecode/source"
)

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
		p.abort(&source.Error{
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
