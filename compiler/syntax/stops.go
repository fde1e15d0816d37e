package syntax

import (
	"cmp"
	"slices"
)

// A StopPoint is a place at which a debugger can pause: before a statement,
// before a line of enum members, or before the body of an anonymous function.
// Compiled code has exactly one statement-start tag for each.
type StopPoint struct {
	Line     int // where the pause is shown
	LastLine int // the last line of the statement's own text, or of its header

	// Func is the function whose frame runs the statement, "" at the top level.
	// A class body has no frame, so its statements belong to the code around it.
	Func      string
	Class     string // the class of which Func is a method, or ""
	First     bool   // it is the first statement of Func's body
	Anonymous bool   // it is the body of an anonymous function
}

// StopPoints returns the stop points of prog, ordered by line. On each line,
// statements precede the bodies of anonymous functions.
func StopPoints(prog *Program) []StopPoint {
	var points stopPoints
	points.collect(prog, StopPoint{}, nil)
	slices.SortStableFunc(points, func(a, b StopPoint) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.rank(), b.rank()))
	})
	return points
}

func (s StopPoint) rank() int {
	if s.Anonymous {
		return 1
	}
	return 0
}

type stopPoints []StopPoint

// collect adds the stop points within root, which runs in the function that
// frame describes and whose body starts with first.
func (points *stopPoints) collect(root Node, frame StopPoint, first Stmt) {
	add := func(line, last int32, isFirst bool) {
		point := frame
		point.Line, point.LastLine, point.First = int(line), int(last), isFirst
		*points = append(*points, point)
	}
	classOf := map[*FuncLit]string{}
	Inspect(root, func(node Node) bool {
		if stmt, ok := node.(Stmt); ok {
			add(stmt.Pos().Line, stmt.place().last, stmt == first)
		}
		switch n := node.(type) {
		case *EnumDef:
			for _, member := range n.Members {
				if member.StartsLine {
					add(member.At.Line, member.last, false)
				}
			}
		case *ClassDef:
			for _, stmt := range n.Body {
				if method, ok := stmt.(*FuncDef); ok {
					classOf[method.Func] = n.Name.Name
				}
			}
		case *FuncLit:
			for _, param := range n.Params {
				points.collect(param.Default, frame, nil)
			}
			inner := StopPoint{Func: n.Name, Class: classOf[n], Anonymous: n.Anonymous}
			for _, stmt := range n.Body {
				points.collect(stmt, inner, n.Body[0])
			}
			return false
		}
		return true
	})
}
