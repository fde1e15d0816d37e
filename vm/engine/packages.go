package engine

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"jishi/vm/world"
)

// packageRoots returns the directories that hold packages, in order of search.
func (p *Program) packageRoots() ([]location, error) {
	roots := []location{directoryOf(p.main).join(filepath.Join(".jishi", "packages"))}
	others, err := p.World.PackageRoots()
	if world.IsFatal(err) {
		return nil, err
	}
	for _, path := range others {
		if path != roots[0].path {
			roots = append(roots, location{path, path})
		}
	}
	return roots, nil
}

func (p *Program) findPackage(name string) (dir location, found bool, err error) {
	roots, err := p.packageRoots()
	for _, root := range roots {
		dir = root.join(name)
		if info, err := p.stat(dir); err != nil || info.IsDir {
			return dir, info.IsDir, err
		}
	}
	return dir, false, err
}

func (p *Program) missingPackage(name string) error {
	roots, err := p.packageRoots()
	if err != nil {
		return err
	}
	var hint strings.Builder
	hint.WriteString("在这些目录里找过：")
	for _, root := range roots {
		hint.WriteString("\n" + root.path)
	}
	return importErrorf("没有找到本地包「%s」", name).WithHint(hint.String())
}

// openPackage finds a package and parses its files.
func (p *Program) openPackage(name string) (unit, error) {
	dir, found, err := p.findPackage(name)
	if err != nil {
		return unit{}, err
	} else if !found {
		return unit{}, p.missingPackage(name)
	}
	u := unit{name: name, path: dir.path}
	if u.manifest, err = p.readManifest(name, dir); err != nil {
		return unit{}, err
	}
	files, err := p.packageFiles(name, dir, u.manifest.Entry)
	if err != nil {
		return unit{}, err
	}
	for _, file := range files {
		tree, err := p.parse(file, len(files) > 1)
		if err != nil {
			return unit{}, err
		}
		u.files = append(u.files, tree)
	}
	u.files = runOrder(u.files)
	return u, nil
}

// packageFiles returns the files that a package runs, sorted by name.
func (p *Program) packageFiles(name string, dir location, entry string) ([]location, error) {
	found, err := p.World.FindFiles(dir.path, world.TopLevel)
	if err != nil {
		return nil, readFailure(dir, err)
	}
	var files []location
	for _, file := range found {
		if file.Regular && strings.HasSuffix(file.Path, extension) {
			files = append(files, dir.join(file.Path))
		}
	}
	if files == nil {
		return nil, importErrorf("本地包「%s」里没有 %s 模块文件", name, extension)
	}
	if entry == "" {
		return files, nil
	}
	file := dir.join(strings.TrimSuffix(entry, extension) + extension)
	if !slices.Contains(files, file) {
		return nil, importErrorf("本地包「%s」的 %s 声明入口「%s」，但包里没有这个模块文件", name, manifestName, entry)
	}
	return []location{file}, nil
}

// openDependency is openPackage for what the package owner needs.
func (p *Program) openDependency(owner string, need dependency) (unit, error) {
	u, err := p.openPackage(need.name)
	if err == nil && !need.wanted.allows(u.manifest.Version) {
		err = importErrorf("包「%s」依赖「%s」的版本要满足 '%s'，但装的是 %s", owner, need.name, need.wanted.text, u.manifest.Version).
			WithHint(fmt.Sprintf("装的这个在 %s", u.path))
	}
	return u, err
}
