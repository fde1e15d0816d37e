package debug

import (
	"context"
	"strings"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// expressionName is the name of the "file" that holds an expression of the user's.
const expressionName = "<调试>"

// resultLimit is the most characters in the value of an expression, unless all are asked for.
const resultLimit = 2000

// A Query is an expression to evaluate.
type Query struct {
	Frame int
	Expr  string
	Whole bool // the value is not cut, however long
	// Passive refuses, with ErrRunsCode, what might run code of the program or
	// consume an iterator. It is for text that the user did not ask to run, as in a hover.
	Passive bool
}

// Evaluate evaluates an expression in a frame of the stopped program. Its side
// effects stay, nothing stops during it, and it is cancelled when ctx ends.
func (s *Session) Evaluate(ctx context.Context, q Query) (Variable, error) {
	return askStopped(ctx, s, func() (Variable, error) {
		e, v, err := s.query(q)
		if err != nil {
			return Variable{}, err
		}
		text := strings.TrimSpace(q.Expr)
		path := text
		if !isPath(e.tree) {
			path = "(" + text + ")"
		}
		result := s.variable(text, path, v)
		if q.Whole {
			result.Value = value.Preview(v, 0)
		} else {
			result.Value = value.Preview(v, resultLimit)
		}
		return result, nil
	})
}

func (s *Session) query(q Query) (e *expression, v value.Value, err error) {
	depth, err := s.depthOf(q.Frame)
	if err != nil {
		return nil, v, err
	}
	if e, err = s.parseExpression(q.Expr); err != nil {
		return nil, v, err
	}
	if q.Passive && !e.passive {
		return nil, v, ErrRunsCode
	}
	s.touched = s.touched || !e.passive
	v, err = s.evaluate(e, depth)
	return e, v, err
}

// An Assignment is `target = expression`, or the same with an operator such as +=.
type Assignment struct {
	Frame int
	Text  string
}

// Assign sets a variable, an element or a field, and returns the new value. A
// name that no scope has becomes a global.
func (s *Session) Assign(ctx context.Context, a Assignment) (Variable, error) {
	return askStopped(ctx, s, func() (Variable, error) {
		depth, err := s.depthOf(a.Frame)
		if err != nil {
			return Variable{}, err
		}
		if err := s.checkEditable(); err != nil {
			return Variable{}, err
		}
		file := source.NewFile(expressionName, a.Text)
		stmt, err := syntax.ParseAssign(file)
		if err != nil {
			return Variable{}, s.fault(err)
		}
		s.touched = true
		v, err := s.assign(file, stmt, depth)
		if err != nil {
			return Variable{}, s.fault(err)
		}
		return s.variable("", "", v), nil
	})
}

func (s *Session) assign(file *source.File, stmt syntax.Stmt, depth int) (value.Value, error) {
	var target, from syntax.Expr
	switch stmt := stmt.(type) {
	case *syntax.Assign:
		target, from = stmt.Target, stmt.Value
	case *syntax.AugAssign:
		if !isPassive(stmt.Target) {
			return value.Value{}, Refusal("左边有调用的时候，请写成「目标 = 表达式」")
		}
		target = stmt.Target
		from = &syntax.Binary{ExprPos: syntax.ExprPos{At: target.Pos()}, Op: stmt.Op, X: target, Y: stmt.Value}
	}
	// One list holds the new value and the parts of the target, in the language's order.
	parts := &syntax.List{ExprPos: syntax.ExprPos{At: from.Pos()}, Items: append([]syntax.Expr{from}, partsOf(target)...)}
	code, err := s.target.Compile(depth, file, parts)
	if err != nil {
		return value.Value{}, err
	}
	var v value.Value
	err = s.cancellable(s.edit, func() error {
		list, err := code.Eval(depth)
		if err != nil {
			return err
		}
		at := list.List().Items()[1:]
		v = list.List().Items()[0]
		switch target := target.(type) {
		case *syntax.Attr:
			return s.rt.SetAttr(at[0], target.Name, v)
		case *syntax.Index:
			return s.rt.SetItem(at[0], at[1], v)
		case *syntax.Slice:
			return s.rt.SetSlice(at[0], at[1], at[2], at[3], v)
		case *syntax.Name:
			s.target.Ref(depth, target.Name).Set(v)
		}
		return nil
	})
	return v, err
}

// partsOf returns what must be evaluated before a target can be assigned.
func partsOf(target syntax.Expr) []syntax.Expr {
	switch target := target.(type) {
	case *syntax.Attr:
		return []syntax.Expr{target.X}
	case *syntax.Index:
		return []syntax.Expr{target.X, target.Index}
	case *syntax.Slice:
		parts := []syntax.Expr{target.X, target.Low, target.High, target.Step}
		for i, part := range parts {
			if part == nil {
				parts[i] = &syntax.Nil{ExprPos: target.ExprPos}
			}
		}
		return parts
	}
	return nil
}

// An expression is parsed, but not yet bound to the variables of any function.
type expression struct {
	file    *source.File
	tree    syntax.Expr
	passive bool
}

func (s *Session) parseExpression(text string) (*expression, error) {
	if strings.TrimSpace(text) == "" {
		return nil, ErrEmpty
	}
	file := source.NewFile(expressionName, text)
	tree, err := syntax.ParseExpr(file)
	if err != nil {
		return nil, s.syntaxFault(err)
	}
	return &expression{file, tree, isPassive(tree)}, nil
}

func (s *Session) parseTemplate(text string) (*expression, error) {
	file := source.NewFile(expressionName, text)
	tree, err := syntax.ParseTemplate(file)
	if err != nil {
		return nil, s.syntaxFault(err)
	}
	return &expression{file: file, tree: tree}, nil
}

func (s *Session) syntaxFault(err error) *Fault {
	f := s.fault(err)
	f.Trailing = syntax.IsTrailing(err)
	return f
}

// isPassive reports whether e only reads: it calls nothing, walks nothing, and
// turns no instance into text.
func isPassive(e syntax.Expr) bool {
	passive := true
	syntax.Inspect(e, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Call, *syntax.Comprehension, *syntax.Interp:
			passive = false
		case *syntax.Compare:
			for _, op := range n.Ops {
				passive = passive && op != syntax.In && op != syntax.NotIn
			}
		}
		return passive
	})
	return passive
}

