package value

// The fields of an enum member, and the class variable that lists the members.
const (
	memberNameField  = "名字"
	memberValueField = "值"
	AllMembersVar    = "全部"
)

// NewEnum returns the class of a 枚举, still without members. Its methods are
// built in, so that the debugger finds no frames that nobody wrote.
func NewEnum(name string) *Class {
	c := NewClass(name)
	c.Enum = true
	c.AddMethod(InitMethod, Func(InitMethod+"(自身, 名字, 值)", "", func(rt *Runtime, args []Value) (Value, error) {
		if err := rt.SetAttr(args[0], memberNameField, args[1]); err != nil {
			return Value{}, err
		}
		return None, rt.SetAttr(args[0], memberValueField, args[2])
	}).Value())
	c.AddMethod(textMethod, Func(textMethod+"(自身)", "", func(rt *Runtime, args []Value) (Value, error) {
		member, err := rt.GetAttr(args[0], memberNameField)
		if err != nil {
			return Value{}, err
		}
		return rt.Add(Str(name+"."), member)
	}).Value())
	return c
}

// AddMember defines the next member of an enum and returns it.
func (c *Class) AddMember(name string, v Value) Value {
	member := c.New()
	member.SetField(memberNameField, Str(name))
	member.SetField(memberValueField, v)
	c.SetVar(name, member.Value())
	return member.Value()
}
