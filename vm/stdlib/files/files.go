// Package files is the module 文件, which works on whole files, and the open file
// that the predefined function 打开 returns.
package files

import (
	"path/filepath"
	"strings"
	"unicode/utf8"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/stdlib/paths"
	"jishi/vm/stdlib/text"
	"jishi/vm/value"
	"jishi/vm/world"
)

// Module declares 文件.
func Module() module.Def {
	write, add := (*world.World).WriteFile, (*world.World).AppendFile
	return module.Def{Help: "整个文件的读写、复制和删除", Types: []*value.NativeType{fileType()}, Funcs: append([]*value.Builtin{
		value.Func("读文本(路径)", "UTF-8 文件的全部内容", reader(func(_ *value.Runtime, s string) (value.Value, error) {
			return value.Str(s), nil
		})),
		value.Func("按行读(路径)", "文件各行的列表，不带换行", reader(text.Lines)),
		value.Func("读字节(路径)", "文件的全部字节", arg.OnText(readBytes)),
		value.Func("写文本(路径, 内容)", "新建或覆盖文件；写不成时原文件不变", textWriter(write)),
		value.Func("追加文本(路径, 内容)", "接在文件末尾；文件不存在就新建", textWriter(add)),
		value.Func("写行(路径, 行列表)", "每个元素写成一行，覆盖文件", linesWriter("写行", write)),
		value.Func("追加行们(路径, 行列表)", "每个元素写成一行，接在文件末尾", linesWriter("追加行们", add)),
		value.Func("写字节(路径, 字节)", "用字节新建或覆盖文件", arg.OnText(writeBytes)),
		value.Func("追加字节(路径, 内容)", "把字节接在文件末尾，给出写了多少", arg.OnText(appendBytes)),
		value.Func("原子写(路径, 内容)", "写到磁盘上之后才换掉原文件；缺少的目录会建好", arg.OnTexts(writeDurably)),
		value.Func("文件大小(路径)", "文件的字节数", arg.OnText(size)),
		value.Func(`列出目录(路径=".")`, "目录里所有条目的名字，排好序", arg.OnText(listDir)),
		value.Func("创建目录(路径)", "创建目录和缺少的上级目录", arg.OnText(makeDir)),
		value.Func("删除文件(路径)", "删除一个文件", arg.OnText(remove)),
		value.Func("复制(源路径, 目标路径)", "复制一个文件的内容，覆盖目标", arg.OnTexts(copyFile)),
		value.Func("复制目录(源目录, 目标目录)", "复制整个目录；目标不能已经存在", arg.OnTexts(copyTree)),
		value.Func("路径拼接(*部分)", "用「/」把几段拼成一个路径", paths.Joiner(func(parts ...string) string {
			return filepath.ToSlash(paths.Join(parts...))
		})),
		value.Func("文件名(路径)", "路径的最后一段", withEitherSeparator(paths.Base)),
		value.Func("扩展名(路径)", "文件名的后缀，带点", withEitherSeparator(paths.Suffix)),
	}, paths.Tests("文件存在")...)}
}

