package builtins

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"jishi/vm/value"
)

// Sorting works on ranks: numbers of 64 bits that order the keys as far as so
// few bits can. Ranks are sorted by radix, and keys are compared only where
// their ranks tie.

const (
	maxInserted      = 8   // so few items out of place are simply inserted
	maxShortIntegers = 64  // and so are all of a short list with integer keys
	minRadixSort     = 128 // for fewer items a pass over all 256 digits costs too much
)

var errIncomparable = errors.New("builtins: keys have no order")

// A ranked is an item of the list being sorted. It holds no pointer, so moving
// it does not involve the collector.
type ranked struct {
	rank uint64
	at   int
}

// sortItems sorts items stably by keys, which may be the same slice and is
// spoilt. After a failure items holds what it held, in some order.
func sortItems(rt *value.Runtime, items, keys []value.Value) error {
	inOrder := 1
	for inOrder < len(keys) && keys[inOrder-1].IsInt() && keys[inOrder].IsInt() && keys[inOrder-1].Int() <= keys[inOrder].Int() {
		inOrder++
	}
	for ; inOrder < len(keys); inOrder++ {
		if less, err := lessKey(keys[inOrder], keys[inOrder-1]); err != nil {
			return err
		} else if less {
			break
		}
	}
	if len(keys) <= maxShortIntegers && !slices.ContainsFunc(keys, func(key value.Value) bool { return !key.IsInt() }) {
		insertIntegers(items, keys, inOrder)
		return nil
	}
	if len(keys)-inOrder <= maxInserted {
		return insertItems(items, keys, inOrder)
	}
	if err := rt.Reserve(int64(len(items)), 3*value.ItemSize); err != nil {
		return err
	}
	order, err := sortedOrder(rt, keys)
	if err != nil {
		return err
	}
	unsorted := slices.Clone(items)
	for i, r := range order {
		items[i] = unsorted[r.at]
	}
	return nil
}

func lessKey(a, b value.Value) (bool, error) {
	if a.IsInt() && b.IsInt() {
		return a.Int() < b.Int(), nil
	}
	order, err := value.Compare(a, b)
	if err == nil && order == value.Incomparable {
		err = errIncomparable
	}
	return order == value.Before, err
}

// insertItems moves each item from start on to its place among those before it.
func insertItems(items, keys []value.Value, start int) error {
	for i := start; i < len(keys); i++ {
		place, err := placeOf(keys[:i], keys[i], lessKey)
		if err != nil {
			return err
		}
		moveBack(items, i, place)
		if &keys[0] != &items[0] {
			moveBack(keys, i, place)
		}
	}
	return nil
}

// insertIntegers is insertItems without a call, for keys of 64 bits.
func insertIntegers(items, keys []value.Value, start int) {
	for i := start; i < len(keys); i++ {
		item, key, place := items[i], keys[i], i
		for ; place > 0 && key.Int() < keys[place-1].Int(); place-- {
			items[place], keys[place] = items[place-1], keys[place-1]
		}
		items[place], keys[place] = item, key
	}
}

// placeOf returns the position in sorted after all that x is not less than.
func placeOf[T any](sorted []T, x T, less func(a, b T) (bool, error)) (int, error) {
	low, high := 0, len(sorted)
	for low < high {
		middle := low + (high-low)/2
		switch before, err := less(x, sorted[middle]); {
		case err != nil:
			return 0, err
		case before:
			high = middle
		default:
			low = middle + 1
		}
	}
	return low, nil
}

func moveBack[T any](s []T, from, to int) {
	x := s[from]
	copy(s[to+1:from+1], s[to:from])
	s[to] = x
}

func sortedOrder(rt *value.Runtime, keys []value.Value) ([]ranked, error) {
	buffers := make([]ranked, 2*len(keys))
	order, spare := buffers[:len(keys)], buffers[len(keys):]
	for i := range order {
		order[i].at = i
	}
	s := sorter{rt, keys}
	return order, s.sort(order, spare, 0)
}

type sorter struct {
	rt   *value.Runtime
	keys []value.Value
}

// sort puts order right. Where the keys are lists, they are known to tie before column.
func (s sorter) sort(order, spare []ranked, column int) error {
	const maxColumns = 8
	if err := s.rt.Poll(); err != nil {
		return err
	}
	if len(order) <= maxInserted || column == maxColumns {
		return s.sortByKeys(order, spare)
	}
	part := func(r ranked) value.Value { return s.keys[r.at] }
	compound := part(order[0]).Is(value.KindList)
	if compound {
		part = func(r ranked) value.Value {
			if key := s.keys[r.at]; key.Is(value.KindList) && column < key.List().Len() {
				return key.List().Items()[column]
			}
			return value.Value{}
		}
	}
	usable, exact := setRanks(order, part)
	if !usable {
		return s.sortByKeys(order, spare)
	}
	if sortRanks(order, spare); exact && !compound {
		return nil
	}
	for len(order) > 0 {
		ties := 1
		for ties < len(order) && order[ties].rank == order[0].rank {
			ties++
		}
		var err error
		if ties > 1 && exact {
			err = s.sort(order[:ties], spare, column+1)
		} else if ties > 1 {
			err = s.sortByKeys(order[:ties], spare)
		}
		if err != nil {
			return err
		}
		order = order[ties:]
	}
	return nil
}

