package engine

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/value"
	"jishi/vm/world"
)

// extension ends the name of a source file.
const extension = ".jsh"

// ReadFile reads a main file. Its error is an [*ExitError].
func ReadFile(name string) (*source.File, error) {
	data, err := readBytes(name)
	if err != nil {
		return nil, err
	}
	file, err := source.Decode(name, data)
	if err != nil {
		return nil, &ExitError{StatusFailed, err.Error()}
	}
	// A pipe has no path, and imports as text that was typed does.
	file.Path = realPath(name)
	return file, nil
}

// realPath returns the canonical path of a file, or "" if it has none.
func realPath(name string) string {
	path, err := filepath.Abs(name)
	if err == nil {
		path, _ = filepath.EvalSymlinks(path)
	}
	return path
}

// Open opens a file that the command line names. Its error is an [*ExitError].
func Open(name string) (*os.File, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	if info, err := f.Stat(); err == nil && info.IsDir() {
		f.Close()
		return nil, Exitf(StatusUsage, "「%s」是个目录。请给出里面的一个文件。", name)
	}
	return f, nil
}

// readBytes is [ReadFile] without the decoding. It stops reading one byte past
// [source.MaxFileSize].
func readBytes(name string) ([]byte, error) {
	f, err := Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, source.MaxFileSize+1))
	if err != nil {
		return nil, unreadable(name, err)
	}
	return data, nil
}

func unreadable(name string, err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Exitf(StatusFailed, "找不到文件「%s」", name)
	case errors.Is(err, fs.ErrPermission):
		return Exitf(StatusUsage, "没有权限读取「%s」", name)
	}
	return Exitf(StatusUsage, "读不了文件「%s」：%s", name, world.Reason(err))
}

// A location is a file or directory, as reports name it and as the World finds it.
type location struct{ name, path string }

// directoryOf returns where file lies. Text that is not on disk counts as lying in
// the working directory.
func directoryOf(file *source.File) location {
	if file == nil || file.Path == "" {
		return location{".", "."}
	}
	return location{filepath.Dir(file.Name), filepath.Dir(file.Path)}
}

func (l location) join(name string) location {
	return location{filepath.Join(l.name, name), filepath.Join(l.path, name)}
}

// stat describes what is at l. What the sandbox hides is not there.
func (p *Program) stat(l location) (world.FileInfo, error) {
	info, err := p.World.Stat(l.path)
	if world.IsFatal(err) {
		return info, err
	}
	return info, nil
}

// A fileVersion is an imported file with one content.
type fileVersion struct {
	location
	content string
}

// parse reads an imported file. The same content always gives the same tree, so
// that sites stay equal when an import is repeated or replayed. The file is read
// each time all the same, since a replay must meet the effects that were logged.
func (p *Program) parse(at location, sharesGlobals bool) (*syntax.Program, error) {
	path, err := p.World.RealPath(at.path)
	if err != nil {
		return nil, readFailure(at, err)
	}
	content, err := p.World.ReadFile(path)
	if err != nil {
		return nil, readFailure(at, err)
	}
	version := fileVersion{location{at.name, path}, content}
	if tree := p.trees[version]; tree != nil {
		return tree, nil
	}
	file, err := source.Decode(at.name, []byte(content))
	if err != nil {
		return nil, importErrorf("%v", err)
	}
	file.Path = path
	tree, err := syntax.ParseMore(file, func(string) bool { return sharesGlobals })
	if err != nil {
		return nil, catchable(err)
	}
	if p.trees == nil {
		p.trees = map[fileVersion]*syntax.Program{}
	}
	p.trees[version] = tree
	p.announce(tree)
	return tree, nil
}

// Imported returns the files that imports have read, by path.
func (p *Program) Imported() (files []*source.File) {
	for _, tree := range p.trees {
		files = append(files, tree.File)
	}
	slices.SortFunc(files, func(a, b *source.File) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Text, b.Text)) })
	return files
}

func readFailure(at location, err error) error {
	if world.IsFatal(err) {
		return err
	}
	return importErrorf("读不了「%s」：%s", at.name, world.Reason(err))
}

// catchable turns the syntax error of an imported file into an exception.
func catchable(err error) error {
	if e, ok := errors.AsType[*source.Error](err); ok {
		return value.FromSource(e)
	}
	return err
}
