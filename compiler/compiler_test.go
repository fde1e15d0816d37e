package compiler_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/bytecode"
	"jishi/bytecode/source"
	"jishi/compiler"
	"jishi/compiler/syntax"
	"jishi/conformance/script"
)

// TestCode compares the instructions of each case's last function with its output
// section. What the code does is for package conformance to test.
func TestCode(t *testing.T) {
	for _, c := range script.Load(t, filepath.Join("testdata", "code.txt")) {
		t.Run(c.Name, func(t *testing.T) {
			tree, err := syntax.Parse(source.NewFile(script.MainFile, c.Files[script.MainFile]))
			if err != nil {
				t.Fatal(err)
			}
			unit := compiler.Compile(tree, func(name string) bool { return name == "打印" })
			if _, err := bytecode.Verify(unit); err != nil {
				t.Fatal(err)
			}
			var got strings.Builder
			f := unit.Functions[len(unit.Functions)-1]
			for at := range f.Code {
				if f.StmtStart[at] != 0 {
					got.WriteString("▶ ")
				}
				got.WriteString(strings.Join(strings.Fields(unit.Disassemble(f, at)), " ") + "\n")
			}
			if diff := cmp.Diff(c.Output, got.String()); diff != "" {
				t.Errorf("code (-want +got):\n%s", diff)
			}
		})
	}
}