func (s sorter) sortByKeys(order, spare []ranked) error {
	return mergeSort(order, spare, func(a, b ranked) (bool, error) {
		if s.rt.Posted() {
			if err := s.rt.Poll(); err != nil {
				return false, err
			}
		}
		return lessKey(s.keys[a.at], s.keys[b.at])
	})
}

// setRanks is usable if all parts are numbers or all are texts. The ranks are
// exact if they tie only where the parts are equal.
func setRanks(order []ranked, part func(ranked) value.Value) (usable, exact bool) {
	const signBit = 1 << 63
	if part(order[0]).Is(value.KindText) {
		return setTextRanks(order, part)
	}
	integers := 0
	for ; integers < len(order); integers++ {
		v := part(order[integers])
		if !v.IsInt() && !v.IsBool() {
			break
		}
		order[integers].rank = uint64(v.Int()) ^ signBit
	}
	if integers == len(order) {
		return true, true
	}
	exact = true
	for i, r := range order {
		v := part(r)
		f := v.Float()
		if v.IsInt() {
			f = float64(v.Int())
			exact = exact && math.Abs(f) < 1<<53
		} else if !v.IsFloat() || math.IsNaN(f) {
			return false, false
		}
		// The bits of a float order its magnitude. Both zeros get one rank.
		if magnitude := math.Float64bits(f) &^ signBit; f < 0 {
			order[i].rank = signBit - magnitude
		} else {
			order[i].rank = signBit + magnitude
		}
	}
	return true, exact
}

// setTextRanks takes the seven bytes after the prefix that all share, and then the length.
func setTextRanks(order []ranked, part func(ranked) value.Value) (usable, exact bool) {
	prefix := part(order[0]).Str()
	for _, r := range order {
		v := part(r)
		if !v.Is(value.KindText) {
			return false, false
		}
		shared, s := 0, v.Str()
		for shared < min(len(prefix), len(s)) && s[shared] == prefix[shared] {
			shared++
		}
		prefix = prefix[:shared]
	}
	exact = true
	for i, r := range order {
		var head [8]byte
		size := copy(head[:], part(r).Str()[len(prefix):])
		head[7], exact = byte(size), exact && size < len(head)
		order[i].rank = binary.BigEndian.Uint64(head[:])
	}
	return true, exact
}

// sortRanks sorts stably by rank, a byte at a time from the lowest.
func sortRanks(order, spare []ranked) {
	if len(order) < minRadixSort {
		for i, r := range order {
			for ; i > 0 && r.rank < order[i-1].rank; i-- {
				order[i] = order[i-1]
			}
			order[i] = r
		}
		return
	}
	lowest, differing := order[0].rank, uint64(0)
	for _, r := range order {
		lowest = min(lowest, r.rank)
	}
	for _, r := range order {
		differing |= r.rank - lowest
	}
	from, to := order, spare[:len(order)]
	for shift := uint(0); shift < 64; shift += 8 {
		if uint8(differing>>shift) == 0 {
			continue
		}
		var places [256]int
		for _, r := range from {
			places[uint8((r.rank-lowest)>>shift)]++
		}
		next := 0
		for digit, count := range places {
			places[digit], next = next, next+count
		}
		for _, r := range from {
			place := &places[uint8((r.rank-lowest)>>shift)]
			to[*place] = r
			*place++
		}
		from, to = to, from
	}
	copy(order, from)
}

// mergeSort sorts stably, with spare room for half of s. It asks less whether a
// later element goes before an earlier one, and about as seldom as can be done:
// an answer may cost a call into the program. A failure spoils s.
func mergeSort[T any](s, spare []T, less func(a, b T) (bool, error)) error {
	if len(s) <= maxInserted {
		for i := 1; i < len(s); i++ {
			place, err := placeOf(s[:i], s[i], less)
			if err != nil {
				return err
			}
			moveBack(s, i, place)
		}
		return nil
	}
	middle := len(s) / 2
	if err := mergeSort(s[:middle], spare, less); err != nil {
		return err
	}
	if err := mergeSort(s[middle:], spare, less); err != nil {
		return err
	}
	if overlap, err := less(s[middle], s[middle-1]); !overlap {
		return err
	}
	left, right := spare[:copy(spare, s[:middle])], s[middle:]
	for ; len(left) > 0 && len(right) > 0; s = s[1:] {
		switch before, err := less(right[0], left[0]); {
		case err != nil:
			return err
		case before:
			s[0], right = right[0], right[1:]
		default:
			s[0], left = left[0], left[1:]
		}
	}
	copy(s, left)
	return nil
}

// Sort sorts items as 排序按 does: stably, by keys, which may be the same slice and
// is spoilt. The error for keys without an order names function.
func Sort(rt *value.Runtime, items, keys []value.Value, function string) error {
	err := sortItems(rt, items, keys)
	if err == errIncomparable {
		return value.TypeErrorf("「%s」算出来的排序键没法互相比较", function)
	}
	return err
}
