package vm

import "jishi/vm/value"

// Each shape caches what names mean on it, by name number, so a call site that
// meets many classes is as quick as one that meets one. The instructions here
// fill those caches for the dispatch loop.

func (m *Machine) learn(shape *value.Shape, id int32) value.Member {
	return shape.Learn(id, m.names[id].text)
}

func (m *Machine) getAttr(x value.Value, id int32) (value.Value, error) {
	if x.HasFields() {
		m.learn(x.Instance().Shape(), id)
	} else if x.Is(value.KindClass) {
		m.learn(x.Class().EmptyShape(), id)
	}
	return m.rt.GetAttr(x, m.names[id].text)
}

func (m *Machine) setAttr(x value.Value, id int32, v value.Value) error {
	if x.HasFields() {
		// Afterwards, since adding the field may create the next shape.
		defer m.learn(x.Instance().Shape(), id)
	}
	return m.rt.SetAttr(x, m.names[id].text, v)
}

func (m *Machine) loadMethod(in *instr) error {
	x, name := *in.a, in.name
	var method value.Value
	if x.HasFields() {
		method = m.learn(x.Instance().Shape(), in.n).Method.Value()
	} else if x.Is(value.KindClass) {
		m.learn(x.Class().EmptyShape(), in.n)
	} else if builtin := m.rt.BuiltinMethod(x, name.text); builtin != nil {
		if method = builtin.Value(); !x.Is(value.KindNative) {
			name.methods[x.Kind()] = builtin
		}
	}
	return m.pushMethod(in, method, x, x)
}

func (m *Machine) superMethod(in *instr) error {
	class, self := *in.a, *in.b
	owner, err := super(class, self)
	if err != nil {
		// The fault is that of 超(), whose place the load just before this instruction has.
		f := m.top.function()
		m.in = &m.top.activation().code[max(0, f.index(in)-1)]
		return err
	}
	return m.pushMethod(in, m.learn(class.Class().Base.EmptyShape(), in.n).Method.Value(), self, owner)
}

// pushMethod pushes method and self or, if method is unset, owner's attribute and an unset value.
func (m *Machine) pushMethod(in *instr, method, self, owner value.Value) (err error) {
	if !method.IsSet() {
		self = value.Value{}
		method, err = m.rt.GetAttr(owner, in.name.text)
	}
	pair := in.results(2)
	pair[0], pair[1] = method, self
	return err
}
