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

// add gives ses its id. It returns the sessions that are over and too old to keep their
// history, for the caller to close. To make room it forgets the oldest that is over.
func (t *sessions) add(ses *session) (stale []*session, _ error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return nil, errCancelled
	}
	over := slices.DeleteFunc(slices.Clone(t.all), func(other *session) bool { return !other.over.Load() })
	stale = over[:max(0, len(over)-maxHistories)]
	if len(t.all) == maxSessions {
		if len(over) == 0 {
			return nil, fmt.Errorf("同时最多有 %d 个调试会话；请先用 debug_stop 结束一个，比如最早的 %s", maxSessions, t.all[0].id)
		}
		stale = over[:max(1, len(stale))]
		t.all = slices.DeleteFunc(t.all, func(other *session) bool { return other == over[0] })
	}
	t.started++
	ses.id = "s" + strconv.Itoa(t.started)
	t.all = append(t.all, ses)
	return stale, nil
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
