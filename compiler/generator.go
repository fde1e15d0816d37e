package compiler

import (
	"jishi/bytecode"
	"jishi/bytecode/source"
	"jishi/compiler/syntax"
)

// A generator emits the code of one function.
type generator struct {
	*unit
	parent   *generator
	scope    *scope
	fn       *bytecode.Function
	locals   map[string]*variable
	captures []*variable

	*draft
	tag       int32 // the line of a statement that has no instruction yet
	statement int32 // the line of the statement being emitted
	region    int32 // as Origin.Region
	temps     int   // temporary locals in use
	reachable bool  // false after a statement that always leaves its block
	enclosing []*construct
}

// A draft is a function's code before folding. Its storage serves one function after another.
type draft struct {
	code   []drafted
	labels []int32 // the address of each label
}

type drafted struct {
	bytecode.Instr
	origin   bytecode.Origin
	tag      int32
	isTarget bool
	dropped  bool
}

// reserve makes room for n more instructions. slices.Grow would clear it, which holds up the collector.
func (d *draft) reserve(n int) {
	if len(d.code)+n > cap(d.code) {
		d.code = append(make([]drafted, 0, 2*len(d.code)+max(n, 64)), d.code...)
	}
}

// A label stands for an address until the function is finished.
type label int32

// entry is the label of the first instruction.
const entry label = 0

func (u *unit) newGenerator(parent *generator, s *scope, fn *bytecode.Function) *generator {
	u.Functions = append(u.Functions, fn)
	g := &generator{unit: u, parent: parent, scope: s, fn: fn, locals: map[string]*variable{}, reachable: true}
	if last := len(u.drafts) - 1; last >= 0 {
		g.draft, u.drafts = u.drafts[last], u.drafts[:last]
	} else {
		g.draft = new(draft)
	}
	g.place(g.newLabel())
	g.declareLocals()
	return g
}

// body emits the statements of a function and finishes it.
func (g *generator) body(body []syntax.Stmt) {
	const perStatement = 8 // enough for most that hold no block
	g.reserve(perStatement * len(body))
	g.block(body)
	if len(body) > 0 {
		g.statement = body[len(body)-1].Pos().Line
	}
	if len(body) == 0 || !isReturn(body[len(body)-1]) {
		g.push(g.constant(nil))
		g.emit(bytecode.Return, source.Pos{})
	}
	g.finish()
}

func isReturn(stmt syntax.Stmt) bool {
	_, ok := stmt.(*syntax.Return)
	return ok
}

func (g *generator) finish() {
	fold(g.Unit, g.fn, g.draft)
	g.code, g.labels = g.code[:0], g.labels[:0]
	g.drafts = append(g.drafts, g.draft)
}

// emit appends an instruction that works on the stack, and lends it for further
// settings until the next emit.
func (g *generator) emit(op bytecode.Op, pos source.Pos) *bytecode.Instr {
	origin := bytecode.Origin{Pos: pos, Statement: g.statement, Region: g.region}
	g.reserve(1)
	g.code = append(g.code, drafted{Instr: bytecode.Instr{Op: op}, origin: origin, tag: g.tag})
	g.tag = 0
	return &g.code[len(g.code)-1].Instr
}

func (g *generator) emitN(op bytecode.Op, pos source.Pos, n int) *bytecode.Instr {
	in := g.emit(op, pos)
	in.N = int32(n)
	return in
}

func (g *generator) push(from bytecode.Operand) { g.emit(bytecode.Move, source.Pos{}).In[0] = from }

func (g *generator) pop(into bytecode.Operand) { g.emit(bytecode.Move, source.Pos{}).Dst = into }

// update replaces the content of place by the result of op on it.
func (g *generator) update(op bytecode.Op, place bytecode.Operand, n int) {
	in := g.emitN(op, source.Pos{}, n)
	in.In[0], in.Dst = place, place
}

// nop gives the tag an instruction, if the statement has had none so far.
func (g *generator) nop() {
	if g.tag != 0 {
		g.emit(bytecode.Nop, source.Pos{})
	}
}

// temp reserves n adjacent temporary locals, until the statement ends.
func (g *generator) temp(n int) bytecode.Operand {
	first := bytecode.LocalMode.At(len(g.fn.Locals) + g.temps)
	g.temps += n
	g.fn.Temps = max(g.fn.Temps, g.temps)
	return first
}

// keep pops the top of the stack into a new temporary local.
func (g *generator) keep() bytecode.Operand {
	temp := g.temp(1)
	g.pop(temp)
	return temp
}

func (g *generator) newLabel() label {
	g.labels = append(g.labels, -1)
	return label(len(g.labels) - 1)
}

func (g *generator) place(l label) { g.labels[l] = int32(len(g.code)) }

func (g *generator) jump(to label) { g.emit(bytecode.Jump, source.Pos{}).N = int32(to) }

// jumpIf emits a conditional jump, taken if its test gives sense.
func (g *generator) jumpIf(op bytecode.Op, pos source.Pos, sense bool, to label) {
	in := g.emitN(op, pos, int(to))
	if sense {
		in.M = 1
	}
}
