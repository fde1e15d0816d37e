package vm

import (
	"jishi/bytecode"
	"jishi/vm/probe"
	"jishi/vm/value"
)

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
