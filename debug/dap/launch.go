package dap

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jishi/bytecode/source"
	"jishi/debug"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// launchArguments are the attributes of a launch configuration. The original's
// extension knows some by two names.
type launchArguments struct {
	Program string `json:"program"`
	Script  string `json:"脚本"`
	File    string `json:"文件"`

	Args  []string           `json:"args"`
	Cwd   string             `json:"cwd"`
	Env   map[string]*string `json:"env"` // null removes a variable
	Input string             `json:"input"`

	StopOnEntry bool `json:"stopOnEntry"`
	AtEntry     bool `json:"停在入口"`
	StopOnExit  bool `json:"stopOnExit"`
	NoDebug     bool `json:"noDebug"`

	Executor string `json:"执行器"`
	Engine   string `json:"engine"`
}

// launched is a session together with its input file, if any.
type launched struct {
	*debug.Session
	input *os.File
}

func (l launched) Close() error {
	if l.input != nil {
		defer l.input.Close()
	}
	return l.Session.Close()
}

// load compiles the program, but does not start it.
func (args launchArguments) load(defaults Config) (session, error) {
	config, err := args.configure(defaults)
	if err != nil {
		return nil, err
	}
	var l launched
	if args.Input != "" {
		if l.input, err = engine.Open(args.locate(args.Input)); err != nil {
			return nil, err
		}
		config.World.Stdin = l.input
	}
	if l.Session, err = debug.New(config); err == nil {
		return l, nil
	}
	if l.input != nil {
		l.input.Close()
	}
	if e, ok := errors.AsType[*source.Error](err); ok {
		at := debug.Location{Main: true, Line: int(e.Pos.Line)}
		err = &debug.Fault{Title: e.Code.Title(), Message: e.Message, Hint: e.Hint, Location: at}
	}
	return nil, err
}

func (args launchArguments) configure(defaults Config) (config debug.Config, err error) {
	program := cmp.Or(args.Program, args.Script, args.File)
	if program == "" {
		return config, errors.New("没有说要运行哪个文件：请在 launch.json 里写上 program")
	}
	if info, err := os.Stat(cmp.Or(args.Cwd, ".")); err != nil || !info.IsDir() {
		return config, fmt.Errorf("cwd 要是一个已有的目录，「%s」不是", args.Cwd)
	}
	config = debug.Config{
		Path: args.locate(program), Executor: defaults.Executor, StopAtEntry: args.StopOnEntry || args.AtEntry,
		World: world.Config{Args: args.Args, Dir: args.Cwd, Env: args.environment(defaults.Env)},
	}
	if name := cmp.Or(args.Executor, args.Engine); name != "" {
		config.Executor, err = defaults.ExecutorNamed(name)
	}
	return config, err
}

// locate finds a relative path in cwd.
func (args launchArguments) locate(path string) string {
	if args.Cwd == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(args.Cwd, path)
}

func (args launchArguments) environment(inherited []string) []string {
	env := slices.DeleteFunc(slices.Clone(inherited), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		_, replaced := args.Env[name]
		return replaced
	})
	for _, name := range slices.Sorted(maps.Keys(args.Env)) {
		if value := args.Env[name]; value != nil {
			env = append(env, name+"="+*value)
		}
	}
	return env
}
