// Package paths is the module 路径: paths, directories and temporary files.
package paths

import (
	"path/filepath"
	"time"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
	"jishi/vm/world"
)

// Module declares 路径.
func Module() module.Def {
	return module.Def{Help: "路径、目录和临时文件", Funcs: append([]*value.Builtin{
		value.Func("连接(*部分)", "把几段拼成一个路径；绝对路径会顶掉它前面的部分", Joiner(Join)),
		value.Func("父目录(路径)", "去掉最后一段之后的路径", Rewriter(parent)),
		value.Func("文件名(路径)", "路径的最后一段", Rewriter(Base)),
		value.Func("后缀(路径)", "文件名的后缀，带点", Rewriter(Suffix)),
		value.Func("无后缀名(路径)", "去掉后缀的文件名", Rewriter(stem)),
		value.Func("分隔符()", "本系统的路径分隔符", separator),
		value.Func("绝对路径(路径)", "解开符号链接和「..」之后的绝对路径", arg.OnText(absolute)),
		value.Func("主目录()", "用户的主目录", homeDir),
		WorkingDir(),
	}, append(Tests("存在"),
		value.Func("大小(路径)", "文件的字节数", arg.OnText(size)),
		value.Func("修改时间(路径)", "最后修改的本地时间", arg.OnText(modified)),
		value.Func("列出(路径)", "目录里所有条目的名字，排好序", onDirectory(list)),
		value.Func(`递归列出(路径, 后缀="")`, "目录下各层的文件，可以只要某个后缀的", onDirectory(listTree)),
		value.Func(`按模式找(目录, 模式="*", 递归=真)`, "名字符合模式（*、?、[a-z]）的文件", onDirectory(find)),
		value.Func("创建目录(路径, 递归=假)", "创建目录；递归时连缺少的上级一起建", arg.OnText(makeDir)),
		value.Func("删除(路径)", "删除文件或空目录；本来就没有时给假", arg.OnText(remove)),
		value.Func("递归删除(路径)", "删除文件或整个目录；本来就没有时给假", arg.OnText(removeTree)),
		value.Func("重命名(旧路径, 新路径)", "改名或移动", arg.OnTexts(rename)),
		value.Func("系统临时目录()", "系统放临时文件的目录", systemTempDir),
		value.Func(`临时目录(前缀="")`, "新建一个临时目录，用完要自己删", arg.OnText(tempDir)),
		value.Func(`临时文件(后缀="")`, "新建一个空的临时文件，用完要自己删", arg.OnText(tempFile)),
	)...)}
}

// WorkingDir declares 当前目录, which 系统 has too.
func WorkingDir() *value.Builtin {
	return value.Func("当前目录()", "工作目录的绝对路径", func(rt *value.Runtime, _ []value.Value) (value.Value, error) {
		return outside.TextReply(rt.World.Dir())
	})
}

// Tests declares 是文件, 是目录 and, under the name given, the test for existence.
// 文件 has them too.
func Tests(exists string) []*value.Builtin {
	test := func(name, help string, holds func(world.FileInfo) bool) *value.Builtin {
		return value.Func(name+"(路径)", help, arg.OnText(
			func(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
				info, err := rt.World.Stat(path)
				return value.Bool(holds(info)), outside.Error(err)
			}))
	}
	return []*value.Builtin{
		test(exists, "有没有这个文件或目录", func(i world.FileInfo) bool { return i.Exists }),
		test("是文件", "是不是普通文件", func(i world.FileInfo) bool { return i.IsFile }),
		test("是目录", "是不是目录", func(i world.FileInfo) bool { return i.IsDir }),
	}
}

// Rewriter makes a function of one path, which does not touch the disk.
func Rewriter(rewrite func(path string) string) value.BuiltinFunc {
	return arg.OnText(func(_ *value.Runtime, path string, _ []value.Value) (value.Value, error) {
		return value.Str(rewrite(path)), nil
	})
}

// Joiner is Rewriter for any number of paths.
func Joiner(join func(parts ...string) string) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		read := arg.NewReader(rt)
		parts := make([]string, len(args))
		for i, v := range args {
			parts[i] = read.Text(v)
		}
		return value.Str(join(parts...)), read.Err
	}
}

