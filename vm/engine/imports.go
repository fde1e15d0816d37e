package engine

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/value"
)

// imports is what the imports of a program have left behind.
type imports struct {
	// modules holds the standard modules by name and the sibling files by path.
	modules map[string]value.Value
	// loads are the imports under way, outermost first, and some that have failed.
	loads  []*load
	scopes int  // how many have been made
	warned bool // that a module hides a built-in
}

type importsKey struct{}

func importsOf(rt *value.Runtime) *imports {
	return value.State(rt, importsKey{}, func() *imports { return &imports{modules: map[string]value.Value{}} })
}

func (im *imports) Save(s *value.Snapshot) {
	value.Keep(s, im)
	value.KeepSlice(s, &im.loads)
	modules := maps.Clone(im.modules)
	s.OnRestore(func() { im.modules = maps.Clone(modules) })
	s.Visit(slices.Collect(maps.Values(modules))...)
}

func importErrorf(format string, args ...any) *value.Exception {
	return value.Errorf(source.ImportError, format, args...)
}

// startImport is the program's [value.Importer].
func (p *Program) startImport(want value.Import) (value.Task, error) {
	switch {
	case want.Python:
		return nil, importErrorf("不支持「导入 %s 从 python」：这个实现里没有 Python", want.Name).
			WithHint("改用标准库模块，或者用 系统.执行 去运行 Python 程序")
	case want.Package:
		u, err := p.openPackage(want.Name)
		if err != nil {
			return nil, err
		}
		return p.startLoad(u)
	}
	if module := standardModule(p.Runtime, want.Name); module.IsSet() {
		return ready{module}, p.warnIfHiding(want)
	}
	return p.importSibling(want)
}

func (p *Program) warnIfHiding(want value.Import) error {
	state := importsOf(p.Runtime)
	if want.Aliased || state.warned || !p.Runtime.Builtin(want.Name).IsSet() {
		return nil
	}
	state.warned = true
	return p.World.PrintError(fmt.Appendf(nil,
		"提示：「导入 %s」遮住了同名的内建函数 %[1]s()；两个都要用，就起个别名：导入 %[1]s 为 %[1]s库\n", want.Name))
}

// importSibling imports the file that lies beside the importing one.
func (p *Program) importSibling(want value.Import) (value.Task, error) {
	modules := importsOf(p.Runtime).modules
	at := directoryOf(want.From).join(want.Name + extension)
	if module, ok := modules[at.path]; ok {
		return ready{module}, nil
	}
	if info, err := p.stat(at); err != nil {
		return nil, err
	} else if !info.IsFile {
		return nil, p.missingModule(want.Name, at)
	}
	tree, err := p.parse(at, false)
	if err != nil {
		return nil, err
	}
	if module, ok := modules[tree.File.Path]; ok { // by way of a link
		return ready{module}, nil
	}
	return p.startLoad(unit{name: want.Name, path: tree.File.Path, files: []*syntax.Program{tree}, once: true})
}

func (p *Program) missingModule(name string, sibling location) error {
	_, found, err := p.findPackage(name)
	missing := importErrorf("没有找到标准库模块「%s」", name)
	switch {
	case err != nil:
		return err
	case found:
		return missing.WithHint(fmt.Sprintf("有一个同名的本地包，要这样导入：导入 %s 从 本地包", name))
	case isLacking(name):
		return importErrorf("这个实现没有提供标准库模块「%s」", name).
			WithHint("原版基石有这个模块，这里暂不支持。可以用的模块有：" + strings.Join(standardNames(), "、"))
	}
	hint := fmt.Sprintf("也没有找到文件「%s」", sibling.name)
	if guess := source.DidYouMean(name, standardNames()); guess != "" {
		hint += "。" + guess
	}
	return missing.WithHint(hint)
}

// ready is the task of an import that has nothing to run.
type ready struct{ module value.Value }

func (r ready) Save(s *value.Snapshot) { s.Visit(r.module) }

func (r ready) Step(_ *value.Runtime, _ value.Value, next *value.Step) error {
	next.Done(r.module)
	return nil
}

// A unit is a sibling file or a package, on its way to becoming a module.
type unit struct {
	name     string
	path     string // of the file or directory
	manifest manifest
	files    []*syntax.Program // in the order in which they run
	once     bool              // later imports get the same module

	scope    Scope
	needsMet int // how many dependencies are bound
	started  int // how many files have been started
}

