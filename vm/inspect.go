package vm

import (
	"cmp"
	"slices"

	"jishi/bytecode"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// Frame implements probe.Target.
func (m *Machine) Frame(depth int) probe.Frame {
	fr := m.frameAt(depth)
	f, at := fr.function(), m.Address(depth)
	// The instructions that make a function's cells precede its first statement.
	for f.Origins[at].Statement == 0 && at+1 < len(f.Code) {
		at++
	}
	origin := f.Origins[at]
	frame := probe.Frame{Name: f.Name, Site: f.site(origin.Statement), At: int(cmp.Or(origin.Pos.Line, origin.Statement))}
	if fr == m.top && m.stage == probe.Starting {
		frame.At = frame.Line
	}
	return frame
}

// Listing implements probe.Instructions.
func (m *Machine) Listing(depth int) []probe.Instruction {
	f := m.frameAt(depth).function()
	for at := len(f.listing); at < len(f.Code); at++ {
		f.listing = append(f.listing, probe.Instruction{
			Address: at, Text: f.unit.Disassemble(f.Function, at), Line: int(f.Line(at)), Starts: f.StmtStart[at] != 0,
		})
	}
	return f.listing
}

// Address implements probe.Instructions.
func (m *Machine) Address(depth int) int {
	fr := m.frameAt(depth)
	return fr.function().index(m.current(fr))
}

// Operands implements probe.Instructions.
func (m *Machine) Operands(depth int) []value.Value {
	fr := m.frameAt(depth)
	f, at := fr.function(), m.Address(depth)
	count := int(f.depths[at])
	if fr != m.top {
		// The call has taken its operands.
		pops, _ := f.unit.Effect(&f.Code[at])
		count -= pops
	}
	operands := fr.slots()[f.Slots():][:count]
	if slices.ContainsFunc(operands, isInternal) {
		return slices.DeleteFunc(slices.Clone(operands), isInternal)
	}
	return operands
}

// Top implements probe.Instructions.
func (m *Machine) Top() value.Value {
	f := m.top.function()
	for i := f.depths[f.index(m.in)] - 1; i >= 0; i-- {
		if v := m.top.slots()[f.Slots()+int(i)]; !isInternal(v) {
			return v
		}
	}
	return value.Value{}
}

// isInternal reports whether v is an operand that is no value of the language.
func isInternal(v value.Value) bool { return !v.IsSet() || v.IsCell() }

// A query is a debugger's expression. For each function in whose frames it runs, it
// is compiled once: as a function whose parameters are variables of the frame.
type query struct {
	m       *Machine
	compile func(depth int) *bytecode.Unit
	forms   map[*function]*queryForm
	*queryForm
	args []value.Value
}

type queryForm struct {
	around *function
	fn     *value.Function
	params []place
}

// LinkExpr prepares an expression, at first for the frame at depth.
func (m *Machine) LinkExpr(depth int, compile func(depth int) *bytecode.Unit) (probe.Expr, error) {
	q := &query{m: m, compile: compile, forms: map[*function]*queryForm{}}
	if err := q.fit(depth); err != nil {
		return nil, err
	}
	return q, nil
}

// fit switches to the form for the frame at depth.
func (q *query) fit(depth int) error {
	around := q.m.frameAt(depth).function()
	if q.forms[around] == nil {
		fn, err := around.unit.scope.Link(q.compile(depth))
		if err != nil {
			return err
		}
		form := &queryForm{around: around, fn: fn.Function()}
		linked(form.fn).isQuery = true
		for _, name := range form.fn.Params {
			form.params = append(form.params, around.find(name))
		}
		q.forms[around] = form
	}
	q.queryForm = q.forms[around]
	return nil
}

func (q *query) Eval(depth int) (value.Value, error) {
	m := q.m
	if m.frameAt(depth).function() != q.around {
		if err := q.fit(depth); err != nil {
			return value.Value{}, err
		}
	}
	q.args = q.args[:0]
	locals := linked(q.fn).Locals
	for i, p := range q.params {
		if locals[i].Shared {
			q.args = append(q.args, m.frameAt(depth).cell(p))
		} else {
			q.args = append(q.args, *m.variable(m.frameAt(depth), p))
		}
	}
	ticks, evaluating, queried, passing := m.Ticks(), m.evaluating, m.queried, m.passing
	m.wake()
	m.evaluating, m.queried, m.hook, m.loopHook = true, depth, nil, nil
	if m.onlyReads != nil {
		m.rearm()
	}
	result, err := m.CallFunction(q.fn, q.args, nil)
	m.evaluating, m.queried, m.passing = evaluating, queried, passing
	m.setFrames(m.frames) // takes back the spare ones
	m.setClock(ticks)
	m.rearm()
	return result, err
}
