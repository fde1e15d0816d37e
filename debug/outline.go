package debug

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/probe"
)

// A sourceFile is a file of the program, with what the debugger knows of its syntax.
type sourceFile struct {
	*source.File
	key    string
	loaded bool            // by the program
	tree   *syntax.Program // nil if it has a syntax error
	parsed *outline
}

// An outline is what breakpoints and watches need of a file's tree.
type outline struct {
	points       []syntax.StopPoint
	bindings     bindings
	headers      map[int]header // by the first line of a body
	inLoops      bindings       // what loops bind, in their headers or bodies
	imports      []string       // the modules that may be files beside this one
	usesPackages bool
}

// A header is a 遍历 or a 尝试, with the variables that it assigns on the way into a body.
type header struct {
	line  int
	names []*syntax.Name // a 捕获 without a name has a nil one
}

// outline is made at first use, so that a file without breakpoints costs nothing.
func (f *sourceFile) outline() *outline {
	if f.parsed != nil {
		return f.parsed
	}
	o := &outline{bindings: bindings{}, headers: map[int]header{}, inLoops: bindings{}}
	if f.parsed = o; f.tree == nil {
		return o
	}
	o.points = syntax.StopPoints(f.tree)
	syntax.Inspect(f.tree, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.For:
			o.headers[lineOf(n.Body[0])] = header{lineOf(n), n.Targets.Names}
		case *syntax.Try:
			for _, catch := range n.Catches {
				o.headers[lineOf(catch.Body[0])] = header{lineOf(n), []*syntax.Name{catch.Name}}
			}
		case *syntax.Import:
			o.usesPackages = o.usesPackages || n.Origin == syntax.FromPackage
			if n.Origin == syntax.FromDefault {
				o.imports = append(o.imports, n.Module)
			}
		}
		return o.bindings.gather(node)
	})
	syntax.Inspect(f.tree, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.For, *syntax.While, *syntax.Repeat:
			syntax.Inspect(node, o.inLoops.gather)
			return false
		}
		return true
	})
	return o
}

// beside returns the path of a file in f's directory.
func (f *sourceFile) beside(name string) string { return filepath.Join(filepath.Dir(f.Path), name) }

// pointsUpTo returns the stop points that start before a line, and those on it.
func (f *sourceFile) pointsUpTo(line int) (before, on []syntax.StopPoint) {
	points := f.outline().points
	start, _ := slices.BinarySearchFunc(points, line, func(p syntax.StopPoint, line int) int { return cmp.Compare(p.Line, line) })
	end := start
	for end < len(points) && points[end].Line == line {
		end++
	}
	return points[:start], points[start:end]
}

// pointAt returns the stop point that starts on a line, or else the innermost that spans it.
func (f *sourceFile) pointAt(line int) (syntax.StopPoint, bool) {
	before, on := f.pointsUpTo(line)
	if len(on) > 0 {
		return on[0], true
	}
	for _, point := range slices.Backward(before) {
		if point.LastLine >= line {
			return point, true
		}
		if !point.Anonymous {
			break
		}
	}
	return syntax.StopPoint{}, false
}

// entries returns the first statements of the functions that a user calls name.
func (f *sourceFile) entries(name string) []syntax.StopPoint {
	local := strings.TrimPrefix(name, strings.TrimSuffix(filepath.Base(f.key), extension)+".")
	return filter(f.outline().points, func(p syntax.StopPoint) bool {
		return p.First && slices.ContainsFunc([]string{name, local}, func(name string) bool {
			return name == p.Func || p.Class != "" && name == p.Class+"."+p.Func
		})
	})
}

// A funcName names a function of a file in a way that survives an edit. The zero
// funcName is the top level.
type funcName struct{ class, function string }

func funcNameOf(p syntax.StopPoint) funcName { return funcName{p.Class, p.Func} }

// funcNameAt returns the function that runs a statement.
func (f *sourceFile) funcNameAt(site probe.Site) funcName {
	_, on := f.pointsUpTo(site.Line)
	for _, point := range on {
		if point.Anonymous == site.Anonymous {
			return funcNameOf(point)
		}
	}
	return funcName{}
}

// starts returns the statements with which the frames of a function start.
func (f *sourceFile) starts(in funcName) []syntax.StopPoint {
	points := f.outline().points
	if in == (funcName{}) {
		return points[:min(1, len(points))]
	}
	return filter(points, func(p syntax.StopPoint) bool { return p.First && funcNameOf(p) == in })
}

// whyDead explains why the program cannot stop on a line, and returns the nearest where it can, or 0.
func (f *sourceFile) whyDead(line int) (why string, nearest int) {
	points := f.outline().points
	switch {
	case f.tree == nil:
		return "这个文件有语法错误", 0
	case len(points) == 0:
		return "这个文件里没有语句", 0
	}
	before, _ := f.pointsUpTo(line)
	nearest = points[min(len(before), len(points)-1)].Line
	if n := len(before); n > 0 && line-before[n-1].Line < nearest-line {
		nearest = before[n-1].Line
	}
	if line < 1 || line > f.LineCount() {
		return fmt.Sprintf("这个文件只有 %d 行", f.LineCount()), nearest
	}
	return "空行、注释和 否则/捕获/最终/情形 这样的行不是语句", nearest
}

func filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
