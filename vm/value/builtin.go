package value

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// A Builtin is a function written in Go. Its declaration gives argument
// checks, named arguments, completion and the reference page alike.
type Builtin struct {
	header
	// Intrinsic lets the VM do the commonest cases itself.
	Intrinsic Intrinsic
	// Arity is the argument count, receiver included, that needs no binding.
	Arity int
	Run   BuiltinFunc // nil if there is a Start
	Start TaskFunc
	Quick QuickFunc // may be nil
	Walk  WalkFunc  // may be nil

	Name        string
	Declaration string // as written, such as 补零(文本, 宽度=2)
	Help        string // one line of Chinese
	Params      []string
	Variadic    bool

	defaults   []Value // of the last Params
	style      callStyle
	countError func(given int) error
}

// A BuiltinFunc gets the receiver if it is a method, one value for each declared
// parameter, then those for a *parameter. args is only lent: it must not be kept.
//
// An error that is an [*Exception] can be caught by the program. Any other error,
// such as one from [Runtime.Call] or [Runtime.Poll], must be passed on unchanged.
type BuiltinFunc func(rt *Runtime, args []Value) (Value, error)

// A QuickFunc does a built-in's commonest case, which cannot fail, call back or take
// long. It gets the arguments unchecked, and unset values for those not given. In any
// other case it does nothing, and returns an unset value.
type QuickFunc func(rt *Runtime, a, b, c Value) Value

// MaxQuickArgs is the most arguments that a QuickFunc takes, receiver included.
const MaxQuickArgs = 3

// A WalkFunc serves 遍历 over a built-in's result without building that. It gets
// the arguments unchecked, and either sets c or reports false and does nothing.
type WalkFunc func(rt *Runtime, args []Value, c *Cursor) bool

// Intrinsic names a built-in that the VM knows.
type Intrinsic uint8

// The intrinsics. 0 is none.
const (
	IntrinsicLen    Intrinsic = iota + 1 // 长度
	IntrinsicAppend                      // 列表.追加
	IntrinsicSet                         // 集合
	IntrinsicMax                         // 最大
	IntrinsicMin                         // 最小

	// The rest work on bits, and the shifts come last.

	IntrinsicAnd        // 位与
	IntrinsicOr         // 位或
	IntrinsicXor        // 位异或
	IntrinsicShiftRight // 右移
	IntrinsicShiftLeft  // 左移
)

type callStyle uint8

const (
	moduleStyle callStyle = iota // takes named arguments
	globalStyle
	methodStyle
	namedMethodStyle
)

// Func declares a module's function, which takes named arguments. In the
// declaration 名(甲, 乙=2, 丙="文", 丁?, *其余), a default is a number, a Go-quoted
// text, 空, 真 or 假, and 丁? is passed as an unset value when it is omitted.
// A malformed declaration panics.
func Func(declaration, help string, run BuiltinFunc) *Builtin {
	name, params, _ := strings.Cut(strings.TrimSuffix(declaration, ")"), "(")
	b := &Builtin{header: header{kind: KindBuiltin}, Name: name, Declaration: declaration, Help: help, Run: run}
	for params != "" {
		params = strings.TrimPrefix(b.declareParam(params), ", ")
	}
	b.Arity = len(b.Params)
	return b
}

// Global declares a predefined function, which takes positional arguments only.
func Global(declaration, help string, run BuiltinFunc) *Builtin {
	b := Func(declaration, help, run)
	b.style = globalStyle
	return b
}

// MethodFunc declares a method, which takes positional arguments only. The
// declaration leaves out the receiver.
func MethodFunc(declaration, help string, run BuiltinFunc) *Builtin {
	b := Func(declaration, help, run)
	b.style = methodStyle
	b.Arity++
	return b
}

// WithNames lets the method b take named arguments.
func (b *Builtin) WithNames() *Builtin {
	b.style = namedMethodStyle
	return b
}

// WithTask makes b run as a [Task], in place of its BuiltinFunc.
func (b *Builtin) WithTask(start TaskFunc) *Builtin {
	b.Start = start
	return b
}

// WithQuick gives b a quicker way to be called.
func (b *Builtin) WithQuick(quick QuickFunc) *Builtin {
	b.Quick = quick
	return b
}

// WithWalk gives b a quicker way to be walked.
func (b *Builtin) WithWalk(walk WalkFunc) *Builtin {
	b.Walk = walk
	return b
}

