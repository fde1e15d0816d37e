package mcp

import (
	"fmt"
	"slices"
	"strconv"
	"sync"

	"jishi/vm/engine"
)

// sessions is the table of debug sessions.
type sessions struct {
	mu      sync.Mutex
	all     []*session // oldest first
	started int
	closed  bool
}

// add gives ses its id. To make room it forgets the oldest session whose end has been reported.
func (t *sessions) add(ses *session) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return errCancelled
	}
	if len(t.all) == maxSessions {
		i := slices.IndexFunc(t.all, func(other *session) bool { return other.closed.Load() })
		if i < 0 {
			return fmt.Errorf("同时最多有 %d 个调试会话；请先用 debug_stop 结束一个，比如最早的 %s", maxSessions, t.all[0].id)
		}
		t.all = slices.Delete(t.all, i, i+1)
	}
	t.started++
	ses.id = "s" + strconv.Itoa(t.started)
	t.all = append(t.all, ses)
	return nil
}

func (t *sessions) find(id string) (*session, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := slices.IndexFunc(t.all, func(ses *session) bool { return ses.id == id }); i >= 0 {
		return t.all[i], nil
	}
	return nil, fmt.Errorf("没有「%s」这个调试会话，它可能已经结束了；用 debug_start 可以开始一个新的", engine.Clip(id, maxLine))
}

func (t *sessions) remove(ses *session) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.all = slices.DeleteFunc(t.all, func(other *session) bool { return other == ses })
}

// removeAll empties the table for good.
func (t *sessions) removeAll() (all []*session) {
	t.mu.Lock()
	defer t.mu.Unlock()
	all, t.all, t.closed = t.all, nil, true
	return all
}
