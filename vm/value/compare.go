package value

import (
	"cmp"
	"math"
	"math/big"
	"strings"
	"unsafe"

	"jishi/vm/value/decimal"
)

// MaxNesting is how deep containers may lie in one another for comparing and
// display. Deeper data gets the recursion error.
const MaxNesting = 250_000

// An Order is the outcome of comparing two values.
type Order int8

// The orders. The first three are the results of [cmp.Compare].
const (
	Before Order = iota - 1
	Tied
	After
	Unordered    // a NaN decided, so every ordering operator gives 假
	Incomparable // the types have no order
)

// Same reports whether a 是 b.
func Same(a, b Value) bool {
	if a.Kind() != b.Kind() {
		return false
	}
	switch a.Kind() {
	case KindBigInt, KindFloat, KindDecimal, KindText, KindBytes:
		return equalScalars(a, b)
	}
	return a == b
}

// Equal reports whether a == b.
func Equal(a, b Value) (bool, error) {
	if !isContainer(a) {
		return equalScalars(a, b), nil
	}
	var c comparer
	if a != b && a.Is(KindList) && b.Is(KindList) {
		order, err := c.compareLists(a.List().items, b.List().items, trail{depth: 1})
		return order == Tied, err
	}
	order, err := c.compare(a, b, trail{})
	return order == Tied, err
}

// Compare orders a and b.
func Compare(a, b Value) (Order, error) {
	switch {
	case a.IsInt() && b.IsInt():
		return Order(cmp.Compare(a.Int(), b.Int())), nil
	case a.IsFloat() && b.IsFloat():
		return compareFloats(a.Float(), b.Float()), nil
	case oneIsBig(a, b):
		return compareIntegers(a, b), nil
	case a.Is(KindText) && b.Is(KindText) && a.Text().IsTiny() && b.Text().IsTiny():
		return compareTiny(a.Text(), b.Text()), nil
	case a.Is(KindList) && b.Is(KindList):
		var c comparer
		return c.compareLists(a.List().items, b.List().items, trail{ordering: true, depth: 1})
	}
	return compareScalars(a, b), nil
}

// Less reports whether a < b.
func (rt *Runtime) Less(a, b Value) (bool, error) { return rt.ordered(a, b, Before, Before) }

// LessEqual reports whether a <= b.
func (rt *Runtime) LessEqual(a, b Value) (bool, error) { return rt.ordered(a, b, Before, Tied) }

// Greater reports whether a > b.
func (rt *Runtime) Greater(a, b Value) (bool, error) { return rt.ordered(a, b, After, After) }

// GreaterEqual reports whether a >= b.
func (rt *Runtime) GreaterEqual(a, b Value) (bool, error) { return rt.ordered(a, b, After, Tied) }

func (rt *Runtime) ordered(a, b Value, either, or Order) (bool, error) {
	order, err := Compare(a, b)
	if err == nil && order == Incomparable {
		err = TypeErrorf("不能比较「%s」和「%s」", rt.Show(a), rt.Show(b))
	}
	return order == either || order == or, err
}

func isContainer(v Value) bool { return v.Kind()-KindList <= KindSet-KindList }

// equalScalars is == where a is no container.
func equalScalars(a, b Value) bool {
	switch {
	case a.Is(KindText) && b.Is(KindText):
		return a.Text().Equal(b.Text())
	case a.IsFloat() && b.IsFloat():
		return a.Float() == b.Float()
	case a.p == b.p:
		return a.n == b.n
	case a.HasFields() || a.Is(KindBigInt) && b.IsInt():
		return false
	}
	return compareScalars(a, b) == Tied
}

// compareScalars orders anything but two lists.
func compareScalars(a, b Value) Order {
	if a.Is(KindText) && b.Is(KindText) {
		return Order(strings.Compare(a.Str(), b.Str()))
	}
	switch max(rankOf(a), rankOf(b)) {
	case rankInt:
		return Order(cmp.Compare(a.Int(), b.Int()))
	case rankBigInt:
		return compareIntegers(a, b)
	case rankFloat:
		return compareWithFloat(a, b)
	case rankDecimal:
		return compareWithDecimal(a, b)
	}
	if a.Is(KindBytes) && b.Is(KindBytes) {
		return Order(strings.Compare(a.Bytes(), b.Bytes()))
	}
	return compareOrdinals(a, b)
}

// compareWithFloat is exact, also for an integer that no float can hold.
func compareWithFloat(a, b Value) Order {
	x, xExact := exactFloat(a)
	y, yExact := exactFloat(b)
	switch {
	case xExact && yExact || math.IsNaN(x) || math.IsNaN(y):
		return compareFloats(x, y)
	case !xExact:
		return Order(new(big.Float).SetInt(a.BigInt()).Cmp(big.NewFloat(y)))
	}
	return Order(big.NewFloat(x).Cmp(new(big.Float).SetInt(b.BigInt())))
}

func compareFloats(x, y float64) Order {
	switch {
	case x < y:
		return Before
	case x > y:
		return After
	case x == y:
		return Tied
	}
	return Unordered
}

func exactFloat(v Value) (float64, bool) {
	if v.IsFloat() {
		return v.Float(), true
	}
	return float64(v.Int()), !v.Is(KindBigInt) && -maxExactInt <= v.Int() && v.Int() <= maxExactInt
}