// A load is the task of one 导入 that runs files.
type load struct {
	program *Program
	depth   int    // of the frame that imports
	units   []unit // what was asked for, then the dependency that each waits on
}

func (p *Program) startLoad(u unit) (value.Task, error) {
	// A task is not told when a call fails, so the frames say which loads live.
	state := importsOf(p.Runtime)
	state.loads = slices.DeleteFunc(state.loads, func(l *load) bool { return !l.isRunning() })
	l := &load{program: p, depth: p.Executor.Depth()}
	state.loads = append(state.loads, l)
	return l, l.push(u)
}

// isRunning reports whether a file of l is among the active frames.
func (l *load) isRunning() bool {
	executor := l.program.Executor
	if len(l.units) == 0 || executor.Depth() <= l.depth {
		return false
	}
	u, frame := l.top(), executor.Frame(l.depth+1)
	return u.started > 0 && frame.Name == "" && frame.File == u.files[u.started-1].File
}

func (l *load) top() *unit { return &l.units[len(l.units)-1] }

// push makes u the next unit to run, unless it is waiting for itself.
func (l *load) push(u unit) error {
	p := l.program
	var waiting []unit
	if p.main != nil {
		waiting = append(waiting, unit{name: strings.TrimSuffix(filepath.Base(p.main.Name), extension), path: p.main.Path})
	}
	for _, outer := range importsOf(p.Runtime).loads {
		waiting = append(waiting, outer.units...)
	}
	if start := slices.IndexFunc(waiting, func(w unit) bool { return w.path == u.path }); start >= 0 {
		return cycleError(append(waiting[start:], u))
	}
	u.scope = p.nextScope(u.path)
	l.units = append(l.units, u)
	return nil
}

// A scopeKey names the scope that an import makes at one point of a run.
type scopeKey struct {
	number int
	path   string
}

// nextScope returns an empty scope. A replayed import gets the scope and the code
// that it got before, so what a debugger holds of them stays valid.
func (p *Program) nextScope(path string) Scope {
	state := importsOf(p.Runtime)
	state.scopes++
	key := scopeKey{state.scopes, path}
	if p.scopes[key] == nil {
		p.scopes[key] = &loadedScope{p.Executor.NewScope(), map[*syntax.Program]value.Value{}}
	}
	return p.scopes[key]
}

// A loadedScope loads each file only once.
type loadedScope struct {
	Scope
	topLevels map[*syntax.Program]value.Value
}

func (s *loadedScope) Load(tree *syntax.Program) (topLevel value.Value, err error) {
	if !s.topLevels[tree].IsSet() {
		s.topLevels[tree], err = s.Scope.Load(tree)
	}
	return s.topLevels[tree], err
}

func cycleError(cycle []unit) error {
	names := make([]string, len(cycle))
	for i, u := range cycle {
		names[i] = u.name
	}
	return importErrorf("检测到循环依赖：%s", strings.Join(names, " → ")).
		WithHint("把它们共用的部分挪到另一个模块里，或者把「导入」写进用到它的函数里")
}

// Save leaves the scopes to the executor.
func (l *load) Save(s *value.Snapshot) { value.KeepSlice(s, &l.units) }

func (l *load) Step(rt *value.Runtime, _ value.Value, next *value.Step) error {
	for {
		switch u := l.top(); {
		case u.needsMet < len(u.manifest.Needs):
			needed, err := l.program.openDependency(u.name, u.manifest.Needs[u.needsMet])
			if err == nil {
				err = l.push(needed)
			}
			if err != nil {
				return err
			}
		case u.started < len(u.files):
			topLevel, err := u.scope.Load(u.files[u.started])
			if err != nil {
				return catchable(err)
			}
			u.started++
			next.Call(topLevel)
			return nil
		default:
			name, module := u.name, exports(u.name, u.files, u.scope)
			if u.once {
				importsOf(rt).modules[u.path] = module
			}
			if l.units = l.units[:len(l.units)-1]; len(l.units) == 0 {
				next.Done(module)
				return nil
			}
			l.top().scope.Set(name, module)
			l.top().needsMet++
		}
	}
}
