package trace

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"jishi/vm/value"
)

// A pair is a value of each of two programs, and the way to it.
type pair struct {
	a, b value.Value
	way  *way
}

// A way is a variable's name, or a field or key within another way.
type way struct {
	from *way
	name string
	key  value.Value
}

func (w *way) String() string {
	const shownSteps = 12
	text := ""
	for steps := 0; w.from != nil; w, steps = w.from, steps+1 {
		switch {
		case steps > shownSteps:
		case steps == shownSteps:
			text = "…" + text
		case w.key.IsSet():
			text = "[" + value.Preview(w.key, previewLimit) + "]" + text
		default:
			text = "." + w.name + text
		}
	}
	return w.name + text
}

// A likeness compares the values of two programs in full, without running either.
//
// A loop that appends to a list changes it as often as it is long, so comparing all of
// it each time would take quadratic time. A likeness therefore works on credit, which
// each event adds to. While that is spent, large values wait for a later look.
type likeness struct {
	credit  int64 // in items compared
	waiting []pair
	waits   map[any]int // positions in waiting, by container or else by variable
}

const (
	startingCredit = 50_000_000
	eventCredit    = 200
	maxWaiting     = 4096
	// containerCost is what opening a container costs beside its items.
	containerCost = 30
	// bytesPerItem is how much text costs as much as one item.
	bytesPerItem = 64
)

// differ returns the first parts of p that differ, or nil if they are alike or must wait.
func (l *likeness) differ(p pair) *pair {
	l.credit += eventCredit
	if l.credit > 0 {
		found, _ := l.search(math.MaxInt64, p)
		return found
	}
	found, finished := l.search(eventCredit/2, p)
	if !finished {
		l.wait(p)
	}
	return found
}

// wait keeps p for catchUp. Of a growing text it keeps only the latest form.
func (l *likeness) wait(p pair) {
	var key any = p.a
	if isScalar(p.a) {
		key = p.way.name
	}
	if at, known := l.waits[key]; known {
		l.waiting[at] = p
		return
	}
	if l.waits == nil {
		l.waits = map[any]int{}
	}
	l.waiting, l.waits[key] = append(l.waiting, p), len(l.waiting)
}

// overdue reports whether it is time to call catchUp.
func (l *likeness) overdue() bool {
	return len(l.waiting) >= maxWaiting || len(l.waiting) > 0 && l.credit > -eventCredit
}

// catchUp compares the values that have waited.
func (l *likeness) catchUp() *pair {
	found, _ := l.search(math.MaxInt64, l.waiting...)
	l.waiting = nil
	clear(l.waits)
	return found
}

// search gives up rather than spend more than budget. It takes work over.
func (l *likeness) search(budget int64, work ...pair) (found *pair, finished bool) {
	var opened map[[2]value.Value]bool
	for len(work) > 0 {
		p := work[len(work)-1]
		work = work[:len(work)-1]
		if opened[[2]value.Value{p.a, p.b}] {
			continue
		}
		cost := costOf(p.a)
		if budget -= cost; budget < 0 {
			return nil, false
		}
		if l.credit -= cost; !alikeOutside(p.a, p.b) {
			return &p, true
		}
		before := len(work)
		if work = appendParts(work, p); len(work) > before {
			if opened == nil {
				opened = map[[2]value.Value]bool{}
			}
			opened[[2]value.Value{p.a, p.b}] = true
			slices.Reverse(work[before:])
		}
	}
	return nil, true
}

func costOf(v value.Value) int64 {
	if size, opens := sizeOf(v); opens {
		return int64(size) + containerCost
	}
	if v.Is(value.KindText) {
		return int64(len(v.Str()) / bytesPerItem)
	}
	return 0
}

// sizeOf returns the number of parts in a value that has parts.
func sizeOf(v value.Value) (size int, opens bool) {
	switch v.Kind() {
	case value.KindList, value.KindDict, value.KindSet:
		return v.Len()
	case value.KindInstance:
		names, _ := v.Instance().Fields()
		return len(names), true
	}
	return 0, false
}

