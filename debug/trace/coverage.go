package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Coverage counts how often each statement ran, over any number of runs. The zero
// value is empty.
type Coverage struct {
	files []*outline // in the order of loading
	index map[fileVersion]*outline
}

// A fileVersion is what the counts of several runs must share to be added up.
type fileVersion struct{ path, text string }

// add takes over the counts of a run.
func (c *Coverage) add(run *outlines) {
	if c.index == nil {
		c.index = map[fileVersion]*outline{}
	}
	for _, o := range run.all {
		key := fileVersion{pathOrName(o.file), o.file.Text}
		known := c.index[key]
		if known == nil {
			c.files, c.index[key] = append(c.files, o), o
			continue
		}
		for i, s := range o.statements {
			if s != nil {
				known.statements[i].runs += s.runs
			}
		}
	}
}

// lines returns one statement for each line that has any. Where a line also holds
// the body of an anonymous function, it is the statement around that.
func (o *outline) lines() (lines []*statement) {
	for pair := range slices.Chunk(o.statements, 2) {
		if s := cmp.Or(pair...); s != nil {
			lines = append(lines, s)
		}
	}
	return lines
}

// Empty reports whether no program got as far as running.
func (c *Coverage) Empty() bool { return len(c.files) == 0 }

func covered(statements []*statement) (count int) {
	for _, s := range statements {
		if s.runs > 0 {
			count++
		}
	}
	return count
}

// Summary gives the share of statements that ran, and the gaps in the first few files that have any.
func (c *Coverage) Summary() string {
	const shownFiles = 10
	var hit, found int
	var rows []string
	for _, o := range c.files {
		lines := o.lines()
		ran := covered(lines)
		hit, found = hit+ran, found+len(lines)
		if ran < len(lines) {
			rows = append(rows, fmt.Sprintf("\n  %s：%s，没运行到第 %s 行", o.file.Name, share(ran, len(lines)), gaps(lines)))
		}
	}
	if len(rows) > shownFiles {
		rows = append(rows[:shownFiles], fmt.Sprintf("\n  还有 %d 个文件没有全部覆盖", len(rows)-shownFiles))
	}
	for _, o := range c.files {
		if o.file.Path == "" {
			rows = append(rows, fmt.Sprintf("\n  %s 不是磁盘上的文件，LCOV 里记不了它", o.file.Name))
		}
	}
	return "语句覆盖率：" + share(hit, found) + strings.Join(rows, "")
}

// share rounds down, so that only all is 100%.
func share(part, whole int) string {
	perMille := 1000
	if whole > 0 {
		perMille = 1000 * part / whole
	}
	return fmt.Sprintf("%d/%d（%.1f%%）", part, whole, float64(perMille)/10)
}

// gaps lists the first few stretches of lines that never ran.
func gaps(lines []*statement) string {
	const shown = 8
	var stretches []string
	for i := 0; i < len(lines); i++ {
		if lines[i].runs > 0 {
			continue
		}
		if len(stretches) == shown {
			return strings.Join(stretches, "、") + " 等"
		}
		first := lines[i].Line
		for i+1 < len(lines) && lines[i+1].runs == 0 {
			i++
		}
		if last := lines[i].Line; last > first {
			stretches = append(stretches, fmt.Sprintf("%d-%d", first, last))
		} else {
			stretches = append(stretches, fmt.Sprint(first))
		}
	}
	return strings.Join(stretches, "、")
}
