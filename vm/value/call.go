package value

import (
	"slices"

	"jishi/bytecode/source"
)

// MaxDepth is the most calls that can be active at once, callbacks included.
const MaxDepth = 20_000

// SpareDepth is how many more a debugger's expression may add, so that it can be
// evaluated at the scene of an endless recursion.
const SpareDepth = 100

// Call calls any callable value from Go and waits for its result.
func (rt *Runtime) Call(fn Value, args ...Value) (Value, error) {
	return rt.CallNamed(fn, slices.Clip(args), nil)
}

// CallNamed is Call where the last len(names) of args are named. It may append to args.
func (rt *Runtime) CallNamed(fn Value, args []Value, names []string) (Value, error) {
	switch fn.Kind() {
	case KindFunction:
		return rt.Caller.CallFunction(fn.Function(), args, names)
	case KindBuiltin:
		return rt.callBuiltin(fn.Builtin(), args, names)
	case KindMethod:
		return rt.CallNamed(fn.Method().Func, append([]Value{fn.Method().Self}, args...), names)
	case KindClass:
		return rt.construct(fn.Class(), args, names)
	case KindErrorType:
		return rt.callErrorType(fn.ErrorType(), args, names)
	case KindModule:
		return Value{}, Errorf(source.ImportError, "模块「%s」不能直接调用，要用「%[1]s.函数名(...)」", fn.Instance().Class().Name)
	}
	return Value{}, Errorf(source.NotCallable, "「%s」不能调用", rt.Show(fn))
}

func (rt *Runtime) callBuiltin(b *Builtin, args []Value, names []string) (Value, error) {
	args, err := b.Bind(args, names)
	if err != nil {
		return Value{}, err
	}
	// Built-ins can call each other without end, and with no frame to count.
	if rt.builtinDepth > MaxDepth+SpareDepth {
		return Value{}, RecursionError()
	}
	rt.builtinDepth++
	defer func() { rt.builtinDepth-- }()
	if b.Start == nil {
		return b.Run(rt, args)
	}
	task, err := b.Start(rt, args)
	if err != nil {
		return Value{}, err
	}
	return rt.RunTask(task)
}

func (rt *Runtime) construct(c *Class, args []Value, names []string) (Value, error) {
	self := c.New().Value()
	if c.Init.IsSet() {
		_, err := rt.CallNamed(c.Init, append([]Value{self}, args...), names)
		return self, err
	}
	if len(args) > 0 {
		return Value{}, TypeErrorf("类「%s」没有构造方法「初始化」，不能传参数", c.Name).
			WithHint("要接收参数，就在类里定义「函数 初始化(自身, …)」")
	}
	return self, nil
}

func (rt *Runtime) callErrorType(code source.Code, args []Value, names []string) (Value, error) {
	switch {
	case len(names) > 0:
		return Value{}, namedArgumentError(code.TypeName(), names[0])
	case len(args) == 0:
		return Errorf(code, "").Value(), nil
	case len(args) > 1:
		return Value{}, TypeErrorf("「%s」需要 0 到 1 个参数，但传了 %d 个", code.TypeName(), len(args))
	}
	e, err := rt.NewException(code, args[0])
	return e.Value(), err
}

func namedArgumentError(function, name string) error {
	return TypeErrorf("「%s」暂不支持命名参数（%s）—— 请改用位置参数", function, name)
}

// ContextMethods returns the unbound methods that 用 calls on v when its block
// starts and ends. Either may be unset. The error says that v has neither.
func (rt *Runtime) ContextMethods(v Value) (enter, exit Value, err error) {
	method := func(name string) Value {
		if v.Is(KindInstance) {
			return v.Instance().Class().Method(name)
		}
		return rt.BuiltinMethod(v, name).Value()
	}
	if enter, exit = method("进入"), method("退出"); !exit.IsSet() {
		exit = method("关闭")
	}
	if !enter.IsSet() && !exit.IsSet() {
		err = TypeErrorf("「%s」不能当上下文管理器用", v.TypeName())
	}
	return enter, exit, err
}
