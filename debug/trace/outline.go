package trace

import (
	"cmp"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/engine"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// outlines describes the files that one program has loaded.
type outlines struct {
	all    []*outline // the main file comes first
	byFile map[*source.File]*outline
	recent *outline
}

// An outline holds the functions and statements of a file.
type outline struct {
	file       *source.File
	functions  []*function  // the top level comes first
	statements []*statement // by slot; nil where none starts
}

type function struct {
	name   string
	class  string // of a method
	file   *source.File
	line   int
	params []*syntax.Name
	first  *statement // nil in an empty file
}

// A statement stands for all that starts at one [probe.Site].
type statement struct {
	probe.Site
	function *function
	paths    []path // the places that it names, and so can change
	// receives are the variables that the header at headerLine assigns just before
	// this statement: a loop's in each round, or a caught exception.
	receives   []*syntax.Name
	headerLine int
	runs       int64 // counted for a Coverage
}

// outlinesOf describes each file that p goes on to load.
func outlinesOf(p *engine.Program) *outlines {
	o := &outlines{byFile: map[*source.File]*outline{}}
	p.OnLoad = func(tree *syntax.Program) {
		o.recent = newOutline(tree)
		o.all, o.byFile[tree.File] = append(o.all, o.recent), o.recent
	}
	return o
}

func (o *outlines) at(site probe.Site) *statement {
	if o.recent.file != site.File {
		o.recent = o.byFile[site.File]
	}
	if i := slot(site.Line, site.Anonymous); uint(i) < uint(len(o.recent.statements)) && o.recent.statements[i] != nil {
		return o.recent.statements[i]
	}
	return &statement{Site: site, function: o.recent.functions[0]} // as the end of an empty file is
}

func (o *outlines) isMain(file *source.File) bool { return file == o.all[0].file }

func pathOrName(file *source.File) string { return cmp.Or(file.Path, file.Name) }

func slot(line int, anonymous bool) int {
	if anonymous {
		return 2*line + 1
	}
	return 2 * line
}

func (f *function) isTopLevel() bool { return f.line == 0 }

// label returns the name of f, which for a method starts with its class.
func (f *function) label() string {
	if f.class != "" {
		return f.class + "." + f.name
	}
	return f.name
}

func newOutline(tree *syntax.Program) *outline {
	o := &outline{file: tree.File, statements: make([]*statement, slot(tree.File.LineCount()+1, false))}
	o.addFunction(&syntax.FuncLit{Name: value.TopLevelName, Body: tree.Body}, "")
	return o
}

// surroundings are what a statement's description takes from the code around it.
type surroundings struct {
	function  *function
	anonymous bool
	class     string
	// condition is that of the innermost 当, which is tested again without a statement of its own.
	condition []path
}

func (o *outline) addFunction(lit *syntax.FuncLit, class string) {
	f := &function{name: lit.Name, class: class, file: o.file, line: int(lit.At.Line), params: lit.ParamNames()}
	o.functions = append(o.functions, f)
	for _, stmt := range lit.Body {
		if s := o.addStatement(stmt, surroundings{function: f, anonymous: lit.Anonymous}); f.first == nil {
			f.first = s
		}
	}
}

func (o *outline) statementAt(pos source.Pos, around surroundings) *statement {
	s := &o.statements[slot(int(pos.Line), around.anonymous)]
	if *s == nil {
		site := probe.Site{File: o.file, Line: int(pos.Line), Anonymous: around.anonymous}
		*s = &statement{Site: site, function: around.function}
	}
	return *s
}

func (o *outline) addStatement(stmt syntax.Stmt, around surroundings) *statement {
	s := o.statementAt(stmt.Pos(), around)
	own := pathsIn(stmt)
	s.paths = append(append(s.paths, own...), around.condition...)
	receive := func(header source.Pos, body []syntax.Stmt, names ...*syntax.Name) {
		if len(body) > 0 && names[0] != nil {
			first := o.statementAt(body[0].Pos(), around)
			first.receives, first.headerLine = names, int(header.Line)
		}
	}

	class := around.class
	around.class = ""
	switch n := stmt.(type) {
	case *syntax.ClassDef:
		around.class = n.Name.Name
	case *syntax.While:
		around.condition = own
	case *syntax.For:
		receive(n.At, n.Body, n.Targets.Names...)
	case *syntax.Try:
		for _, catch := range n.Catches {
			receive(catch.At, catch.Body, catch.Name)
		}
	case *syntax.EnumDef:
		for _, member := range n.Members {
			if member.StartsLine {
				o.statementAt(member.At, around)
			}
		}
	}

	var visit func(syntax.Node) bool
	visit = func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.FuncLit:
			for _, param := range n.Params {
				syntax.Inspect(param.Default, visit)
			}
			if n.Anonymous {
				o.addFunction(n, "")
			} else {
				o.addFunction(n, class)
			}
			return false
		case syntax.Stmt:
			if n != stmt {
				o.addStatement(n, around)
				return false
			}
		}
		return true
	}
	syntax.Inspect(stmt, visit)
	return s
}
