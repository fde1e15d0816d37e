// Package value holds the values of 基石 and the rules that apply to them:
// operators, containers, display and errors. The VM and the reference executor
// share it, so the two differ only in how they run statements.
//
// Values belong to one [Runtime] and to the goroutine that runs it. Never keep
// one in a package-level variable: even a text fills in caches when it is read.
package value

import (
	"math"
	"unsafe"
)

// A Value is two words. p leads to a [Kind]: the first byte of the object, or a
// shared tag for a value that lives wholly in n, so numbers of 64 bits never allocate.
// For an object n is 0, but for a big integer, whose length and sign it holds.
//
// The zero Value is unset: a variable not yet assigned, or an absent result.
// Go's == tells whether two Values are the same object or the same bits.
type Value struct {
	p unsafe.Pointer
	n uint64
}

// Kind tells how a value is represented.
type Kind uint8

// The kinds. An accessor such as [Value.List] may be used only on its own kind.
const (
	KindUnset Kind = iota
	KindNone
	KindBool
	KindInt    // an integer that fits in 64 bits
	KindBigInt // any other integer
	KindFloat
	KindDecimal
	KindText
	KindBytes
	KindList
	KindDict
	KindSet
	KindFunction
	KindBuiltin
	KindMethod
	KindClass
	KindSuper
	KindErrorType
	KindException
	KindNative
	kindCell  // never seen by a program
	kindRange // never seen by a program
	kindPairs // never seen by a program
	kindStop  // never seen by a program
	KindModule
	KindInstance
	// KindCount sizes tables that are indexed by kind.
	KindCount
)

// A kindSet has a bit for each kind.
type kindSet uint32

const (
	callableKinds   kindSet = 1<<KindFunction | 1<<KindBuiltin | 1<<KindMethod | 1<<KindClass | 1<<KindErrorType
	unhashableKinds kindSet = 1<<KindList | 1<<KindDict | 1<<KindSet | 1<<KindDecimal
)

func (s kindSet) has(v Value) bool { return s>>(v.Kind()%32)&1 != 0 }

// The tags are only ever read.
var (
	noneTag      = KindNone
	boolTag      = KindBool
	intTag       = KindInt
	floatTag     = KindFloat
	errorTypeTag = KindErrorType
	rangeTag     = kindRange
	numberedTag  = kindPairs
	zippedTag    = kindPairs
)

// 空, 真 and 假.
var (
	None  = Value{p: unsafe.Pointer(&noneTag)}
	True  = Value{p: unsafe.Pointer(&boolTag), n: 1}
	False = Value{p: unsafe.Pointer(&boolTag)}
)

// header starts every object that can change or that refers to others.
type header struct {
	kind    Kind
	written bool   // set by each write, cleared by Version
	version uint8  // see Version
	room    uint8  // unused slots: after an instance's fields, or before a list's items
	mark    uint32 // the last Snapshot that reached this object
}

// Kind returns the representation of v.
func (v Value) Kind() Kind {
	if v.p == nil {
		return KindUnset
	}
	return *(*Kind)(v.p)
}

// Is reports whether v has kind k, which is not KindUnset.
func (v Value) Is(k Kind) bool { return v.p != nil && *(*Kind)(v.p) == k }

// IsSet reports whether v holds a value.
func (v Value) IsSet() bool { return v.p != nil }

// IsNone reports whether v is 空.
func (v Value) IsNone() bool { return v.p == unsafe.Pointer(&noneTag) }

// IsBool reports whether v is 真 or 假.
func (v Value) IsBool() bool { return v.p == unsafe.Pointer(&boolTag) }

// IsInt reports whether v is an integer that fits in 64 bits.
func (v Value) IsInt() bool { return v.p == unsafe.Pointer(&intTag) }

// IsFloat reports whether v is a 小数.
func (v Value) IsFloat() bool { return v.p == unsafe.Pointer(&floatTag) }

// Bool returns 真 or 假.
func Bool(b bool) Value {
	var n uint64
	if b {
		n = 1
	}
	return Value{unsafe.Pointer(&boolTag), n}
}

// Int returns n as a 整数.
func Int(n int64) Value { return Value{unsafe.Pointer(&intTag), uint64(n)} }

// Float returns f as a 小数.
func Float(f float64) Value { return Value{unsafe.Pointer(&floatTag), math.Float64bits(f)} }

// Bool returns the content of a 布尔.
func (v Value) Bool() bool { return v.n != 0 }

// Int returns the content of a KindInt, or 1 or 0 for a 布尔.
func (v Value) Int() int64 { return int64(v.n) }

// Float returns the content of a 小数.
func (v Value) Float() float64 { return math.Float64frombits(v.n) }

// LoadFloat is Float straight from memory into a floating-point register, which
// shortens a chain of dependent operations.
func (v *Value) LoadFloat() float64 { return *(*float64)(unsafe.Pointer(&v.n)) }

type byteString struct {
	header
	s string
}

// Bytes returns s as a 字节.
func Bytes(s string) Value {
	return Value{p: unsafe.Pointer(&byteString{header{kind: KindBytes}, s})}
}

// Bytes returns the content of a 字节.
func (v Value) Bytes() string { return (*byteString)(v.p).s }

// Version returns a number that differs from the previous call's if the list,
// dict, set, instance, module or class v was written in between. It is 0 for
// any other value. The cost does not depend on the size of v.
func (v Value) Version() uint8 {
	switch v.Kind() {
	case KindList, KindDict, KindSet, KindInstance, KindModule, KindClass:
		h := (*header)(v.p)
		if h.written {
			h.written = false
			h.version++
		}
		return h.version
	}
	return 0
}

// TypeName returns what 类型() gives for v.
func (v Value) TypeName() string {
	switch v.Kind() {
	case KindMethod:
		if v.Method().Func.Is(KindBuiltin) {
			return "内建方法"
		}
	case KindClass:
		return "类 " + v.Class().Name
	case KindInstance:
		return v.Instance().Class().Name + " 实例"
	case KindNative:
		return v.Native().Type.Name
	}
	return v.Kind().TypeName()
}

// TypeName returns the name of a type whose values all have this Kind.
func (k Kind) TypeName() string { return typeNames[k] }

var typeNames = [KindCount]string{
	KindNone: "空", KindBool: "布尔", KindInt: "整数", KindBigInt: "整数", KindFloat: "小数",
	KindDecimal: "精确小数", KindText: "文本", KindBytes: "字节", KindList: "列表", KindDict: "字典",
	KindSet: "集合", KindFunction: "函数", KindBuiltin: "内建函数", KindMethod: "方法", KindSuper: "其他",
	KindErrorType: "异常类型", KindException: "异常", KindModule: "模块",
}

// IsCallable reports whether a call of v is no E2006.
func (v Value) IsCallable() bool { return callableKinds.has(v) }
