package builtins

import (
	"jishi/bytecode/source"
	"jishi/vm/value"
)

func controlFunctions() []*value.Builtin {
	return []*value.Builtin{
		value.Global("断言(条件, 消息=空)", "条件不成立就抛出断言错误", assert).WithQuick(quickAssert),
		value.Global("断点()", "调试时在这里暂停；平时什么也不做", breakHere),
		value.Global("breakpoint()", "同「断点」", breakHere),
		value.Global("进入上下文(对象)", "「用」的前一半：调用对象的「进入」，返回要绑定的值", enterContext),
		value.Global("退出上下文(对象)", "「用」的后一半：调用对象的「退出」或「关闭」", exitContext),
		value.Global("超()", "在方法里用，通过它调用基类的方法", strayCallOfSuper),
	}
}

func assert(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if value.Truth(args[0]) {
		return value.None, nil
	}
	if args[1].IsNone() {
		return value.Value{}, value.Errorf(source.AssertionError, "条件不成立")
	}
	message, err := rt.ToText(args[1])
	if err != nil {
		return value.Value{}, err
	}
	return value.Value{}, value.Errorf(source.AssertionError, "%s", message)
}

func breakHere(rt *value.Runtime, _ []value.Value) (value.Value, error) {
	if rt.Break == nil {
		return value.None, nil
	}
	return value.None, rt.Break()
}

func enterContext(rt *value.Runtime, args []value.Value) (value.Value, error) {
	enter, _, err := rt.ContextMethods(args[0])
	if !enter.IsSet() {
		return args[0], err
	}
	return rt.Call(enter, args[0])
}

func exitContext(rt *value.Runtime, args []value.Value) (_ value.Value, err error) {
	// An object with nothing to call is no fault here.
	if _, exit, _ := rt.ContextMethods(args[0]); exit.IsSet() {
		_, err = rt.Call(exit, args[0])
	}
	return value.None, err
}

// strayCallOfSuper is reached only through another name: executors handle 超()
// themselves, since it needs the class around the call.
func strayCallOfSuper(*value.Runtime, []value.Value) (value.Value, error) {
	return value.Value{}, value.TypeErrorf("「超()」只能直接写在类的方法里")
}
