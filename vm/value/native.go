package value

import (
	"cmp"
	"unsafe"
)

// A Native is an object of a type that a standard module defines, such as a
// file or a timer. It equals only itself, unless its state is an [Ordinal].
//
// A State that can change implements [Saver]. It may also implement
// [fmt.Stringer] for its display form, and [Stream].
type Native struct {
	header
	Type  *NativeType
	State any
}

// A NativeType gives Natives their name in 类型() and their methods. The methods
// 进入, 退出 and 关闭 serve 用, as they do on instances.
type NativeType struct {
	Name    string
	Methods []*Builtin
}

// A Stream is the state of a Native that can be walked with 遍历.
type Stream interface {
	// Next returns the next item, or an unset value at the end.
	Next(rt *Runtime) (Value, error)
}

// An Ordinal is the state of a Native that, like a date, is compared by its place
// in a series. It never changes.
type Ordinal interface {
	Ordinal() int64
}

// compareOrdinals orders two Natives of one type whose states are Ordinals.
func compareOrdinals(a, b Value) Order {
	x, xOrdered := StateOf[Ordinal](a)
	y, yOrdered := StateOf[Ordinal](b)
	if !xOrdered || !yOrdered || a.Native().Type.Name != b.Native().Type.Name {
		return Incomparable
	}
	return Order(cmp.Compare(x.Ordinal(), y.Ordinal()))
}

// New returns an object of type t.
func (t *NativeType) New(state any) Value {
	return Value{p: unsafe.Pointer(&Native{header{kind: KindNative}, t, state})}
}

// Native returns the object behind a KindNative.
func (v Value) Native() *Native { return (*Native)(v.p) }

// StateOf returns the state of v if v is a Native whose state is a T.
func StateOf[T any](v Value) (state T, ok bool) {
	if v.Is(KindNative) {
		state, ok = v.Native().State.(T)
	}
	return state, ok
}
