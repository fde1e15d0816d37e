package engine

import (
	"io"
	"path/filepath"

	"jishi/bytecode"
	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/stdlib/builtins"
	"jishi/vm/value"
	"jishi/vm/world"
)

// maxBytecodeSize is the most bytes in a bytecode file.
const maxBytecodeSize = 256 << 20

func bytecodeVersion() string {
	rt := value.Runtime{Library: builtins.Library()}
	return bytecode.Version(rt.BuiltinNames())
}

// DumpBytecode compiles file to a bytecode file.
func DumpBytecode(file *source.File) ([]byte, error) {
	tree, err := syntax.Parse(file)
	if err != nil {
		return nil, err
	}
	data, err := bytecode.Encode(Compile(tree), bytecodeVersion())
	if len(data) >= maxBytecodeSize {
		return nil, Exitf(StatusFailed, "程序太大了：字节码文件最多 %d MiB", maxBytecodeSize>>20)
	}
	return data, err
}

// LoadBytecode reads a bytecode file that lies in dir, where its imports are looked
// for. It returns the source in it, and an executor that runs the stored code for that
// source. Code of another version is compiled again. The error is an [*ExitError].
func LoadBytecode(r io.Reader, dir string, executor NewExecutor) (*source.File, NewExecutor, error) {
	refuse := func(format string, args ...any) (*source.File, NewExecutor, error) {
		return nil, nil, Exitf(StatusFailed, "字节码加载失败："+format, args...)
	}
	data, err := io.ReadAll(io.LimitReader(r, maxBytecodeSize+1))
	if err != nil {
		return refuse("%s", world.Reason(err))
	}
	if len(data) > maxBytecodeSize {
		return refuse("字节码文件最多 %d MiB", maxBytecodeSize>>20)
	}
	text, _ := source.DecodeText(string(data)) // some shells redirect output as UTF-16
	file, unit, err := bytecode.Decode([]byte(text), bytecodeVersion())
	if err != nil {
		return refuse("%v", err)
	}
	// The file chooses its own name, but not the folder that a sandbox lets it read.
	if dir = realPath(dir); dir != "" {
		file.Path = filepath.Join(dir, "main"+extension)
		if base := filepath.Base(file.Name); filepath.IsLocal(base) && base != "." {
			file.Path = filepath.Join(dir, base)
		}
	}
	return file, Precompiled(unit, executor), nil
}

// Precompiled returns executor, which if it is the VM runs unit in place of compiling
// unit.File. unit may be nil.
func Precompiled(unit *bytecode.Unit, executor NewExecutor) NewExecutor {
	return func(rt *value.Runtime) Executor {
		e := executor(rt)
		if m, ok := e.(machine); ok {
			m.precompiled = unit
			return m
		}
		return e
	}
}
