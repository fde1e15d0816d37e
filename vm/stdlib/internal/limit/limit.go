// Package limit keeps work on a program's data within bounds, where the size of
// that work cannot be told beforehand.
package limit

import (
	"jishi/bytecode/source"
	"jishi/vm/value"
)

// A Meter follows a result that is built piece by piece. As the result grows,
// the Meter reserves its memory and lets the program be interrupted.
type Meter struct {
	used, nextCheck int64
}

const checkInterval = 1 << 16

// Add counts that many more bytes.
func (m *Meter) Add(rt *value.Runtime, bytes int) error {
	if m.used += int64(bytes); m.used < m.nextCheck {
		return nil
	}
	return m.check(rt, rt.Reserve(m.used, 1))
}

// Text notes that a text being built is about to have that many bytes in all.
func (m *Meter) Text(rt *value.Runtime, bytes int) error {
	if m.used = int64(bytes); m.used < m.nextCheck {
		return nil
	}
	return m.check(rt, rt.ReserveText(m.used))
}

func (m *Meter) check(rt *value.Runtime, refusal error) error {
	if refusal != nil {
		return refusal
	}
	m.nextCheck = m.used + max(checkInterval, m.used/8)
	if m.used <= value.MaxTextSize {
		m.nextCheck = min(m.nextCheck, value.MaxTextSize+1)
	}
	return rt.Poll()
}

// ListSize is roughly the bytes that a new list or dict takes besides its items.
const ListSize = 48

// A Path holds the containers that a recursive walk is inside.
type Path struct {
	containers []value.Value
}

// Enter descends into container, unless the data is too deep or contains itself.
func (p *Path) Enter(container value.Value) error {
	// A walk that is caught in a cycle repeats itself, so before long it meets
	// the container that lies halfway up its path.
	depth := len(p.containers)
	if depth == value.MaxNesting || depth > 0 && p.containers[depth/2] == container {
		return value.Errorf(source.RuntimeError, "递归层数太深了").WithHint("这份数据里装着它自己，或者嵌套得太深")
	}
	p.containers = append(p.containers, container)
	return nil
}

// Leave undoes the last Enter.
func (p *Path) Leave() { p.containers = p.containers[:len(p.containers)-1] }

// Depth returns how many containers have been entered and not left.
func (p *Path) Depth() int { return len(p.containers) }
