package main

import (
	"embed"
	"fmt"
	"path"
	"slices"
	"strings"
)

// programs holds each 基石 program with its twins, which do the same work in Python and Lua.
//
//go:embed workloads everyday heldout memory scaling modules debugger
var programs embed.FS

// must unwraps a read of programs, where an error means a misspelt name in this package.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// jobsIn returns a job for each program in a folder, which must print its .out file.
func jobsIn(folder string) []job {
	var jobs []job
	for _, entry := range must(programs.ReadDir(folder)) {
		if name, ok := strings.CutSuffix(entry.Name(), ".jsh"); ok {
			program := path.Join(folder, name)
			jobs = append(jobs, job{name: name, program: program, want: readProgram(program + ".out")})
		}
	}
	return jobs
}

func readProgram(file string) string {
	return string(must(programs.ReadFile(file)))
}

// markedLine returns the number of the program's line that ends in the comment "# mark".
func markedLine(program, mark string) int {
	lines := strings.Split(readProgram(program+".jsh"), "\n")
	i := slices.IndexFunc(lines, func(line string) bool { return strings.HasSuffix(line, "# "+mark) })
	if i < 0 {
		panic(fmt.Sprintf("%s has no line marked %q", program, mark))
	}
	return i + 1
}