// unless returns the failure to look at a path or, unless ok, a 值错误 about it.
func unless(ok bool, err error, path, complaint string) error {
	if err == nil && !ok {
		return value.ValueErrorf("「%s」%s", path, complaint)
	}
	return outside.Error(err)
}

// onDirectory checks that the first argument of f names a directory.
func onDirectory(f arg.TextFunc) value.BuiltinFunc {
	return arg.OnText(func(rt *value.Runtime, path string, rest []value.Value) (value.Value, error) {
		info, err := rt.World.Stat(path)
		if err := unless(info.IsDir, err, path, "不是目录"); err != nil {
			return value.Value{}, err
		}
		return f(rt, path, rest)
	})
}

func separator(*value.Runtime, []value.Value) (value.Value, error) {
	return value.Str(string(filepath.Separator)), nil
}

func absolute(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
	return outside.TextReply(rt.World.RealPath(path))
}

func homeDir(rt *value.Runtime, _ []value.Value) (value.Value, error) {
	return outside.TextReply(rt.World.HomeDir())
}

func size(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
	info, err := rt.World.Stat(path)
	return value.Int(info.Size), unless(info.IsFile, err, path, "不是文件")
}

func modified(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
	info, err := rt.World.Stat(path)
	if err := unless(info.Exists, err, path, "不存在"); err != nil {
		return value.Value{}, err
	}
	local, err := rt.World.Local(info.ModTime())
	return outside.TextReply(local.Format(time.DateTime), err)
}

func list(rt *value.Runtime, dir string, _ []value.Value) (value.Value, error) {
	return outside.ListReply(rt.World.ListDir(dir))
}

func listTree(rt *value.Runtime, dir string, rest []value.Value) (value.Value, error) {
	suffix, err := arg.Text(rt, rest[0])
	if err != nil {
		return value.Value{}, err
	}
	return search(rt, dir, world.Subdirectories, func(f world.FoundFile) bool {
		return f.Regular && (suffix == "" || Suffix(f.Path) == suffix)
	})
}

func find(rt *value.Runtime, dir string, rest []value.Value) (value.Value, error) {
	written, err := arg.Text(rt, rest[0])
	if err != nil {
		return value.Value{}, err
	}
	pattern, err := compilePattern(written)
	if err != nil {
		return value.Value{}, err
	}
	descent := world.TopLevel
	if value.Truth(rest[1]) {
		descent = world.LinkedDirectories
	}
	return search(rt, dir, descent, func(f world.FoundFile) bool { return pattern.MatchString(filepath.Base(f.Path)) })
}

func search(rt *value.Runtime, dir string, descent world.Descent, wanted func(world.FoundFile) bool) (value.Value, error) {
	found, err := rt.World.FindFiles(dir, descent)
	var paths []string
	for _, f := range found {
		if wanted(f) {
			paths = append(paths, f.Path)
		}
	}
	return outside.ListReply(paths, err)
}

func makeDir(rt *value.Runtime, path string, rest []value.Value) (value.Value, error) {
	return outside.TextReply(Join(path), rt.World.MakeDir(path, value.Truth(rest[0])))
}

func remove(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
	removed, err := rt.World.Remove(path)
	return value.Bool(removed), outside.Error(err)
}

func removeTree(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
	removed, err := rt.World.RemoveTree(path)
	return value.Bool(removed), outside.Failure(err, source.FileError, "删除目录「"+path+"」失败")
}

func rename(rt *value.Runtime, from, to string) (value.Value, error) {
	err := rt.World.Rename(from, to)
	if world.KindOf(err) == world.NotFound {
		info, err := rt.World.Stat(from)
		if err := unless(info.Exists, err, from, "不存在"); err != nil {
			return value.Value{}, err
		}
	}
	return outside.TextReply(to, err)
}

func systemTempDir(rt *value.Runtime, _ []value.Value) (value.Value, error) {
	return outside.TextReply(rt.World.TempDir())
}

func tempDir(rt *value.Runtime, prefix string, _ []value.Value) (value.Value, error) {
	path, err := rt.World.MakeTempDir(prefix)
	return outside.Text(path), outside.Failure(err, source.FileError, "建不了临时目录")
}

func tempFile(rt *value.Runtime, suffix string, _ []value.Value) (value.Value, error) {
	path, err := rt.World.MakeTempFile(suffix)
	return outside.Text(path), outside.Failure(err, source.FileError, "建不了临时文件")
}
