package value

import "slices"

// moves lets a cursor keep its place when entries move up. Each entry has a
// serial number, which is its position unless moves says otherwise.
type moves struct {
	serials []int // of the entries that compact last kept
	dropped int   // what to add to the position of a later one
}

func (t *Table) serial(at int) int {
	switch {
	case t.moved == nil:
		return at
	case at < len(t.moved.serials):
		return t.moved.serials[at]
	}
	return at + t.moved.dropped
}

// position returns the place of the first entry whose serial number is not below serial.
func (t *Table) position(serial int) int {
	if t.moved == nil {
		return serial
	}
	if at := serial - t.moved.dropped; at >= len(t.moved.serials) {
		return at
	}
	at, _ := slices.BinarySearch(t.moved.serials, serial)
	return at
}

// noteMoves is called before the removed entries are dropped.
func (t *Table) noteMoves() {
	moved := &moves{make([]int, 0, t.live), t.serial(len(t.entries)) - t.Len()}
	for at := int(t.first); at < len(t.entries); at++ {
		if t.entries[at].key.IsSet() {
			moved.serials = append(moved.serials, t.serial(at))
		}
	}
	t.moved = moved
}
