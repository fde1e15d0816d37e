package value

import (
	"slices"
	"sync"
	"sync/atomic"

	"jishi/vm/world"
)

// A Runtime is what one running program's values, built-ins and executor share.
// Only [Runtime.Post] may be used from another goroutine.
type Runtime struct {
	World   *world.World
	Library Library
	Import  Importer
	// Caller is the executor, which sets this field itself.
	Caller Caller
	// Charge, if set, hears of each large allocation before it is made, and may refuse it.
	Charge func(bytes int64) error
	// Tidy, if set, has the executor let go of values that the program can no longer reach.
	Tidy func()
	// Break, if set, is what 断点() calls. The debugger sets it.
	Break func() error

	posted     atomic.Bool
	mu         sync.Mutex
	requests   []func() error
	overlooked error

	kept     map[any]Saver
	atExit   []func() error
	epoch    uint32
	chars    charCache
	words    recentWords
	offsets  offsetCache
	formats  recentFormats
	pool     pool
	operands bigOperands
	joined   []byte // scratch space of Join
	// nesting is the depth of the displays that wait for a 文本 method.
	nesting int
	// builtinDepth counts the active built-ins that were called from Go.
	builtinDepth int
}

// A Library holds the predefined names and the methods of the built-in types.
type Library struct {
	// Builtins is the module 内建. Its fields are the predefined names but its own.
	Builtins Value
	Methods  [KindCount][]*Builtin
	// NameHint returns advice for an unknown name that a standard module has, or "".
	NameHint func(name string) string
}

// BuiltinsName is the predefined name of the module that holds all the others.
const BuiltinsName = "内建"

// A Caller runs functions written in 基石.
type Caller interface {
	// CallFunction binds the arguments, of which the last len(names) are named,
	// and runs f to its end.
	CallFunction(f *Function, args []Value, names []string) (Value, error)
}

// Builtin returns the predefined value of that name, or an unset one.
func (rt *Runtime) Builtin(name string) Value {
	if name == BuiltinsName {
		return rt.Library.Builtins
	}
	return rt.Library.Builtins.Instance().Field(name)
}

// BuiltinNames returns all predefined names.
func (rt *Runtime) BuiltinNames() []string {
	names, _ := rt.Library.Builtins.Instance().Fields()
	return append(slices.Clip(names), BuiltinsName)
}

// BuiltinMethods returns the methods of v that are written in Go.
func (rt *Runtime) BuiltinMethods(v Value) []*Builtin {
	if v.Is(KindNative) {
		return v.Native().Type.Methods
	}
	return rt.Library.Methods[v.Kind()]
}

// BuiltinMethod returns the one of BuiltinMethods with that name, or nil.
func (rt *Runtime) BuiltinMethod(v Value, name string) *Builtin {
	for _, method := range rt.BuiltinMethods(v) {
		if method.Name == name {
			return method
		}
	}
	return nil
}

// Post has request run soon on the program's goroutine: at a loop round, a call,
// or inside a slow built-in. An error from it unwinds the program. Pausing,
// Ctrl-C and time limits all arrive this way.
func (rt *Runtime) Post(request func() error) {
	rt.mu.Lock()
	defer rt.mu.Unlock()
	rt.requests = append(rt.requests, request)
	rt.posted.Store(true)
}

// Posted reports whether a request waits for Poll.
func (rt *Runtime) Posted() bool { return rt.posted.Load() }

// Poll runs the posted requests, up to the first that fails. It is cheap, and a
// built-in that can run for long calls it now and then.
func (rt *Runtime) Poll() error {
	for rt.posted.Load() {
		rt.mu.Lock()
		request := rt.requests[0]
		rt.requests = rt.requests[1:]
		rt.posted.Store(len(rt.requests) > 0)
		rt.mu.Unlock()
		if err := request(); err != nil {
			return err
		}
	}
	return nil
}

// AtExit has hook called when the program has ended. What it reads belongs in
// [State]: restoring a snapshot forgets the hooks that were added since.
func (rt *Runtime) AtExit(hook func() error) { rt.atExit = append(rt.atExit, hook) }

// Exit calls the hooks of AtExit, in order, up to the first that fails, and forgets them.
func (rt *Runtime) Exit() error {
	hooks := rt.atExit
	rt.atExit = nil
	for _, hook := range hooks {
		if err := hook(); err != nil {
			return err
		}
	}
	return nil
}

// MaxAllocation is the most bytes that one operation may ask for.
const MaxAllocation = 4 << 30

// ItemSize is the bytes that one item of a list takes.
const ItemSize = 16

// Reserve must be asked before an allocation of count times size bytes whose
// amount the program chooses. An absurd one is a 值错误.
func (rt *Runtime) Reserve(count, size int64) error {
	if uint64(count|size) < 1<<8 {
		return nil
	}
	return rt.reserve(count, size)
}

func (rt *Runtime) reserve(count, size int64) error {
	if size > 0 && count > MaxAllocation/size {
		return ValueErrorf("结果太大，内存里放不下（一次最多 %d GiB）", MaxAllocation>>30)
	}
	if bytes := count * size; bytes >= 1<<16 && rt.Charge != nil {
		return rt.Charge(bytes)
	}
	return nil
}

// ReserveText is Reserve for a text or 字节 of that many bytes.
func (rt *Runtime) ReserveText(bytes int64) error {
	if bytes > MaxTextSize {
		return ValueErrorf("结果太大，一段文本或字节最多 %d GiB", MaxTextSize>>30)
	}
	return rt.Reserve(bytes, 1)
}

// State returns the state that rt keeps under key, made by create at first use.
// A module keeps here whatever changes, so that snapshots find it.
func State[S Saver](rt *Runtime, key any, create func() S) S {
	state, ok := rt.kept[key]
	if !ok {
		if rt.kept == nil {
			rt.kept = map[any]Saver{}
		}
		state = create()
		rt.kept[key] = state
	}
	return state.(S)
}