// WithIntrinsic tells the VM which built-in b is.
func (b *Builtin) WithIntrinsic(intrinsic Intrinsic) *Builtin {
	b.Intrinsic = intrinsic
	return b
}

// WithCountError gives b its own error for a wrong number of arguments.
func (b *Builtin) WithCountError(countError func(given int) error) *Builtin {
	b.countError = countError
	return b
}

// declareParam takes the first parameter off params.
func (b *Builtin) declareParam(params string) (rest string) {
	end := strings.IndexAny(params+",", ",=?")
	name, rest := params[:end], params[end:]
	if strings.HasPrefix(name, "*") {
		b.Variadic = true
		return rest
	}
	b.Params = append(b.Params, name)
	if rest, optional := strings.CutPrefix(rest, "?"); optional {
		b.defaults = append(b.defaults, Value{})
		return rest
	}
	if rest, hasDefault := strings.CutPrefix(rest, "="); hasDefault {
		literal, err := strconv.QuotedPrefix(rest)
		if err != nil {
			literal, _, _ = strings.Cut(rest, ",")
		}
		b.defaults = append(b.defaults, parseDefault(literal))
		return rest[len(literal):]
	}
	return rest
}

func parseDefault(literal string) Value {
	switch literal {
	case "空":
		return None
	case "真", "假":
		return Bool(literal == "真")
	}
	if s, err := strconv.Unquote(literal); err == nil {
		return Str(s)
	}
	if n, err := strconv.ParseInt(literal, 10, 64); err == nil {
		return Int(n)
	}
	if f, err := strconv.ParseFloat(literal, 64); err == nil {
		return Float(f)
	}
	panic("value: bad default " + literal)
}

// Builtin returns the object behind a KindBuiltin.
func (v Value) Builtin() *Builtin { return (*Builtin)(v.p) }

// Value returns b as a Value.
func (b *Builtin) Value() Value { return Value{p: unsafe.Pointer(b)} }

// Is reports whether v is b.
func (b *Builtin) Is(v Value) bool { return v.p == unsafe.Pointer(b) }

// IsPlain reports whether a call with that many arguments is only a call of Run.
func (b *Builtin) IsPlain(args int) bool { return args == b.Arity && b.Run != nil && b.Walk == nil }

// Bind checks the arguments of a call and completes them with defaults, possibly
// by appending to args. The last len(names) of args are named.
func (b *Builtin) Bind(args []Value, names []string) ([]Value, error) {
	if len(names) > 0 {
		return b.bindNamed(args, names)
	}
	switch missing := b.Arity - len(args); {
	case missing > len(b.defaults) || missing < 0 && !b.Variadic:
		return nil, b.wrongCount(len(args))
	case missing > 0:
		args = slices.Grow(args, missing)[:b.Arity]
		copyValues(args[b.Arity-missing:], b.defaults[len(b.defaults)-missing:])
	}
	return args, nil
}

func (b *Builtin) bindNamed(args []Value, names []string) ([]Value, error) {
	if b.style == globalStyle || b.style == methodStyle {
		return nil, namedArgumentError(b.Name, names[0])
	}
	positional := len(args) - len(names)
	if positional > b.Arity && !b.Variadic {
		return nil, b.wrongCount(len(args))
	}
	bound := make([]Value, max(b.Arity, positional))
	copy(bound, args[:positional])
	params := bound[b.Arity-len(b.Params) : b.Arity]
	if err := bindNamed(b.Name, b.Params, params, names, args[positional:], nil); err != nil {
		return nil, err
	}
	return bound, bindDefaults(b.Name, b.Params, params, b.defaults)
}

func (b *Builtin) wrongCount(args int) error {
	most := len(b.Params)
	least, given := most-len(b.defaults), args-(b.Arity-most)
	if b.countError != nil {
		return b.countError(given)
	}
	noun := [...]string{moduleStyle: "函数", methodStyle: "方法", namedMethodStyle: "方法"}[b.style]
	wanted := fmt.Sprintf("需要 %d 到 %d", least, most)
	if b.Variadic {
		wanted = fmt.Sprintf("至少要 %d", least)
	} else if least == most {
		wanted = fmt.Sprintf("需要 %d", most)
	}
	return TypeErrorf("%s「%s」%s 个参数，但传了 %d 个", noun, b.Name, wanted, given)
}
