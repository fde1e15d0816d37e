package debug

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/world"
)

const extension = ".jsh"

// A Source is the text of a file of the program.
type Source struct {
	Location // its Line is 0
	Text     string
}

// Source returns a file by any spelling of its path, or the main file for "".
// The text is what the program runs, whatever has become of the file since.
func (s *Session) Source(ctx context.Context, file string) (Source, error) {
	return ask(ctx, s, func() (Source, error) {
		f := s.sources.open(s.sources.resolve(file))
		if f == nil {
			return Source{}, ErrNoSource
		}
		return Source{s.sources.locate(f.File, 0), f.Text}, nil
	})
}

// Sources returns the files that the program has loaded, the main one first.
func (s *Session) Sources(ctx context.Context) ([]Location, error) {
	return ask(ctx, s, func() (files []Location, _ error) {
		for _, f := range s.sources.files {
			if f.loaded {
				files = append(files, s.sources.locate(f.File, 0))
			}
		}
		return files, nil
	})
}

// StopLines returns the lines of a file on which the program can stop, ascending.
func (s *Session) StopLines(ctx context.Context, file string) ([]int, error) {
	return ask(ctx, s, func() (lines []int, _ error) {
		f := s.sources.open(s.sources.resolve(file))
		if f == nil {
			return nil, ErrNoSource
		}
		for _, point := range f.outline().points {
			lines = append(lines, point.Line)
		}
		return slices.Compact(lines), nil
	})
}

// sources knows the files of one run. A file's key is its canonical path, or its
// name if it is not on disk.
type sources struct {
	world *world.World
	// files starts with the main one. It includes those that were read ahead of
	// the program, so that a breakpoint is checked when it is set.
	files     []*sourceFile
	spellings map[string]string // by key: what the client last called the file
}

func keyOf(file *source.File) string { return cmp.Or(file.Path, file.Name) }

func (s *sources) main() *sourceFile { return s.files[0] }

func (s *sources) find(key string) *sourceFile {
	if i := slices.IndexFunc(s.files, func(f *sourceFile) bool { return f.key == key }); i >= 0 {
		return s.files[i]
	}
	return nil
}

// of returns the entry of a file that is running. The text of a function that the
// user has made at a stop is no file of the program, and gets an empty one.
func (s *sources) of(file *source.File) *sourceFile {
	return cmp.Or(s.find(keyOf(file)), &sourceFile{File: file, key: keyOf(file)})
}

// load notes a file that the program has parsed. It replaces what was read ahead.
func (s *sources) load(tree *syntax.Program) {
	f := &sourceFile{File: tree.File, key: keyOf(tree.File), loaded: true, tree: tree}
	if known := s.find(f.key); known != nil {
		*known = *f
	} else {
		s.files = append(s.files, f)
	}
}

// open returns the file with that key, reading it if need be, or nil. It reads
// through the program's World, so that a sandbox binds the debugger too.
func (s *sources) open(key string) *sourceFile {
	if f := s.find(key); f != nil {
		return f
	}
	if filepath.Ext(key) != extension {
		return nil
	}
	var data string
	var err error
	s.world.Aside(world.Perform, func() { data, err = s.world.ReadFile(key) })
	if err != nil {
		return nil
	}
	file, err := source.Decode(filepath.Base(key), []byte(data))
	if err != nil {
		return nil
	}
	file.Path = key
	return s.readAhead(file)
}

// readAhead notes a file that the program may load later.
func (s *sources) readAhead(file *source.File) *sourceFile {
	f := &sourceFile{File: file, key: keyOf(file)}
	// The files of a package may call each other's functions by any name.
	f.tree, _ = syntax.ParseMore(file, func(string) bool { return true }) // the import will report it
	s.files = append(s.files, f)
	return f
}

// adopt is resolve for the file of a breakpoint, whose spelling is used from now on.
func (s *sources) adopt(spelling string) string {
	key := s.resolve(spelling)
	if filepath.Ext(spelling) != "" {
		s.spellings[key] = spelling
	}
	return key
}

// resolve returns the key of the file that a client means. A relative path is
// tried as the name of a known file, then beside the main file, then in the
// working directory. The extension may be left out.
func (s *sources) resolve(spelling string) string {
	if spelling == "" {
		return s.main().key
	}
	for _, f := range s.files {
		if spelling == f.key || spelling == s.locate(f.File, 0).File {
			return f.key
		}
	}
	paths := []string{spelling}
	if !filepath.IsAbs(spelling) {
		paths = []string{s.main().beside(spelling), spelling}
	}
	for _, path := range paths {
		for _, key := range []string{canonical(path), canonical(path + extension)} {
			if info, err := os.Stat(key); s.find(key) != nil || err == nil && !info.IsDir() {
				return key
			}
		}
	}
	return canonical(paths[0])
}

// canonical returns the absolute path without symbolic links, as far as it exists.
func canonical(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(canonical(dir), filepath.Base(path))
	}
	return path
}

func (s *sources) locate(file *source.File, line int) Location {
	key := keyOf(file)
	at := Location{File: cmp.Or(s.spellings[key], file.Name), Path: file.Path, Main: key == s.main().key, Line: line}
	if filepath.IsAbs(at.File) {
		at.Path = at.File
	}
	return at
}

// locateKey is locate for a file that has not been found.
func (s *sources) locateKey(key string, line int) Location {
	return s.locate(&source.File{Name: key, Path: key}, line)
}

// pieces returns the number of parts that line breaks cut a file into.
func (s *sources) pieces(file *source.File) int {
	if strings.HasSuffix(file.Text, "\n") {
		return file.LineCount() + 1
	}
	return file.LineCount()
}

// all returns the files after reading ahead those that they import.
func (s *sources) all() []*sourceFile {
	for i := 0; i < len(s.files); i++ {
		for _, module := range s.files[i].outline().imports {
			s.open(canonical(s.files[i].beside(module + extension)))
		}
	}
	return s.files
}

// complete reports whether all returns every file that the program can load.
func (s *sources) complete() bool {
	return !slices.ContainsFunc(s.all(), func(f *sourceFile) bool { return f.outline().usesPackages })
}

// functionNames returns the names that a breakpoint on a function can have.
func (s *sources) functionNames() (names []string) {
	for _, f := range s.all() {
		for _, point := range f.outline().points {
			if point.First && !point.Anonymous {
				names = append(names, strings.TrimPrefix(point.Class+"."+point.Func, "."))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
