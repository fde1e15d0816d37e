package source

import (
	"fmt"
	"strconv"
	"strings"
)

// An Explanation tells a learner about one kind of error.
type Explanation struct {
	Code    Code
	Meaning string
	Causes  []string
	Remedy  string
}

// Explain returns the explanation of a code as a user may type it: E0301, e301
// and 301 are the same.
func Explain(code string) (Explanation, bool) {
	digits := strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(code)), "E")
	if n, err := strconv.ParseUint(digits, 10, 16); err == nil {
		for _, e := range explanations {
			if e.Code == Code(n) {
				return e, true
			}
		}
	}
	return Explanation{}, false
}

// String lays e out for a terminal, without a final line break.
func (e Explanation) String() string {
	return fmt.Sprintf("%s  %s\n\n什么意思\n  %s\n\n常见成因\n  · %s\n\n怎么改\n  %s",
		e.Code, e.Code.Title(), e.Meaning, strings.Join(e.Causes, "\n  · "), e.Remedy)
}

// Overview lists every code with its title, in groups, without a final line break.
func Overview() string {
	var b strings.Builder
	fmt.Fprintf(&b, "基石错误码总览（%d 个）", len(codeTable))
	for _, row := range codeTable {
		if row.code%100 == 0 { // the first of a group names it
			fmt.Fprintf(&b, "\n\nE%02dxx %s", int(row.code/100), row.title)
		}
		fmt.Fprintf(&b, "\n  %s  %s", row.code, row.title)
	}
	return b.String()
}