func compareWithDecimal(a, b Value) Order {
	// Every 精确小数 is finite, so against an infinity or a NaN any will do.
	if a.IsFloat() && !isFinite(a.Float()) {
		return compareWithFloat(a, Int(0))
	}
	if b.IsFloat() && !isFinite(b.Float()) {
		return compareWithFloat(Int(0), b)
	}
	x, errA := ToDecimal(a)
	y, errB := ToDecimal(b)
	if errA != nil || errB != nil {
		return Incomparable
	}
	return Order(decimal.Compare(x, y))
}

// A comparer walks two containers side by side. It remembers the pairs that
// were costly to find equal, or shared parts could take exponential time.
type comparer struct {
	steps int
	equal map[pair]bool
}

type pair struct{ a, b unsafe.Pointer }

// A trail is what a comparison knows of the way that led to it.
type trail struct {
	ordering bool // an order is wanted, not only equality
	depth    int32
	landmark pair // the pair at the last depth that was a power of two; meeting it again is a cycle
}

// compare takes a part for equal to itself. Without ordering, any result but
// Tied means unequal.
func (c *comparer) compare(a, b Value, t trail) (order Order, err error) {
	const worthRemembering = 4096
	here := pair{a.p, b.p}
	switch {
	case a == b:
		return Tied, nil
	case !isContainer(a) || a.Kind() != b.Kind():
		return compareScalars(a, b), nil
	case here == t.landmark || t.depth == MaxNesting:
		return Unordered, RecursionError()
	case c.equal != nil && c.equal[here]:
		return Tied, nil
	}
	if t.depth++; t.depth&(t.depth-1) == 0 {
		t.landmark = here
	}
	start := c.steps
	if a.Is(KindList) {
		order, err = c.compareLists(a.List().items, b.List().items, t)
	} else {
		t.ordering = false
		order, err = c.compareTables(a.Table(), b.Table(), t)
	}
	if order == Tied && c.steps-start > worthRemembering && t.depth > 1 {
		if c.equal == nil {
			c.equal = map[pair]bool{}
		}
		c.equal[here] = true
	}
	return order, err
}

func (c *comparer) compareLists(a, b []Value, t trail) (Order, error) {
	if t.ordering || len(a) == len(b) {
		c.steps += len(a)
		for i, x := range a[:min(len(a), len(b))] {
			if y := b[i]; x == y {
				continue
			} else if x.IsInt() && y.IsInt() {
				return Order(cmp.Compare(x.Int(), y.Int())), nil
			} else if order, err := c.compare(x, y, t); order != Tied {
				return order, err
			}
		}
	}
	return Order(cmp.Compare(len(a), len(b))), nil
}

func (c *comparer) compareTables(a, b *Table, t trail) (Order, error) {
	if a.Len() != b.Len() {
		return Incomparable, nil
	}
	c.steps += a.Len()
	for key, x := range a.All() {
		place := b.Find(key)
		if place < 0 {
			return Incomparable, nil
		}
		if order, err := c.compare(x, b.At(place), t); order != Tied {
			return Incomparable, err
		}
	}
	return Tied, nil
}

// IndexOf returns the position of the first of items that equals v, or -1.
func IndexOf(items []Value, v Value) (int, error) {
	for i, item := range items {
		switch {
		case item.p == v.p:
			// One object, or two numbers of one kind, where only the zeros are equal in unlike bits.
			if item.n == v.n || v.IsFloat() && item.Float() == v.Float() {
				return i, nil
			}
		case item.Is(KindText) && v.Is(KindText):
			if item.Text().size == v.Text().size && item.Text().Equal(v.Text()) {
				return i, nil
			}
		default:
			if equal, err := Equal(item, v); equal || err != nil {
				return i, err
			}
		}
	}
	return -1, nil
}

// Contains reports whether item 在 container.
func (rt *Runtime) Contains(container, item Value) (bool, error) {
	switch container.Kind() {
	case KindDict:
		if item.Hashable() {
			return container.Table().Has(item), nil
		}
	case KindSet:
		return item.Hashable() && container.Table().Has(item), nil
	case KindText:
		if item.Is(KindText) {
			return container.Text().Has(item.Text()), nil
		}
	case KindList:
		at, err := IndexOf(container.List().items, item)
		return at >= 0, err
	case KindBytes:
		return bytesContain(container.Bytes(), item)
	case KindInstance:
		if container.Iterable() {
			items, err := rt.Items(container)
			if err != nil {
				return false, err
			}
			at, err := IndexOf(items, item)
			return at >= 0, err
		}
	}
	return false, TypeErrorf("「%s」不能在「%s」里找", rt.Show(item), container.TypeName())
}

func bytesContain(s string, item Value) (bool, error) {
	if item.Is(KindBytes) {
		return strings.Contains(s, item.Bytes()), nil
	}
	if n, ok := AsIndex(item); ok && !item.Is(KindBool) {
		return uint(n) <= math.MaxUint8 && strings.IndexByte(s, byte(n)) >= 0, nil
	}
	return false, TypeErrorf("不能在字节里找「%s」", item.TypeName())
}
