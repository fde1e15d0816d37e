package treewalk

import (
	"jishi/compiler/syntax"
	"jishi/vm/value"
)

// loop runs body for as long as next gives a value, which goes to the targets, if any.
func (f *frame) loop(s syntax.Stmt, targets *syntax.Targets, body []syntax.Stmt, next func() (value.Value, error)) error {
	for {
		f.resume(s)
		item, err := next()
		if err != nil || !item.IsSet() {
			return err
		}
		f.resume(s)
		if err := f.rt.Poll(); err != nil {
			return err
		}
		for name := range f.renews[s] {
			f.renew(name)
		}
		if targets != nil {
			if err := f.unpack(*targets, item); err != nil {
				return err
			}
		}
		f.rounds = append(f.rounds, f.renews[s])
		err = f.block(body)
		f.rounds = f.rounds[:len(f.rounds)-1]
		switch err {
		case nil, jump{kind: continuing}:
		case jump{kind: breaking}:
			return nil
		default:
			return err
		}
	}
}

func (f *frame) while(s *syntax.While) error {
	return f.loop(s, nil, s.Body, func() (value.Value, error) {
		if holds, err := f.test(s.Cond); !holds {
			return value.Value{}, err
		}
		return value.True, nil
	})
}

func (f *frame) repeat(s *syntax.Repeat) error {
	v, err := f.evalFor(s, s.Count)
	if err != nil {
		return err
	}
	count, err := f.rt.RepeatCount(v)
	if err != nil {
		return err
	}
	var rounds value.Cursor
	rounds.Count(0, 1, count)
	return f.loop(s, nil, s.Body, func() (value.Value, error) { return rounds.Next(f.rt) })
}

func (f *frame) forEach(s *syntax.For) error {
	items, err := f.iterate(s, s.Iter)
	if err != nil {
		return err
	}
	return f.loop(s, &s.Targets, s.Body, func() (value.Value, error) { return items.Next(f.rt) })
}

// iterate evaluates what a 遍历 walks. A call of 范围 builds no list there, so it
// may be longer than any list.
func (f *frame) iterate(loop syntax.Node, over syntax.Expr) (value.Cursor, error) {
	var v value.Value
	var err error
	if call, ok := over.(*syntax.Call); ok {
		fn, args, names, failed := f.operands(call)
		if failed != nil {
			return value.Cursor{}, failed
		}
		isRange := fn.Is(value.KindBuiltin) && fn.Builtin().Name == "范围"
		if numbers := (value.Cursor{}); isRange && names == nil && numbers.Range(args) {
			return numbers, nil
		}
		v, err = f.rt.CallNamed(fn, args, names)
	} else {
		v, err = f.eval(over)
	}
	if err != nil {
		return value.Cursor{}, err
	}
	f.at = loop.Pos()
	return f.rt.Iterate(v)
}

// comprehension has no scope: its variable is an ordinary one, shared by all rounds.
func (f *frame) comprehension(e *syntax.Comprehension) (value.Value, error) {
	items, err := f.iterate(e, e.Iter)
	if err != nil {
		return value.Value{}, err
	}
	result := newCollection(e.Kind)
	f.collecting = append(f.collecting, result)
	defer func() { f.collecting = f.collecting[:len(f.collecting)-1] }()
	for {
		f.at = e.At
		item, err := items.Next(f.rt)
		if err != nil || !item.IsSet() {
			return result, err
		}
		if err := f.rt.Poll(); err != nil {
			return value.Value{}, err
		}
		f.write(e.Var.Name, item)
		if err := f.collect(result, e); err != nil {
			return value.Value{}, err
		}
	}
}

// collect adds the element of one round to result, if it passes the filter.
func (f *frame) collect(result value.Value, e *syntax.Comprehension) error {
	if wanted, err := f.test(e.Cond); !wanted {
		return err
	}
	pair, err := f.evalAll(e, e.Key, e.Value)
	if err != nil {
		return err
	}
	return f.insert(result, pair[0], pair[1])
}
