package builtins

import "jishi/vm/value"

// Sum is the built-in 总和, for the modules that offer it too.
func Sum(rt *value.Runtime, args []value.Value) (value.Value, error) { return sum(rt, args) }

// Sort sorts items as 排序按 does: stably, by keys, which may be the same slice and
// is spoilt. The error for keys without an order names function.
func Sort(rt *value.Runtime, items, keys []value.Value, function string) error {
	err := sortItems(rt, items, keys)
	if err == errIncomparable {
		return value.TypeErrorf("「%s」算出来的排序键没法互相比较", function)
	}
	return err
}
