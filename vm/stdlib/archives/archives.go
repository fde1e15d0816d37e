// Package archives is the module 压缩: zip archives and gzip files.
package archives

import (
	"cmp"
	"compress/gzip"
	"io"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
	"jishi/vm/world"
)

// Module declares 压缩.
func Module() module.Def {
	return module.Def{Help: "zip 压缩包和 gzip 文件", Funcs: []*value.Builtin{
		value.Func("打包(zip路径, *文件或目录)", "把文件和目录打成一个 zip", arg.OnText(pack)),
		value.Func(`打包确定(zip路径, 来源, 基础="")`, "打一个 zip；内容相同，每次打出的字节就相同", arg.OnText(packReproducibly)),
		value.Func(`解压(zip路径, 目标目录="")`, "把 zip 解开到一个目录；条目出不了这个目录", arg.OnText(unpack)),
		value.Func("列出内容(zip路径)", "zip 里各个条目的名字", arg.OnText(list)),
		value.Func("解压成员(zip路径, 成员名)", "zip 里一个条目的字节", arg.OnTexts(readMember)),
		value.Func("压缩文件(gz路径, 内容)", "把文本或字节写成 gzip 文件", arg.OnText(compress)),
		value.Func("解压文件(gz路径)", "gzip 文件里的文本", arg.OnText(decompress)),
	}}
}

// readFailure words the failure, if any, of reading the archive at path.
func readFailure(err error, path, what string) error {
	if world.KindOf(err) == world.NotFile {
		return value.ValueErrorf("「%s」不是文件", path)
	}
	return outside.Failure(err, source.RuntimeError, what)
}

func notZip(path string) string { return "「" + path + "」不是有效的 zip" }

func notUnpacked(name string) string { return "解压「" + name + "」失败" }

// optionalDir takes v as a directory's name, which is empty for 空.
func optionalDir(rt *value.Runtime, v value.Value) (string, error) {
	if v.IsNone() {
		return "", nil
	}
	return arg.Text(rt, v)
}

func unpack(rt *value.Runtime, path string, rest []value.Value) (value.Value, error) {
	dir, err := optionalDir(rt, rest[0])
	if err != nil {
		return value.Value{}, err
	}
	dir = cmp.Or(dir, ".")
	return value.Str(dir), readFailure(rt.World.Unpack(path, dir), path, notUnpacked(filepath.Base(path)))
}

func list(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
	names, err := rt.World.ListArchive(path)
	return outside.ListReply(names, readFailure(err, path, notZip(path)))
}

func readMember(rt *value.Runtime, path, member string) (value.Value, error) {
	content, err := rt.World.ReadArchived(path, member)
	switch world.KindOf(err) {
	case "":
		return value.Bytes(content), rt.ReserveText(int64(len(content)))
	case world.NotFound:
		return value.Value{}, value.ValueErrorf("「%s」里没有「%s」这个成员（先用 `压缩.列出内容` 看看有哪些）", filepath.Base(path), member)
	case world.Rejected:
		return value.Value{}, readFailure(err, path, notUnpacked(filepath.Base(path)))
	}
	return value.Value{}, readFailure(err, path, notZip(path))
}

// pieceSize is how much is compressed or inflated before the program may be interrupted.
const pieceSize = 256 << 10

func compress(rt *value.Runtime, path string, rest []value.Value) (value.Value, error) {
	content, err := arg.Raw(rt, rest[0])
	var packed strings.Builder
	writer := gzip.NewWriter(&packed)
	for ; content != "" && err == nil; err = rt.Poll() {
		n, _ := io.WriteString(writer, content[:min(len(content), pieceSize)]) // a Builder takes everything
		content = content[n:]
	}
	if err = cmp.Or(err, writer.Close()); err != nil {
		return value.Value{}, err
	}
	err = rt.World.WriteFileDurably(path, packed.String())
	return value.Str(path), outside.Failure(err, source.RuntimeError, "压缩到「"+path+"」失败")
}

func decompress(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
	packed, err := rt.World.ReadFile(path)
	if world.KindOf(err) == world.NotFound {
		err = &world.Error{Kind: world.NotFile}
	}
	if err != nil {
		return value.Value{}, readFailure(err, path, notUnpacked(path))
	}
	var content strings.Builder
	var meter limit.Meter
	reader, err := gzip.NewReader(strings.NewReader(packed))
	for buffer := make([]byte, min(pieceSize, 8*len(packed))); err == nil; {
		var n int
		n, err = reader.Read(buffer)
		if content.Len()+n > world.MaxUnpacked {
			return value.Value{}, value.Errorf(source.RuntimeError, "%s：解开之后超过上限 %d MB", notUnpacked(path), world.MaxUnpacked>>20)
		} else if err := meter.Text(rt, content.Len()+n); err != nil {
			return value.Value{}, err
		}
		content.Write(buffer[:n])
	}
	switch {
	case err != io.EOF:
		return value.Value{}, value.Errorf(source.RuntimeError, "%s：这不是 gzip 文件，或者它已损坏", notUnpacked(path))
	case !utf8.ValidString(content.String()):
		return value.Value{}, value.Errorf(source.RuntimeError, "「%s」解出来的不是 UTF-8 文本，没法按文本返回", path)
	}
	return value.Str(content.String()), nil
}
