package value

import (
	"maps"
	"slices"
	"unsafe"

	"jishi/bytecode/source"
)

// The methods that the language itself calls.
const (
	InitMethod    = "初始化"
	textMethod    = "文本"
	iterateMethod = "迭代"
)

// A Class is a 类 or a 枚举.
type Class struct {
	header
	Name    string
	Base    *Class // or nil
	Enum    bool
	Init    Value // the method 初始化, or unset
	methods map[string]Value
	vars    map[string]*Value // shapes cache the pointers
	empty   *Shape            // of an instance without fields
	fields  int               // the most fields that an instance has had
}

// NewClass returns a class without a base.
func NewClass(name string) *Class {
	c := &Class{header: header{kind: KindClass}, Name: name, methods: map[string]Value{}, vars: map[string]*Value{}}
	c.empty = &Shape{class: c}
	return c
}

// Inherit starts the new class c as a copy of base, which the source calls baseName.
func (c *Class) Inherit(base Value, baseName string) error {
	if !base.Is(KindClass) {
		return Errorf(source.TypeError, "「%s」不是类，不能继承", baseName)
	}
	c.Base = base.Class()
	c.Init, c.methods = c.Base.Init, maps.Clone(c.Base.methods)
	for name, v := range c.Base.vars {
		c.vars[name] = new(*v)
	}
	return nil
}

// Class returns the object behind a class.
func (v Value) Class() *Class { return (*Class)(v.p) }

// Value returns c as a Value.
func (c *Class) Value() Value { return Value{p: unsafe.Pointer(c)} }

// EmptyShape returns the shape of an instance that has no fields yet.
func (c *Class) EmptyShape() *Shape { return c.empty }

// Method returns the unbound method of that name, or an unset value.
func (c *Class) Method(name string) Value { return c.methods[name] }

// Var returns the class variable of that name, or an unset value.
func (c *Class) Var(name string) Value {
	if v := c.vars[name]; v != nil {
		return *v
	}
	return Value{}
}

// methodNames returns the names of the methods, sorted.
func (c *Class) methodNames() []string { return slices.Sorted(maps.Keys(c.methods)) }

// VarNames returns the names of the class variables, sorted.
func (c *Class) VarNames() []string { return slices.Sorted(maps.Keys(c.vars)) }

// AddMethod defines a method while the class statement runs.
func (c *Class) AddMethod(name string, fn Value) {
	c.methods[name] = fn
	if name == InitMethod {
		c.Init = fn
	}
}

// SetVar assigns a class variable, which hides a method of that name.
func (c *Class) SetVar(name string, v Value) {
	c.written = true
	if place := c.vars[name]; place != nil {
		*place = v
		return
	}
	c.vars[name] = new(v)
	if c.methods[name].IsSet() {
		c.empty.forget()
	}
}

// Extends reports whether c is other or one of its subclasses.
func (c *Class) Extends(other *Class) bool {
	for c != nil && c != other {
		c = c.Base
	}
	return c != nil
}

// A Super is the result of 超(): Self, seen from the base of Class.
type Super struct {
	header
	Class *Class // the class whose text holds the call
	Self  Value
}

// NewSuper returns 超() for a method of class whose first argument is self.
func NewSuper(class *Class, self Value) (Value, error) {
	if !self.Is(KindInstance) {
		return Value{}, TypeErrorf("「超()」只能用在自己的方法里（第一参数该是实例，现在拿到的是「%s」）", self.TypeName())
	}
	if class.Base == nil {
		return Value{}, TypeErrorf("类「%s」没有基类，用不了「超()」——它用来调基类的方法", class.Name)
	}
	return Value{p: unsafe.Pointer(&Super{header{kind: KindSuper}, class, self})}, nil
}

// Super returns the object behind the result of 超().
func (v Value) Super() *Super { return (*Super)(v.p) }
