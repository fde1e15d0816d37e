package files

import (
	"sync"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/value"
	"jishi/vm/world"
)

// Open declares the predefined function 打开.
func Open() *value.Builtin {
	typeOfFiles := sync.OnceValue(fileType) // most programs open no file
	return value.Global(`打开(路径, 模式="读")`, "打开一个 UTF-8 文本文件；模式有 读、写、追加、读写",
		func(rt *value.Runtime, args []value.Value) (value.Value, error) {
			f, err := open(rt, args[0], args[1])
			if err != nil {
				return value.Value{}, err
			}
			return typeOfFiles().New(f), nil
		})
}

func open(rt *value.Runtime, path, mode value.Value) (*file, error) {
	switch {
	case !path.Is(value.KindText):
		return nil, value.TypeErrorf("「打开」的第一个参数要是文件路径，得到了「%s」", path.TypeName())
	case !mode.Is(value.KindText):
		return nil, value.TypeErrorf("「打开」的第二个参数（模式）要是文本，得到了「%s」", mode.TypeName())
	}
	flags := modeFlags(mode.Str())
	if flags == 0 {
		return nil, value.TypeErrorf("不认识的打开模式「%s」", mode.Str()).WithHint("可用的模式：读、写、追加、读写")
	}
	opened, err := rt.World.OpenFile(path.Str(), flags)
	if err != nil {
		return nil, outside.Error(err)
	}
	f := &file{path: path.Str(), mode: mode.Str(), flags: flags, handle: opened.Handle, size: opened.Size}
	if flags&world.Append != 0 {
		f.at.bytes = f.size
	}
	return f, nil
}

// modeFlags returns 0 for an unknown mode.
func modeFlags(mode string) world.OpenMode {
	switch mode {
	case "读", "r":
		return world.Read
	case "写", "w":
		return world.Write | world.Create | world.Truncate
	case "追加", "a":
		return world.Write | world.Create | world.Append
	case "读写", "r+":
		return world.Read | world.Write
	case "w+", "a+":
		return world.Read | modeFlags(mode[:1])
	}
	return 0
}

type fileMethod func(f *file, rt *value.Runtime, args []value.Value) (value.Value, error)

func fileType() *value.NativeType {
	return &value.NativeType{Name: "文件", Methods: []*value.Builtin{
		method("读(数量=-1)", "剩下的全部内容，或者最多这么多个字符", world.Read, readCharacters),
		method("读行()", "下一行，不带换行；读完了给空", world.Read, readLine),
		method("读所有行()", "剩下各行的列表", world.Read, readLines),
		method("写(内容)", "写入文本", world.Write, writer("写", "")),
		method("写行(内容)", "写入文本和一个换行", world.Write, writer("写行", "\n")),
		method("位置()", "已经读写了多少个字符", 0, tell),
		method("定位(偏移)", "移到从头数的第几个字符", 0, seek),
		method("刷新()", "把写入的内容交给系统", 0, flush),
		value.MethodFunc("关闭()", "写完并关闭；可以重复调用", closeFile),
	}}
}

// method declares a method that needs the file open, with the given flags.
func method(declaration, help string, needs world.OpenMode, run fileMethod) *value.Builtin {
	m := value.MethodFunc(declaration, help, nil)
	m.Run = func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		f, _ := value.StateOf[*file](args[0])
		if err := f.check(m.Name, needs); err != nil {
			return value.Value{}, err
		}
		return run(f, rt, args[1:])
	}
	return m
}

func readCharacters(f *file, rt *value.Runtime, args []value.Value) (value.Value, error) {
	count := -1
	if !args[0].IsNone() {
		var err error
		if count, err = arg.Int(rt, args[0]); err != nil {
			return value.Value{}, err
		}
	}
	s, err := f.read(rt, func(buffer string) (int, bool) {
		if count < 0 {
			return len(buffer), false
		}
		end, taken := skipCharacters(buffer, count)
		count -= taken
		return end, count == 0 && (end < len(buffer) || endsWithWholeCharacter(buffer))
	})
	return value.Str(s), err
}

func readLine(f *file, rt *value.Runtime, _ []value.Value) (value.Value, error) {
	line, err := f.nextLine(rt)
	if !line.IsSet() {
		line = value.None
	}
	return line, err
}

func readLines(f *file, rt *value.Runtime, _ []value.Value) (value.Value, error) {
	var lines []value.Value
	var meter limit.Meter
	for {
		line, err := f.nextLine(rt)
		if err != nil || !line.IsSet() {
			return value.NewList(lines), err
		}
		if err := meter.Add(rt, len(line.Str())+value.ItemSize); err != nil {
			return value.Value{}, err
		}
		lines = append(lines, line)
	}
}

func writer(name, ending string) fileMethod {
	return func(f *file, rt *value.Runtime, args []value.Value) (value.Value, error) {
		if !args[0].Is(value.KindText) {
			return value.Value{}, value.TypeErrorf("「%s」需要文本，得到了「%s」", name, args[0].TypeName()).
				WithHint("先用 文本(…) 把它变成文本")
		}
		text := args[0].Text()
		return value.None, f.write(rt, text.String(), ending, text.Len()+len(ending))
	}
}

func tell(f *file, _ *value.Runtime, _ []value.Value) (value.Value, error) {
	return value.Int(f.at.characters), nil
}

func seek(f *file, rt *value.Runtime, args []value.Value) (value.Value, error) {
	target, err := arg.Int(rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	if target < 0 {
		return value.Value{}, value.ValueErrorf("「定位」的偏移不能是负数（现在是 %s）", rt.Show(args[0]))
	}
	return value.None, f.seek(rt, int64(target))
}

func flush(f *file, rt *value.Runtime, _ []value.Value) (value.Value, error) {
	return value.None, outside.Error(rt.World.FlushFile(f.handle))
}

func closeFile(rt *value.Runtime, args []value.Value) (value.Value, error) {
	f, _ := value.StateOf[*file](args[0])
	if f.handle == 0 {
		return value.None, nil
	}
	err := rt.World.Release(f.handle)
	if world.KindOf(err) != world.Refused {
		f.handle, f.buffer = 0, ""
	}
	return value.None, outside.Error(err)
}
