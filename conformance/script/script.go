// Package script reads the chunked files that hold tests as data, and finds the
// files that tests share. A file holds many cases, after an optional preamble:
//
//	=== the name of the case, saying the behaviour
//	the program, which is saved as main.jsh
//	--- file 工具.jsh
//	another file; there may be any number
//	--- args 调试 main.jsh -b 3 --命令 "c；v"
//	--- input
//	standard input
//	--- output
//	standard output, exactly
//	--- error
//	what standard error starts with
//	--- status 1
//
// Every section is optional. With args, which are split as a shell would, the built
// binary runs in place of main.jsh. Without an error section, standard error must be
// empty and the status defaults to 0; with one it defaults to 1. Blank lines at the
// end of a case only separate it from the next.
package script

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
)

// MainFile is the name under which a case's program is saved.
const MainFile = "main.jsh"

// A Case is one program, with how to run it and what to expect.
type Case struct {
	Name  string
	Line  int               // of its header
	Files map[string]string // by slash-separated path; MainFile is among them
	Args  []string          // nil if the case has no args section
	Input string

	Output string
	Error  string // without the last line break
	Status int
}

// Load returns the cases of the file at path.
func Load(t testing.TB, path string) []Case {
	t.Helper()
	cases, err := parse(ReadFile(t, path))
	if err != nil {
		t.Fatalf("%s:%v", path, err)
	}
	return cases
}

// Dir returns a new directory that holds the files of c, and nothing else.
func (c Case) Dir(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range c.Files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// A chunk is a header line, without its marker, and the lines up to the next header.
type chunk struct {
	line         int
	header, body string
}

// split cuts text, which starts at firstLine, at the lines that begin with marker.
func split(text, marker string, firstLine int) (preamble string, chunks []chunk) {
	pieces := regexp.MustCompile("(?m)^"+marker+" ").Split(text, -1)
	line := firstLine + strings.Count(pieces[0], "\n")
	for _, piece := range pieces[1:] {
		header, body, _ := strings.Cut(piece, "\n")
		chunks = append(chunks, chunk{line, strings.TrimSpace(header), body})
		line += strings.Count(piece, "\n")
	}
	return pieces[0], chunks
}

func parse(text string) ([]Case, error) {
	var cases []Case
	_, chunks := split(text, "===", 1)
	for _, whole := range chunks {
		program, sections := split(strings.TrimRight(whole.body, "\n")+"\n", "---", whole.line+1)
		c := Case{Name: whole.header, Line: whole.line, Files: map[string]string{MainFile: program}}
		seen := map[string]bool{}
		for _, section := range sections {
			if err := c.add(section, seen); err != nil {
				return nil, fmt.Errorf("%d: %w", section.line, err)
			}
		}
		if seen["error"] && !seen["status"] {
			c.Status = 1
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// add fills in one section of c, and notes its kind in seen.
func (c *Case) add(section chunk, seen map[string]bool) (err error) {
	kind, argument, _ := strings.Cut(section.header, " ")
	if seen[kind] && kind != "file" {
		return fmt.Errorf("second %s section", kind)
	}
	seen[kind] = true
	switch kind {
	case "file":
		c.Files[argument] = section.body
	case "args":
		c.Args, err = shellquote.Split(argument)
	case "input":
		c.Input = section.body
	case "output":
		c.Output = section.body
	case "error":
		c.Error = strings.TrimSuffix(section.body, "\n")
	case "status":
		c.Status, err = strconv.Atoi(argument)
	default:
		err = fmt.Errorf("unknown section %q", kind)
	}
	return err
}
