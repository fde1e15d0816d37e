package trace

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"jishi/vm/value"
)

// Write writes c as an LCOV tracefile, as geninfo(1) describes it. That wants an
// absolute path, and genhtml gives up on a file that it cannot read, so text that is not on
// disk is left out.
func (c *Coverage) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, o := range c.files {
		if o.file.Path == "" {
			continue
		}
		// The format has no quoting, so a line break in a path would start a record.
		fmt.Fprintf(out, "TN:\nSF:%s\n", strings.NewReplacer("\n", " ", "\r", " ").Replace(o.file.Path))
		o.writeFunctions(out)
		lines := o.lines()
		for _, s := range lines {
			fmt.Fprintf(out, "DA:%d,%d\n", s.Line, s.runs)
		}
		fmt.Fprintf(out, "LF:%d\nLH:%d\nend_of_record\n", len(lines), covered(lines))
	}
	return out.Flush()
}

// writeFunctions counts calls by first statements, which no loop returns to.
func (o *outline) writeFunctions(out io.Writer) {
	var names []string
	var firsts []*statement
	taken := map[string]bool{value.TopLevelName: true}
	for _, f := range o.functions[1:] {
		if f.first.function != f {
			continue // anonymous functions on one line share a count
		}
		name := f.label()
		if taken[name] {
			name = fmt.Sprintf("%s@%d", name, f.first.Line)
		}
		taken[name], names, firsts = true, append(names, name), append(firsts, f.first)
		fmt.Fprintf(out, "FN:%d,%s\n", f.line, name)
	}
	for i, name := range names {
		fmt.Fprintf(out, "FNDA:%d,%s\n", firsts[i].runs, name)
	}
	fmt.Fprintf(out, "FNF:%d\nFNH:%d\n", len(firsts), covered(firsts))
}
