package value

import (
	"slices"
	"strings"
	"unsafe"
)

// A Function is a function written in 基石, with what it took from the place of
// its definition.
type Function struct {
	header
	*Proto
	// Env holds the cells of the captured variables, then the default arguments.
	Env []Value
}

// A Proto is what the functions made by one definition have in common.
type Proto struct {
	Signature
	// Body is the code, for an executor that keeps it here.
	Body any
}

// A Signature describes the parameters of a Function.
type Signature struct {
	Name     string
	Params   []string // the ordinary parameters
	Types    []string // their annotations; nil if there are none
	Defaults int      // how many of the last Params have a default
	Rest     bool     // a *parameter follows
	Options  bool     // a **parameter follows

	accepts []kindSet // what Types mean, once asked
}

// NewFunction returns a function with a copy of env.
func NewFunction(proto *Proto, env []Value) Value {
	var f *Function
	if n := len(env); n == 1 || n == 2 {
		block := new(inline[Function, [2]Value])
		f, block.object.Env = &block.object, block.storage[:n]
		copyValues(f.Env, env)
	} else {
		f = &Function{Env: slices.Clone(env)}
	}
	f.kind, f.Proto = KindFunction, proto
	return f.Value()
}

// Function returns the object behind a KindFunction.
func (v Value) Function() *Function { return (*Function)(v.p) }

// Value returns f as a Value.
func (f *Function) Value() Value { return Value{p: unsafe.Pointer(f)} }

// Bind matches the arguments of a call to the parameters of f, and appends one
// value for each parameter to dst. The last len(names) of args are named.
func (f *Function) Bind(dst, args []Value, names []string) ([]Value, error) {
	positional, named := args[:len(args)-len(names)], args[len(args)-len(names):]
	count := len(f.Params)
	if len(positional) > count && !f.Rest {
		return nil, TypeErrorf("函数「%s」需要 %d 个参数，但传了 %d 个", f.Name, count, len(args))
	}
	start, given := len(dst), min(len(positional), count)
	dst = append(dst, positional[:given]...)
	dst = append(dst, make([]Value, count-given)...)
	if f.Rest {
		dst = append(dst, ListOf(positional[given:]...))
	}
	var options *Table
	if f.Options {
		options = NewDict(0)
		dst = append(dst, options.Value())
	}
	params := dst[start : start+count]
	if err := bindNamed(f.Name, f.Params, params, names, named, options); err != nil {
		return nil, err
	}
	if err := bindDefaults(f.Name, f.Params, params, f.Env[len(f.Env)-f.Defaults:]); err != nil {
		return nil, err
	}
	return dst, f.checkTypes(params)
}

// BindInPlace is Bind for the common call that at most lacks some defaults, with its
// count arguments at the start of slots. It reports false if Bind has more to say.
func (f *Function) BindInPlace(slots []Value, count int) bool {
	missing := len(f.Params) - count
	if f.Rest || f.Options || missing < 0 || missing > f.Defaults {
		return false
	}
	copyValues(slots[count:], f.Env[len(f.Env)-missing:])
	return f.Types == nil || f.checkTypes(slots) == nil
}

// checkTypes fails at the first parameter whose annotation its argument breaks.
func (s *Signature) checkTypes(args []Value) error {
	if s.accepts == nil {
		for _, annotation := range s.Types {
			s.accepts = append(s.accepts, kindsOf(annotation))
		}
	}
	for i, kinds := range s.accepts {
		if !kinds.has(args[i]) {
			return TypeErrorf("函数「%s」的参数「%s」要求是「%s」，但传进来的是「%s」",
				s.Name, s.Params[i], s.Types[i], args[i].TypeName())
		}
	}
	return nil
}

// bindNamed stores named arguments in bound, or in options if there is no such parameter.
func bindNamed(function string, params []string, bound []Value, names []string, named []Value, options *Table) error {
	for i, name := range names {
		switch at := slices.Index(params, name); {
		case at >= 0 && bound[at].IsSet():
			return TypeErrorf("函数「%s」的参数「%s」被给了两次", function, name)
		case at >= 0:
			bound[at] = named[i]
		case options != nil:
			options.Put(Str(name), named[i])
		case len(params) == 0:
			return TypeErrorf("函数「%s」没有叫「%s」的参数", function, name).WithHint("这个函数没有可以按名字传的参数")
		default:
			return TypeErrorf("函数「%s」没有叫「%s」的参数", function, name).WithHint("它的参数有：" + strings.Join(params, "、"))
		}
	}
	return nil
}

// bindDefaults fills the gaps in bound from defaults, which belong to the last parameters.
func bindDefaults(function string, params []string, bound, defaults []Value) error {
	var missing []string
	required := len(params) - len(defaults)
	for i, v := range bound {
		switch {
		case v.IsSet():
		case i >= required:
			bound[i] = defaults[i-required]
		default:
			missing = append(missing, params[i])
		}
	}
	if missing != nil {
		return TypeErrorf("函数「%s」缺少参数：%s", function, strings.Join(missing, "、"))
	}
	return nil
}

// kindsOf returns what an annotation accepts. Names that are no built-in type check nothing.
func kindsOf(annotation string) (kinds kindSet) {
	switch annotation {
	case "整数", "小数", "文本", "列表", "字典", "集合", "布尔", "空":
		for kind, name := range typeNames {
			if name == annotation {
				kinds |= 1 << kind
			}
		}
		return kinds
	case "函数":
		return callableKinds
	}
	return 1<<KindCount - 1
}

// A Method is a function or built-in, bound to its first argument.
type Method struct {
	header
	Func, Self Value
}

// newMethod binds fn to self.
func newMethod(fn, self Value) Value {
	return Value{p: unsafe.Pointer(&Method{header{kind: KindMethod}, fn, self})}
}

// Method returns the object behind a bound method.
func (v Value) Method() *Method { return (*Method)(v.p) }

// A Cell holds a variable that functions capture.
type Cell struct {
	header
	Content Value
}

// NewCell returns a cell that holds v, which may be unset.
func NewCell(v Value) Value {
	return Value{p: unsafe.Pointer(&Cell{header{kind: kindCell}, v})}
}

// IsCell reports whether v is a cell.
func (v Value) IsCell() bool { return v.Is(kindCell) }

// Cell returns the object behind a cell.
func (v Value) Cell() *Cell { return (*Cell)(v.p) }

// Elsewhere returns an unset value that carries an address, for a cell whose
// variable lives in another place for the time being.
func Elsewhere(address int32) Value { return Value{n: uint64(address) + 1} }

// Elsewhere returns the address that the unset value v carries, if any.
func (v Value) Elsewhere() (int32, bool) { return int32(v.n) - 1, v.p == nil && v.n != 0 }
