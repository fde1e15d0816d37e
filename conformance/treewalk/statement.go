package treewalk

import (
	"fmt"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/value"
)

// A jump is a 中断, 继续 or 返回 on its way to its loop or its call.
type jump struct {
	kind   jumpKind
	result value.Value
}

type jumpKind string

const (
	breaking   jumpKind = "中断"
	continuing jumpKind = "继续"
	returning  jumpKind = "返回"
)

func (j jump) Error() string { return string(j.kind) }

func (f *frame) block(stmts []syntax.Stmt) error {
	for _, stmt := range stmts {
		err := f.start(stmt.Pos())
		if err == nil {
			f.nesting++
			err = f.exec(stmt)
			f.nesting--
		}
		if err != nil {
			return f.raised(err)
		}
	}
	return nil
}

// start begins a statement, which is where a debugger can pause.
func (f *frame) start(pos source.Pos) error {
	f.line, f.at = pos.Line, pos
	if f.reporting() && (f.depth <= f.armed || f.selected != nil && f.selected(f.site())) {
		return f.hook.Statement(f.site(), f.depth)
	}
	return nil
}

// resume goes back to a statement's own code after one of its blocks. It is no new start.
func (f *frame) resume(stmt syntax.Stmt) { f.line, f.at = stmt.Pos().Line, stmt.Pos() }

func (f *frame) exec(stmt syntax.Stmt) error {
	switch s := stmt.(type) {
	case *syntax.Empty, *syntax.Global:
		return nil
	case *syntax.ExprStmt:
		v, err := f.eval(s.X)
		if err == nil && f.lit == nil && stmt == f.body[len(f.body)-1] {
			return jump{returning, v} // the result of a top level, which a REPL shows
		}
		return err
	case *syntax.Assign:
		return f.assign(s)
	case *syntax.AugAssign:
		return f.update(s)
	case *syntax.Unpack:
		v, err := f.evalFor(s, s.Value)
		if err != nil {
			return err
		}
		return f.unpack(s.Targets, v)
	case *syntax.Break:
		return jump{kind: breaking}
	case *syntax.Continue:
		return jump{kind: continuing}
	case *syntax.Return:
		v, err := f.eval(s.Value)
		if err != nil {
			return err
		}
		return jump{returning, v}
	case *syntax.Throw:
		return f.throw(s)
	case *syntax.Import:
		return f.importModule(s)
	case *syntax.If:
		return f.choose(s)
	case *syntax.Match:
		return f.match(s)
	case *syntax.For:
		return f.forEach(s)
	case *syntax.Repeat:
		return f.repeat(s)
	case *syntax.While:
		return f.while(s)
	case *syntax.Try:
		return f.try(s)
	case *syntax.With:
		return f.with(s)
	case *syntax.FuncDef:
		fn, err := f.makeFunction(s.Func, nil)
		if err == nil {
			f.write(s.Name.Name, fn)
		}
		return err
	case *syntax.ClassDef:
		return f.defineClass(s)
	case *syntax.EnumDef:
		return f.defineEnum(s)
	}
	panic(fmt.Sprintf("treewalk: unknown statement %T", stmt))
}

func (f *frame) importModule(s *syntax.Import) error {
	task, err := f.rt.Import(value.Import{
		Name:    s.Module,
		Package: s.Origin == syntax.FromPackage,
		Python:  s.Origin == syntax.FromPython,
		Aliased: s.Name.Name != s.Module,
		From:    f.file,
	})
	if err != nil {
		return err
	}
	module, err := f.rt.RunTask(task)
	if err == nil {
		f.write(s.Name.Name, module)
	}
	return err
}

func (f *frame) choose(s *syntax.If) error {
	for _, branch := range s.Branches {
		if holds, err := f.test(branch.Cond); err != nil {
			return err
		} else if holds {
			return f.block(branch.Body)
		}
	}
	return f.block(s.Else)
}

func (f *frame) match(s *syntax.Match) error {
	subject, err := f.eval(s.Subject)
	if err != nil {
		return err
	}
	for _, c := range s.Cases {
		if fits, err := f.fits(subject, c); err != nil {
			return err
		} else if fits {
			return f.block(c.Body)
		}
	}
	return nil
}

func (f *frame) fits(subject value.Value, c *syntax.Case) (bool, error) {
	for _, pattern := range c.Values {
		v, err := f.eval(pattern)
		if err != nil {
			return false, err
		}
		f.at = c.At
		if equal, err := f.holds(syntax.Eq, subject, v); err != nil {
			return false, err
		} else if equal {
			return f.test(c.Guard)
		}
	}
	if len(c.Values) > 0 {
		return false, nil
	}
	return f.test(c.Guard)
}
