package value

import (
	"cmp"
	"slices"
	"strings"

	"jishi/bytecode/source"
)

// The attributes of an exception.
const (
	messageAttr   = "消息"
	typeAttr      = "类型"
	causeAttr     = "原因"
	rootCauseAttr = "根因"
)

// GetAttr returns x.name.
func (rt *Runtime) GetAttr(x Value, name string) (Value, error) {
	if v := rt.attribute(x, name); v.IsSet() {
		return v, nil
	}
	return Value{}, rt.missingAttributeError(x, name)
}

// attribute returns an unset value if x has none of that name.
func (rt *Runtime) attribute(x Value, name string) Value {
	switch x.Kind() {
	case KindInstance:
		if v := x.Instance().Field(name); v.IsSet() {
			return v
		}
		class := x.Instance().Class()
		if v := class.Var(name); v.IsSet() {
			return v
		}
		return bind(class.Method(name), x)
	case KindModule:
		return x.Instance().Field(name)
	case KindClass:
		if v := x.Class().Var(name); v.IsSet() {
			return v
		}
		return x.Class().Method(name)
	case KindSuper:
		base := x.Super().Class.Base
		if method := bind(base.Method(name), x.Super().Self); method.IsSet() {
			return method
		}
		return base.Var(name)
	case KindException:
		return x.Exception().attribute(name)
	}
	return bind(rt.BuiltinMethod(x, name).Value(), x)
}

// bind is newMethod for a function that may be unset.
func bind(fn, self Value) Value {
	if !fn.IsSet() {
		return fn
	}
	return newMethod(fn, self)
}

func (e *Exception) attribute(name string) Value {
	switch name {
	case messageAttr:
		if e.Message.IsSet() {
			return e.Message
		}
		return Str(e.Text)
	case typeAttr:
		return Str(cmp.Or(e.Subtype, e.Code.TypeName()))
	case causeAttr:
		if e.Cause == nil {
			return None
		}
		return e.Cause.Value()
	case rootCauseAttr:
		// Throwing an exception's cause while handling it makes a ring.
		seen := map[*Exception]bool{e: true}
		for e.Cause != nil && !seen[e.Cause] {
			e = e.Cause
			seen[e] = true
		}
		return e.Value()
	}
	return Value{}
}

func (rt *Runtime) missingAttributeError(x Value, name string) error {
	names := rt.AttrNames(x)
	hint := source.DidYouMean(name, names)
	switch {
	case x.Is(KindModule):
		return Errorf(source.ImportError, "模块「%s」里没有「%s」", x.Instance().Class().Name, name).WithHint(hint)
	case x.Is(KindSuper):
		return TypeErrorf("基类「%s」里没有「%s」", x.Super().Class.Base.Name, name).WithHint(hint)
	case len(rt.BuiltinMethods(x)) > 0:
		hint = strings.TrimPrefix(hint+"\n", "\n") + x.TypeName() + "的方法有：" + strings.Join(names, "、")
		if x.Is(KindDict) {
			hint += "\n要取字典里的值，写 字典[\"" + name + "\"] 或 字典.获取(\"" + name + "\")；要看有没有这个键，用「包含」"
		}
	case !x.Is(KindClass):
		return TypeErrorf("「%s」没有属性「%s」", x.TypeName(), name).WithHint(hint)
	}
	return TypeErrorf("「%s」没有方法「%s」", x.TypeName(), name).WithHint(hint)
}

// SetAttr does x.name = v.
func (rt *Runtime) SetAttr(x Value, name string, v Value) error {
	switch {
	case x.HasFields():
		x.Instance().SetField(name, v)
	case x.Is(KindClass):
		x.Class().SetVar(name, v)
	default:
		return TypeErrorf("不能给「%s」的属性「%s」赋值", rt.Show(x), name)
	}
	return nil
}

// AttrNames returns the names that can follow x and a dot, sorted.
func (rt *Runtime) AttrNames(x Value) []string {
	var names []string
	var class *Class
	switch x.Kind() {
	case KindInstance, KindModule:
		fields, _ := x.Instance().Fields()
		names, class = slices.Clone(fields), x.Instance().Class()
	case KindClass:
		class = x.Class()
	case KindSuper:
		class = x.Super().Class.Base
	case KindException:
		names = []string{messageAttr, typeAttr, causeAttr, rootCauseAttr}
	}
	if class != nil {
		names = slices.Concat(names, class.VarNames(), class.methodNames())
	}
	for _, method := range rt.BuiltinMethods(x) {
		names = append(names, method.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