// alikeOutside compares all but the parts of a and b.
func alikeOutside(a, b value.Value) bool {
	switch size, opens := sizeOf(a); {
	case a.Kind() != b.Kind():
		return false
	case opens:
		other, _ := sizeOf(b)
		return size == other && (!a.Is(value.KindInstance) || a.Instance().Class().Name == b.Instance().Class().Name)
	case isScalar(a):
		return sameScalar(a, b)
	}
	return value.Preview(a, 0) == value.Preview(b, 0)
}

func isScalar(v value.Value) bool { return v.Kind() <= value.KindBytes }

// sameScalar compares two scalars of one kind as they are shown: 0.0 is not -0.0, and nan is nan.
func sameScalar(a, b value.Value) bool {
	switch a.Kind() {
	case value.KindText:
		return a.Str() == b.Str()
	case value.KindBytes:
		return a.Bytes() == b.Bytes()
	case value.KindBigInt:
		return a.BigInt().Cmp(b.BigInt()) == 0
	case value.KindDecimal:
		return a.Decimal().String() == b.Decimal().String()
	case value.KindFloat:
		return a == b || math.IsNaN(a.Float()) && math.IsNaN(b.Float())
	}
	return a == b
}

// appendParts appends the parts of two containers of one size, but for small, equal scalars.
func appendParts(work []pair, p pair) []pair {
	add := func(a, b value.Value, name string, key value.Value) {
		if a != b && (!isScalar(a) || a.Kind() != b.Kind() || costOf(a) > 0 || !sameScalar(a, b)) {
			work = append(work, pair{a, b, &way{p.way, name, key}})
		}
	}
	switch p.a.Kind() {
	case value.KindList:
		others := p.b.List().Items()
		for i, item := range p.a.List().Items() {
			if item != others[i] {
				add(item, others[i], "", value.Int(int64(i)))
			}
		}
	case value.KindInstance:
		names, fields := p.a.Instance().Fields()
		for i, name := range names {
			add(fields[i], p.b.Instance().Field(name), name, value.Value{})
		}
	case value.KindDict, value.KindSet:
		// By position, since a program can see the order, and keys may be objects.
		next, stop := iter.Pull2(p.b.Table().All())
		defer stop()
		for key, item := range p.a.Table().All() {
			otherKey, other, _ := next()
			if add(key, otherKey, "键()", value.Value{}); p.a.Is(value.KindDict) {
				add(item, other, "", key)
			}
		}
	}
	return work
}

// String says how the two values differ.
func (p *pair) String() string {
	a, b := shown(p.a), shown(p.b)
	sizeA, opens := sizeOf(p.a)
	switch sizeB, _ := sizeOf(p.b); {
	case p.a.Kind() != p.b.Kind():
	case opens && sizeA != sizeB:
		return fmt.Sprintf("%s：甲有 %d 项，乙有 %d 项", p.way, sizeA, sizeB)
	case p.a.Is(value.KindText) || a == b:
		return fmt.Sprintf("%s：%s", p.way, contrast(wholeText(p.a), wholeText(p.b)))
	}
	return fmt.Sprintf("%s：甲是 %s，乙是 %s", p.way, a, b)
}

func shown(v value.Value) string {
	if !v.IsSet() {
		return "（没有）"
	}
	return value.Preview(v, previewLimit)
}

func wholeText(v value.Value) string {
	switch v.Kind() {
	case value.KindText:
		return v.Str()
	case value.KindBytes:
		return fmt.Sprintf("%X", v.Bytes())
	}
	return value.Preview(v, 0)
}

// contrast shows two texts from where they differ.
func contrast(a, b string) string {
	const shownLength = 40
	same, at := 0, len(a)
	for i, r := range a {
		if end := i + len(string(r)); end > min(len(a), len(b)) || a[i:end] != b[i:end] {
			at = i
			break
		}
		same++
	}
	return fmt.Sprintf("从第 %d 个字符起，甲是 %s，乙是 %s", same+1,
		value.Preview(value.Str(a[at:]), shownLength), value.Preview(value.Str(b[at:]), shownLength))
}
