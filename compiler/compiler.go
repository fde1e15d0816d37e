// Package compiler turns a syntax tree into bytecode.
//
// It finds out which variables functions capture (scope.go), emits plain stack
// code for each function (stmt.go, expr.go and their neighbours), and folds
// loads, constants and stores into the instructions around them (fold.go).
// Nothing is moved from one statement to another, so at the start of each the
// variables are true and a debugger may change them.
//
// Compiling cannot fail: the parser has made all static checks.
package compiler

import (
	"math"

	"jishi/bytecode"
	"jishi/bytecode/source"
	"jishi/compiler/syntax"
)

// Compile compiles a file. isSet, which may be nil, reports the globals that
// will have a value from the start, such as the built-ins; reading them is quicker.
func Compile(program *syntax.Program, isSet func(name string) bool) *bytecode.Unit {
	u := newUnit(program.File, isSet)
	g := u.newGenerator(nil, analyzeFile(program), &bytecode.Function{})
	body := program.Body
	if len(body) > 0 {
		if last, ok := body[len(body)-1].(*syntax.ExprStmt); ok {
			body = append(body[:len(body)-1:len(body)-1], &syntax.Return{StmtPos: last.StmtPos, Value: last.X})
		}
	}
	g.body(body)
	return u.Unit
}

// CompileExpr compiles an expression that a debugger evaluates in some frame.
// The unit's first function takes, as parameters that may be unset, the names
// for which inFrame holds and the variables of the expression's comprehensions.
// It shares those for which inCell holds, since a function that it calls may assign them.
func CompileExpr(file *source.File, e syntax.Expr, inFrame, inCell func(name string) bool) *bytecode.Unit {
	u := newUnit(file, nil)
	s := analyzeExpr(e, inFrame, inCell)
	g := u.newGenerator(nil, s, &bytecode.Function{Params: len(s.bound)})
	g.expr(e)
	g.emit(bytecode.Return, e.Pos())
	g.finish()
	return u.Unit
}

// A unit gathers what the functions of a file share.
type unit struct {
	*bytecode.Unit
	isSet     func(string) bool
	globals   map[string]*variable
	constants map[any]bytecode.Operand
	names     map[string]int
	assigned  trail
	drafts    []*draft // not in use
}

func newUnit(file *source.File, isSet func(string) bool) *unit {
	return &unit{
		Unit: &bytecode.Unit{File: file}, isSet: isSet,
		globals: map[string]*variable{}, constants: map[any]bytecode.Operand{}, names: map[string]int{},
	}
}

func (u *unit) global(name string) *variable {
	v := u.globals[name]
	if v == nil {
		v = &variable{name: name, place: bytecode.GlobalMode.At(len(u.Globals)), assigned: u.isSet != nil && u.isSet(name)}
		u.globals[name] = v
		u.Globals = append(u.Globals, name)
	}
	return v
}

func (u *unit) constant(c any) bytecode.Operand {
	key := c
	if f, ok := c.(float64); ok {
		key = math.Float64bits(f) // keeps 0.0 and -0.0 apart
	}
	operand, ok := u.constants[key]
	if !ok {
		operand = u.addConstant(c)
		u.constants[key] = operand
	}
	return operand
}

func (u *unit) addConstant(c any) bytecode.Operand {
	u.Constants = append(u.Constants, c)
	return bytecode.ConstantMode.At(len(u.Constants) - 1)
}

func (u *unit) name(name string) int {
	index, ok := u.names[name]
	if !ok {
		index = len(u.Names)
		u.names[name] = index
		u.Names = append(u.Names, name)
	}
	return index
}
