package stdlib_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/vm/stdlib"
	"jishi/vm/stdlib/builtins"
	"jishi/vm/value"
)

var update = flag.Bool("update", false, "write docs/stdlib.md anew")

const referencePath = "../../docs/stdlib.md"

func TestReferenceIsCurrent(t *testing.T) {
	want := reference()
	if *update {
		if err := os.WriteFile(referencePath, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(referencePath)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Errorf("run go test ./vm/stdlib -run Reference -update (-want +got):\n%s", diff)
	}
}

const referenceHead = `# Built-ins and standard modules

This page is generated from the declarations, by ~go test ./vm/stdlib -run Reference -update~.
The descriptions are the product's own help, so they are in Chinese.

In a signature, ~名=值~ is a parameter with a default, ~名?~ may be left out, and ~*名~ takes any
number of arguments. A module's functions also take their arguments by name, as in
~数学.四舍五入(2.675, 位数 = 2)~. The built-in functions and the methods of the built-in types do not.
`

// A page is Markdown under construction.
type page struct{ strings.Builder }

func (p *page) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

func (p *page) table(heading string) { p.printf("\n| %s | Description |\n|---|---|\n", heading) }

func (p *page) row(name, help string) {
	p.printf("| %s | %s |\n", strings.ReplaceAll(name, "|", `\|`), markdownEscaper.Replace(help))
}

var markdownEscaper = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "<", `\<`, "&", `\&`)

func (p *page) functions(functions []*value.Builtin) {
	for _, f := range functions {
		p.row("`"+f.Declaration+"`", f.Help)
	}
}

func (p *page) methods(typeName string, methods []*value.Builtin) {
	if len(methods) > 0 {
		p.table("Method of " + typeName)
		p.functions(methods)
	}
}

func reference() string {
	var p page
	p.WriteString(strings.ReplaceAll(referenceHead, "~", "`"))
	p.table("Module")
	for _, entry := range stdlib.Modules() {
		p.row(fmt.Sprintf("[%s](#%s)", entry.Name, strings.ToLower(entry.Name)), entry.Declare().Help)
	}
	p.builtins(builtins.Library())
	for _, entry := range stdlib.Modules() {
		def := entry.Declare()
		p.printf("\n## %s\n", entry.Name)
		p.table("Member")
		for _, c := range def.Consts {
			p.row("`"+c.Name+"`", c.Help)
		}
		p.functions(def.Funcs)
		for _, t := range def.Types {
			p.methods(t.Name, t.Methods)
		}
	}
	return p.String()
}

func (p *page) builtins(library value.Library) {
	p.printf("\n## Built-in functions\n")
	p.table("Function")
	var errorTypes []string
	names, members := library.Builtins.Instance().Fields()
	for i, member := range members {
		if member.Is(value.KindBuiltin) {
			p.functions([]*value.Builtin{member.Builtin()})
		} else {
			errorTypes = append(errorTypes, "`"+names[i]+"`")
		}
	}
	p.printf("\nThe exception types are %s.\n", strings.Join(errorTypes, ", "))
	p.printf("The module `%s` holds all these names, and so reaches one that a program has hidden.\n", value.BuiltinsName)
	p.printf("\n## Methods of the built-in types\n")
	for _, kind := range []value.Kind{value.KindList, value.KindDict, value.KindSet, value.KindText, value.KindDecimal} {
		p.methods(kind.TypeName(), library.Methods[kind])
	}
}
