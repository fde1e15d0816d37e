package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"jishi/bytecode"
	"jishi/bytecode/source"
	"jishi/compiler"
	"jishi/compiler/syntax"
)

func TestCompiledCode(t *testing.T) {
	eachProgram(t, func(t *testing.T, p program) {
		if err := checkCompiler(p.file); err != nil {
			t.Error(err)
		}
	})
}

// checkCompiler checks that file gives either sound code or a syntax error with a place.
func checkCompiler(file *source.File) error {
	tree, err := syntax.Parse(file)
	if err == nil {
		return checkCode(tree, compile(tree))
	}
	if e, ok := errors.AsType[*source.Error](err); !ok || !e.Pos.IsValid() || e.File != file || e.Report() == "" {
		return fmt.Errorf("an error without a place: %#v", err)
	}
	return nil
}

func compile(tree *syntax.Program) *bytecode.Unit {
	return compiler.Compile(tree, func(string) bool { return false })
}

// checkCode runs the verifier, and checks the invariant of the statement-start table:
// in each function every statement has one tag, and none loops back onto its own.
func checkCode(tree *syntax.Program, unit *bytecode.Unit) error {
	if _, err := bytecode.Verify(unit); err != nil {
		return err
	}
	var tagged []starts
	for _, f := range unit.Functions {
		for at, in := range f.Code {
			if line := f.Origins[at].Statement; in.Op.Jumps() && int(in.N) <= at && f.StmtStart[in.N] == line {
				return fmt.Errorf("the statement on line %d jumps back onto its own tag", line)
			}
		}
		tagged = append(tagged, starts{f.Name, slices.DeleteFunc(slices.Clone(f.StmtStart), func(line int32) bool { return line == 0 })})
	}
	if diff := gocmp.Diff(inOrder(statementsOf("", tree.Body)), inOrder(tagged)); diff != "" {
		return fmt.Errorf("statement starts (-tree +tags):\n%s", diff)
	}
	return nil
}

// starts lists the lines on which the statements of one function start.
type starts struct {
	Func  string
	Lines []int32
}

func inOrder(all []starts) []starts {
	for _, f := range all {
		slices.Sort(f.Lines)
	}
	slices.SortFunc(all, func(a, b starts) int {
		return cmp.Or(slices.Compare(a.Lines, b.Lines), strings.Compare(a.Func, b.Func))
	})
	return all
}

// statementsOf describes a function, and all that are written within it.
func statementsOf(name string, body []syntax.Stmt) (all []starts) {
	lines := []int32{}
	var visit func(syntax.Node) bool
	visit = func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.FuncLit:
			for _, param := range n.Params {
				syntax.Inspect(param.Default, visit)
			}
			all = append(all, statementsOf(n.Name, n.Body)...)
			return false
		case *syntax.EnumDef:
			for _, member := range n.Members {
				if member.StartsLine {
					lines = append(lines, member.At.Line)
				}
			}
		}
		if _, ok := node.(syntax.Stmt); ok {
			lines = append(lines, node.Pos().Line)
		}
		return true
	}
	for _, stmt := range body {
		syntax.Inspect(stmt, visit)
	}
	return append(all, starts{name, lines})
}

func TestCheckCodeNoticesFaults(t *testing.T) {
	const text = "令 数 = 0\n当 数 < 3：\n    数 += 1\n如果 数：\n    :\n"
	tagOf := func(f *bytecode.Function, line int32) int { return slices.Index(f.StmtStart, line) }
	for _, fault := range []struct {
		name, want string
		plant      func(*bytecode.Function)
	}{
		{"a dropped tag", "statement starts", func(f *bytecode.Function) { f.StmtStart[tagOf(f, 3)] = 0 }},
		{"a second tag", "statement starts", func(f *bytecode.Function) { f.StmtStart[tagOf(f, 5)+1] = 5 }},
		{"a dropped NOP", "statement starts", func(f *bytecode.Function) { dropInstruction(f, tagOf(f, 5)) }},
		{"a loop back onto its header", "onto its own tag", func(f *bytecode.Function) {
			for at, in := range f.Code {
				if in.Op.Jumps() && int(in.N) <= at {
					f.Code[at].N = int32(tagOf(f, 2))
				}
			}
		}},
	} {
		t.Run(fault.name, func(t *testing.T) {
			tree, err := syntax.Parse(source.NewFile("例.jsh", text))
			if err != nil {
				t.Fatal(err)
			}
			unit := compile(tree)
			fault.plant(unit.Functions[0])
			if err := checkCode(tree, unit); err == nil || !strings.Contains(err.Error(), fault.want) {
				t.Errorf("got %v, want an error about %s", err, fault.want)
			}
		})
	}
}

func dropInstruction(f *bytecode.Function, at int) {
	f.Code, f.StmtStart, f.Origins = slices.Delete(f.Code, at, at+1), slices.Delete(f.StmtStart, at, at+1), slices.Delete(f.Origins, at, at+1)
	for i, in := range f.Code {
		if in.Op.Jumps() && int(in.N) > at {
			f.Code[i].N--
		}
	}
}