// evaluate runs e once, in a way that can be cancelled. Its error is a [*Fault].
func (s *Session) evaluate(e *expression, depth int) (v value.Value, err error) {
	code, err := s.target.Compile(depth, e.file, e.tree)
	if err == nil {
		err = s.aside(func() (err error) {
			if e.passive {
				v, err = s.read(code, depth)
			} else {
				v, err = code.Eval(depth)
			}
			return err
		})
	}
	if err != nil {
		return v, s.fault(err)
	}
	return v, nil
}

// evaluateCached is for an expression that is run again and again at one
// site, and keeps its code in *code. A passive one always ends and has
// no effects, so it goes without the lock and the World.
func (s *Session) evaluateCached(e *expression, code *probe.Expr, depth int) (_ value.Value, err error) {
	if *code == nil {
		if *code, err = s.target.Compile(depth, e.file, e.tree); err != nil {
			return value.Value{}, err
		}
	}
	if e.passive {
		return s.read(*code, depth)
	}
	var v value.Value // declared this late because it escapes, and a passive condition must not allocate
	err = s.aside(func() (err error) {
		v, err = (*code).Eval(depth)
		return err
	})
	return v, err
}

// read runs a passive expression. Should it fail, the message is worded without
// the help of any 文本 method.
func (s *Session) read(code probe.Expr, depth int) (value.Value, error) {
	caller := s.rt.Caller
	s.rt.Caller = noCalls{}
	s.busy++
	v, err := code.Eval(depth)
	s.busy--
	s.rt.Caller = caller
	return v, err
}

type noCalls struct{}

func (noCalls) CallFunction(*value.Function, []value.Value, []string) (value.Value, error) {
	return value.Value{}, value.Errorf(source.RuntimeError, "%s", ErrRunsCode)
}

// aside runs work, which evaluates an expression, apart from the program's own doings.
func (s *Session) aside(work func() error) error { return s.cancellable(s.glance, work) }

// cancellable has runner run work, and lets the mailbox cancel it.
func (s *Session) cancellable(runner func(work func() error) error, work func() error) error {
	s.busy++
	s.mail.beginEvaluation()
	err := runner(work)
	if s.mail.endEvaluation() && err != nil {
		err = ErrCancelled
	}
	s.busy--
	if s.stop != nil {
		s.flush()
	}
	return err
}

// displays evaluates the expressions that are shown at every stop.
func (s *Session) displays(depth int) (shown []Display) {
	for _, b := range s.breakpoints {
		if b.Kind == OnEveryStop {
			shown = append(shown, s.display(b, depth))
		}
	}
	return shown
}

func (s *Session) display(b *breakpoint, depth int) Display {
	v, err := s.evaluate(b.subject, depth)
	if err != nil {
		return Display{ID: b.ID, Expr: b.Name, Fault: s.fault(err)}
	}
	return Display{ID: b.ID, Expr: b.Name, Value: value.Preview(v, previewLimit)}
}

func (s *Session) prepareDisplay(b *breakpoint) (err error) {
	if b.subject, err = s.parseExpression(b.Name); err != nil || s.stop == nil {
		return err
	}
	depth, err := s.depthOf(b.Frame)
	if err == nil {
		b.Note = s.display(b, depth).Text()
	}
	return err
}
