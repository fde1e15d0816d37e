package archives

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/value"
	"jishi/vm/world"
)

func pack(rt *value.Runtime, archive string, inputs []value.Value) (value.Value, error) {
	if len(inputs) == 0 {
		return value.Value{}, value.ValueErrorf("打包至少需要提供一个文件或目录")
	} else if len(inputs) == 1 && inputs[0].Is(value.KindList) {
		inputs = slices.Clone(inputs[0].List().Items())
	}
	var files []world.PackedFile
	for _, input := range inputs {
		found, err := gather(rt, input)
		if err != nil {
			return value.Value{}, err
		}
		files = append(files, found...)
	}
	return write(rt, archive, files, false, "打包到「"+archive+"」失败")
}

// gather returns the files that one argument of 打包 stands for.
func gather(rt *value.Runtime, input value.Value) ([]world.PackedFile, error) {
	name, err := arg.Text(rt, input)
	if err != nil {
		return nil, err
	}
	info, err := rt.World.Stat(name)
	_, base := filepath.Split(name)
	switch {
	case err != nil:
		return nil, outside.Error(err)
	case !info.Exists || name == "":
		return nil, value.ValueErrorf("「%s」不存在，无法打包", name)
	case !info.IsDir:
		return []world.PackedFile{{Name: base, Path: name}}, nil
	case base == "..":
		base = ""
	}
	files, err := filesIn(rt, name)
	slices.SortFunc(files, filesFirst)
	for i := range files {
		files[i].Name = path.Join(base, files[i].Name)
	}
	return files, err
}

// filesIn returns the regular files below dir, named from there.
func filesIn(rt *value.Runtime, dir string) (files []world.PackedFile, err error) {
	found, err := rt.World.FindFiles(dir, world.Subdirectories)
	for _, file := range found {
		if file.Regular {
			files = append(files, world.PackedFile{Name: filepath.ToSlash(file.Path), Path: dir + string(filepath.Separator) + file.Path})
		}
	}
	return files, outside.Error(err)
}

// filesFirst puts the files of a directory before those of its subdirectories.
func filesFirst(a, b world.PackedFile) int {
	dirA, _ := path.Split(a.Name)
	dirB, _ := path.Split(b.Name)
	return cmp.Or(slices.Compare(strings.Split(dirA, "/"), strings.Split(dirB, "/")), byName(a, b))
}

func byName(a, b world.PackedFile) int { return strings.Compare(a.Name, b.Name) }

func write(rt *value.Runtime, archive string, files []world.PackedFile, reproducible bool, what string) (value.Value, error) {
	paths := map[string]string{}
	for _, file := range files {
		if other, taken := paths[file.Name]; taken {
			return value.Value{}, value.ValueErrorf("「%s」和「%s」在包里都叫「%s」，解开时会丢掉一个",
				readable(other), readable(file.Path), readable(file.Name))
		}
		paths[file.Name] = file.Path
	}
	return value.Str(archive), outside.Failure(rt.World.Pack(archive, files, reproducible), source.RuntimeError, what)
}

// readable makes a name that came from the system fit for a message.
func readable(name string) string { return outside.Text(name).Str() }

func packReproducibly(rt *value.Runtime, archive string, rest []value.Value) (value.Value, error) {
	base, err := optionalDir(rt, rest[1])
	if err != nil {
		return value.Value{}, err
	}
	files, base, err := sources(rt, rest[0], base)
	if err != nil {
		return value.Value{}, err
	} else if len(files) == 0 {
		return value.Value{}, value.ValueErrorf("「%s」里没有文件，打出来的包会是空的", rt.Show(rest[0]))
	}
	workDir, err := rt.World.Dir()
	if err != nil {
		return value.Value{}, outside.Error(err)
	}
	for i, file := range files {
		name, err := filepath.Rel(absolute(workDir, base), absolute(workDir, file.Path))
		if err != nil || !filepath.IsLocal(name) {
			return value.Value{}, value.ValueErrorf("「%s」不在基础目录「%s」里面，算不出 zip 里的条目名", readable(file.Path), base)
		}
		files[i].Name = filepath.ToSlash(name)
	}
	slices.SortFunc(files, byName)
	return write(rt, archive, files, true, "写 zip 失败")
}

// sources returns the files that 打包确定 is given, and the directory that they are named from.
func sources(rt *value.Runtime, given value.Value, base string) (files []world.PackedFile, _ string, err error) {
	if given.Is(value.KindList) {
		if base == "" {
			return nil, "", value.ValueErrorf("传文件列表时必须给「基础」目录 —— 否则算不出 zip 里的条目名")
		}
		read := arg.NewReader(rt)
		for _, item := range slices.Clone(given.List().Items()) {
			files = append(files, world.PackedFile{Path: read.Text(item)})
		}
		return files, base, read.Err
	}
	dir, err := arg.Text(rt, given)
	if err != nil {
		return nil, "", err
	}
	if info, err := rt.World.Stat(dir); err != nil {
		return nil, "", outside.Error(err)
	} else if !info.IsDir || dir == "" {
		return nil, "", value.ValueErrorf("「%s」既不是目录也不是列表，无法确定要打包什么", dir)
	}
	files, err = filesIn(rt, dir)
	return files, cmp.Or(base, dir), err
}

func absolute(workDir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(workDir, name)
}
