package debug

import (
	"errors"
	"strings"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/probe"
	"jishi/vm/value"
	"jishi/vm/world"
)

// The user's code runs in one of four ways, from the most limited to the least:
//
//	runPassive     its syntax shows that it only reads, so it needs no precautions
//	runReadOnly    it fails before it could change anything
//	runExpression  what it changes is history at the present, and undone in the past
//	runEdit        it is meant to change something, which only the present allows

// expressionName is the name of the "file" that holds an expression of the user's.
const expressionName = "<调试>"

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

// isPath reports whether e is a name, followed by any fields and indexes.
func isPath(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Attr:
		return isPath(e.X)
	case *syntax.Index:
		return isPath(e.X) && isPath(e.Index)
	case *syntax.Name, *syntax.Int, *syntax.Text:
		return true
	}
	return false
}

// evaluate runs e once, in a way that can be cancelled. Its error is a [*Fault].
func (s *Session) evaluate(e *expression, depth int) (value.Value, error) {
	var code probe.Expr
	v, err := s.evaluateCached(e, &code, depth)
	if err != nil {
		return v, s.fault(err)
	}
	return v, nil
}

// evaluateCached is for an expression that is run again and again at one site, and
// keeps its code in *code.
func (s *Session) evaluateCached(e *expression, code *probe.Expr, depth int) (_ value.Value, err error) {
	if *code == nil {
		if *code, err = s.target.Compile(depth, e.file, e.tree); err != nil {
			return value.Value{}, err
		}
	}
	if e.passive {
		return s.runPassive(*code, depth)
	}
	var v value.Value // declared this late because it escapes, and a passive condition must not allocate
	compiled := *code
	err = s.runExpression(func() (err error) {
		v, err = compiled.Eval(depth)
		return err
	})
	return v, err
}

// evaluateReadOnly is evaluate, but refuses what might change something. It needs a history.
func (s *Session) evaluateReadOnly(e *expression, depth int) (v value.Value, err error) {
	if e.passive {
		return s.evaluate(e, depth)
	}
	code, err := s.target.Compile(depth, e.file, e.tree)
	if err == nil {
		err = s.runReadOnly(func() (err error) {
			v, err = code.Eval(depth)
			return err
		})
	}
	switch {
	case errors.Is(err, probe.ErrWouldWrite):
		return v, Refusal("这个表达式可能会改动程序，没法追查；请写变量、元素或字段")
	case err != nil:
		return v, s.fault(err)
	}
	return v, nil
}

// runPassive goes without the lock and the World, since such code always ends and has
// no effects. Should it fail, the message is worded without the help of any 文本 method.
func (s *Session) runPassive(code probe.Expr, depth int) (value.Value, error) {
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

func (s *Session) runReadOnly(work func() error) error {
	return s.cancellable(func() error { return s.timeline.RunReadOnly(work) })
}

func (s *Session) runExpression(work func() error) error {
	if s.timeline == nil {
		return s.runEdit(work)
	}
	return s.cancellable(func() error {
		undone, err := s.timeline.RunExpression(work)
		if undone && s.stop != nil && !s.toldOfUndoing {
			s.toldOfUndoing = true
			s.say("（现在停在过去：表达式照样求值，但它做的改动会被撤销，也不会有输出）")
		}
		return err
	})
}

func (s *Session) runEdit(work func() error) error {
	return s.cancellable(func() (err error) {
		if s.timeline != nil {
			return s.timeline.RunEdit(work)
		}
		s.rt.World.Aside(world.Perform, func() { err = work() })
		return err
	})
}

// cancellable runs work, during which requests wait and the mailbox can cancel it.
func (s *Session) cancellable(work func() error) error {
	s.busy++
	s.mail.beginEvaluation()
	err := work()
	if s.mail.endEvaluation() && err != nil {
		err = ErrCancelled
	}
	s.busy--
	if s.stop != nil {
		s.flush()
	}
	return err
}
