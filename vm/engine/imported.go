package engine

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/value"
	"jishi/vm/world"
)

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