func withEitherSeparator(f func(path string) string) value.BuiltinFunc {
	return paths.Rewriter(func(path string) string { return f(strings.ReplaceAll(path, `\`, "/")) })
}

// read returns a file's bytes. Of failures it words only a missing file.
func read(rt *value.Runtime, path string) (string, error) {
	content, err := rt.World.ReadFile(path)
	if err != nil {
		return "", wordMissing(err, path)
	}
	return content, rt.ReserveText(int64(len(content)))
}

func wordMissing(err error, path string) error {
	if kind := world.KindOf(err); kind == world.NotFound || kind == world.NotFile {
		return outside.FileErrorf("找不到文件「%s」，没法读取", path)
	}
	return err
}

// ReadBytesError words the failure, if any, of reading path as 读字节 does.
func ReadBytesError(err error, path string) error {
	return outside.Failure(wordMissing(err, path), source.FileError, "读文件「"+path+"」失败")
}

func reader(present func(rt *value.Runtime, content string) (value.Value, error)) value.BuiltinFunc {
	return arg.OnText(func(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
		content, err := read(rt, path)
		if err != nil {
			return value.Value{}, outside.Error(err)
		}
		if !utf8.ValidString(content) {
			return value.Value{}, outside.FileErrorf("文件「%s」不是 UTF-8 编码，没法按文本读取", path).
				WithHint("把它另存为 UTF-8；如果是 GBK 文件，可以用 编码.GBK文本(文件.读字节(路径))")
		}
		return present(rt, content)
	})
}

func readBytes(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
	content, err := read(rt, path)
	return value.Bytes(content), ReadBytesError(err, path)
}

// A store puts content in the file at path.
type store func(w *world.World, path, content string) error

func textWriter(put store) value.BuiltinFunc {
	return arg.OnTexts(func(rt *value.Runtime, path, content string) (value.Value, error) {
		return value.None, outside.Error(put(rt.World, path, content))
	})
}

func linesWriter(function string, put store) value.BuiltinFunc {
	return arg.OnText(func(rt *value.Runtime, path string, rest []value.Value) (value.Value, error) {
		lines, err := arg.Items(rt, rest[0], function)
		if err != nil {
			return value.Value{}, err
		}
		content, err := joinLines(rt, lines)
		if err != nil {
			return value.Value{}, err
		}
		return value.None, outside.Error(put(rt.World, path, content))
	})
}

func joinLines(rt *value.Runtime, lines []value.Value) (string, error) {
	expected := len(lines)
	for _, line := range lines {
		if line.Is(value.KindText) {
			expected += len(line.Str())
		}
	}
	var meter limit.Meter
	if err := meter.Text(rt, expected); err != nil {
		return "", err
	}
	var content strings.Builder
	content.Grow(expected)
	for _, line := range lines {
		s, err := arg.Text(rt, line)
		if err == nil {
			err = meter.Text(rt, content.Len()+len(s)+1)
		}
		if err != nil {
			return "", err
		}
		content.WriteString(s)
		content.WriteByte('\n')
	}
	return content.String(), nil
}

func writeBytes(rt *value.Runtime, path string, rest []value.Value) (value.Value, error) {
	if !rest[0].Is(value.KindBytes) {
		return value.Value{}, outside.FileErrorf("「写字节」要传字节，得到了「%s」", rt.Show(rest[0]))
	}
	return value.None, outside.Failure(rt.World.WriteFile(path, rest[0].Bytes()), source.FileError, "写文件「"+path+"」失败")
}

func appendBytes(rt *value.Runtime, path string, rest []value.Value) (value.Value, error) {
	if !rest[0].Is(value.KindBytes) {
		return value.Value{}, outside.FileErrorf("「追加字节」要的是**字节**（现在是「%s」）；文本请用 `追加文本`", rt.Show(rest[0]))
	}
	content := rest[0].Bytes()
	err := rt.World.AppendFile(path, content)
	return value.Int(int64(len(content))), outside.Failure(err, source.FileError, "往「"+path+"」追加失败")
}

func writeDurably(rt *value.Runtime, path, content string) (value.Value, error) {
	return value.None, outside.Failure(rt.World.WriteFileDurably(path, content), source.FileError, "写「"+path+"」失败")
}

// stat is World.Stat with its failure as a program sees it.
func stat(rt *value.Runtime, path string) (world.FileInfo, error) {
	info, err := rt.World.Stat(path)
	return info, outside.Error(err)
}

func size(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
	info, err := stat(rt, path)
	if err == nil && !info.IsFile {
		err = outside.FileErrorf("找不到文件「%s」，没法获取大小", path)
	}
	return value.Int(info.Size), err
}

func listDir(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
	if info, err := stat(rt, path); err != nil {
		return value.Value{}, err
	} else if !info.IsDir {
		return value.Value{}, outside.FileErrorf("目录「%s」不存在，没法列出内容", path)
	}
	return outside.ListReply(rt.World.ListDir(path))
}

func makeDir(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
	return value.None, outside.Error(rt.World.MakeDir(path, true))
}

func remove(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
	if info, err := stat(rt, path); err != nil {
		return value.Value{}, err
	} else if info.IsDir {
		return value.Value{}, outside.FileErrorf("「%s」是目录，请先清空再删里面的文件；删目录的功能暂未提供", path).
			WithHint("删目录可以用 路径.删除 或 路径.递归删除")
	}
	removed, err := rt.World.Remove(path)
	if err == nil && !removed {
		return value.Value{}, outside.FileErrorf("找不到文件「%s」，没法删除", path)
	}
	return value.None, outside.Error(err)
}

func copyFile(rt *value.Runtime, from, to string) (value.Value, error) {
	return value.None, outside.HintedFailure(rt.World.CopyFile(from, to), "无法把「"+from+"」复制到「"+to+"」")
}

func copyTree(rt *value.Runtime, from, to string) (value.Value, error) {
	if info, err := stat(rt, from); err != nil {
		return value.Value{}, err
	} else if !info.IsDir {
		return value.Value{}, outside.FileErrorf("「%s」不是目录，没法复制", from)
	}
	if info, err := stat(rt, to); err != nil {
		return value.Value{}, err
	} else if info.Exists {
		return value.Value{}, outside.FileErrorf("「%s」已经存在，没法复制目录过去（先 `路径.递归删除` 它）", to)
	}
	err := rt.World.CopyTree(from, to)
	return value.Str(paths.Join(to)), outside.Failure(err, source.FileError, "复制目录「"+from+"」到「"+to+"」失败")
}
