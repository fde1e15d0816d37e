package source

import (
	"fmt"
	"slices"
)

// An Error is a fault in a 基石 program, found while reading or running it.
type Error struct {
	Code    Code
	Message string // may be empty
	Hint    string // what to try; may span lines
	File    *File  // nil if unknown
	Pos     Pos
	Fix     *Fix
	Trace   []Call // the active calls, outermost first
	Cause   *Error // the error that was being handled when this one was thrown
}

// A Call is one active call of a 基石 function.
type Call struct {
	Func string // the callee
	File *File  // the file of the call site
	Pos  Pos    // the call site
}

// A Fix is a replacement that a tool can apply without asking.
type Fix struct {
	Old, New string
	Pos      Pos
}

// Error returns the head line of the report.
func (e *Error) Error() string {
	head := fmt.Sprintf("错误 %s：%s", e.Code, e.Code.Title())
	if e.Message == "" {
		return head
	}
	return head + "（" + e.Message + "）"
}

// maxCauses is how many causes a report shows.
const maxCauses = 5

// chain returns e and the causes worth showing and, if it left any out, a note
// that says why.
func (e *Error) chain() (shown []*Error, note string) {
	for ; e != nil; e = e.Cause {
		if slices.Contains(shown, e) {
			return shown, "这条链绕回来了，就此打住"
		}
		if len(shown) > maxCauses {
			return shown, "还更深，只摊到这里"
		}
		shown = append(shown, e)
	}
	return shown, ""
}

// fileName returns the name under which reports show f, which may be nil.
func fileName(f *File) string {
	if f == nil || f.Name == "" {
		return "<输入>"
	}
	return f.Name
}
