package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// A lab is what suites measure with.
type lab struct {
	dir                string // scratch folder with a copy of programs; every process runs in it
	jishi, python, lua interpreter
}

// An interpreter runs the programs that have its extension.
type interpreter struct {
	name      string
	extension string
	path      string // empty if it is not installed
}

// A peer says how to find an interpreter that jishi is compared with.
type peer struct {
	name, extension string
	variable        string // environment variable that overrides command
	command         string
	versionFlag     string
	howToGet        string
}

func cpython() peer {
	return peer{
		name: "CPython", extension: ".py", variable: "PYTHON", command: "python3.15", versionFlag: "--version",
		howToGet: "micromamba create -n bench -c conda-forge python=3.15",
	}
}

func lua() peer {
	return peer{
		name: "Lua", extension: ".lua", variable: "LUA", command: "lua5.4", versionFlag: "-v",
		howToGet: "apt-get install lua5.4",
	}
}

// newLab fills dir and finds the interpreters, saying on out what will be measured.
func newLab(ctx context.Context, out io.Writer, dir, jishi string) (*lab, error) {
	fmt.Fprintf(out, "%s/%s, %d CPUs, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	path, err := locate(ctx, out, jishi, "--version")
	if err != nil {
		return nil, fmt.Errorf("%w; `make build` builds it", err)
	}
	return &lab{
		dir:    dir,
		jishi:  interpreter{"jishi", ".jsh", path},
		python: cpython().find(ctx, out),
		lua:    lua().find(ctx, out),
	}, os.CopyFS(dir, programs)
}

// find looks for the peer and, if it is missing, says on out how to get it.
func (p peer) find(ctx context.Context, out io.Writer) interpreter {
	path, err := locate(ctx, out, cmp.Or(os.Getenv(p.variable), p.command), p.versionFlag)
	if err != nil {
		fmt.Fprintf(out, "%s is left out (%v).\n  Get it with `%s`, then put it on PATH or name it with %s=.\n",
			p.name, err, p.howToGet, p.variable)
	}
	return interpreter{p.name, p.extension, path}
}

// locate returns the absolute path of a command, and prints its version on out.
func locate(ctx context.Context, out io.Writer, command, versionFlag string) (string, error) {
	path, err := exec.LookPath(command)
	if err != nil {
		return "", err
	}
	version, err := exec.CommandContext(ctx, path, versionFlag).Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", path, versionFlag, err)
	}
	fmt.Fprintln(out, strings.TrimSpace(string(version)))
	return filepath.Abs(path)
}

// contenders returns a contender for each installed interpreter, which runs a job's program as it is.
func (l *lab) contenders(cost func(finished) float64, interpreters ...interpreter) []contender {
	var all []contender
	for _, in := range interpreters {
		if in.path == "" {
			continue
		}
		all = append(all, contender{in.name, func(ctx context.Context, j job) (sample, error) {
			f, err := l.execute(ctx, in, append([]string{j.program + in.extension}, j.args...))
			return sample{cost(f), f.stdout}, err
		}})
	}
	return all
}
