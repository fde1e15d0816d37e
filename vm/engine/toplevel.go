package engine

import (
	"slices"
	"strings"

	"jishi/compiler/syntax"
	"jishi/vm/value"
)

// exports returns the module that files, having run in scope, offer to their importer.
func exports(moduleName string, files []*syntax.Program, scope Scope) value.Value {
	var names []string
	var members []value.Value
	slots := map[string]int{}
	for _, file := range files {
		for _, stmt := range file.Body {
			defined := definedName(stmt)
			if defined == nil {
				continue
			}
			name, forced := strings.CutPrefix(defined.Name, "__")
			if !forced && strings.HasPrefix(name, "_") {
				continue
			}
			if slot, seen := slots[name]; seen {
				members[slot] = scope.Get(defined.Name)
			} else {
				slots[name] = len(names)
				names, members = append(names, name), append(members, scope.Get(defined.Name))
			}
		}
	}
	return value.NewModule(moduleName, names, members)
}

// definedName returns the name that a definition or a plain assignment binds, or nil.
func definedName(node syntax.Node) *syntax.Name {
	switch n := node.(type) {
	case *syntax.FuncDef:
		return n.Name
	case *syntax.ClassDef:
		return n.Name
	case *syntax.EnumDef:
		return n.Name
	case *syntax.Assign:
		name, _ := n.Target.(*syntax.Name)
		return name
	}
	return nil
}

// boundNames returns the names that node itself binds. Some may be nil.
func boundNames(node syntax.Node) []*syntax.Name {
	switch n := node.(type) {
	case *syntax.Unpack:
		return n.Targets.Names
	case *syntax.For:
		return n.Targets.Names
	case *syntax.Import:
		return []*syntax.Name{n.Name}
	case *syntax.With:
		return []*syntax.Name{n.Name}
	case *syntax.Comprehension:
		return []*syntax.Name{n.Var}
	case *syntax.Try:
		var names []*syntax.Name
		for _, catch := range n.Catches {
			names = append(names, catch.Name)
		}
		return names
	}
	return []*syntax.Name{definedName(node)}
}

// topLevelNames is what a file does with globals outside function bodies.
type topLevelNames struct {
	binds map[string]bool
	needs []string // read before the file binds them
}

func namesOf(file *syntax.Program) topLevelNames {
	names := topLevelNames{binds: map[string]bool{}}
	targets := map[*syntax.Name]bool{}
	members := map[*syntax.Name]bool{} // of classes, and so no globals
	var visit func(syntax.Node) bool
	visit = func(node syntax.Node) bool {
		for _, name := range boundNames(node) {
			targets[name] = true
		}
		switch n := node.(type) {
		case *syntax.ClassDef:
			for _, stmt := range n.Body {
				members[definedName(stmt)] = true
			}
		case *syntax.FuncLit:
			for _, param := range n.Params {
				syntax.Inspect(param.Default, visit)
			}
			return false
		case *syntax.Name:
			if targets[n] && !members[n] {
				names.binds[n.Name] = true
			} else if !targets[n] && !names.binds[n.Name] {
				names.needs = append(names.needs, n.Name)
			}
		}
		return true
	}
	syntax.Inspect(file, visit)
	return names
}

// runOrder moves each of a package's files behind those that bind what its top
// level needs, and otherwise keeps their order. Files that need each other all
// stay as they are.
func runOrder(files []*syntax.Program) []*syntax.Program {
	if len(files) == 1 {
		return files
	}
	names := make([]topLevelNames, len(files))
	binders := map[string][]int{}
	for i, file := range files {
		names[i] = namesOf(file)
		for name := range names[i].binds {
			binders[name] = append(binders[name], i)
		}
	}
	waits := make([]int, len(files)) // -1 once the file has its place
	followers := make([][]int, len(files))
	for i := range files {
		for _, name := range names[i].needs {
			for _, binder := range binders[name] {
				if binder != i {
					waits[i]++
					followers[binder] = append(followers[binder], i)
				}
			}
		}
	}
	var ordered []*syntax.Program
	for range files {
		next := slices.Index(waits, 0)
		if next < 0 {
			return files
		}
		ordered, waits[next] = append(ordered, files[next]), -1
		for _, follower := range followers[next] {
			waits[follower]--
		}
	}
	return ordered
}
