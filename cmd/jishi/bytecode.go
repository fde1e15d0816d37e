package main

import (
	"path/filepath"

	"jishi/bytecode/source"
	"jishi/vm/engine"
)

// loadBytecode declares --load-bytecode.
func (f *flagSet) loadBytecode(given *bool) {
	f.BoolVar(given, "load-bytecode", false, "给的文件是 --dump-bytecode 生成的字节码文件")
	f.alias("load-bytecode", "加载字节码")
}

// readBytecode is [engine.LoadBytecode] for a file that the command line names.
func readBytecode(name string, executor engine.NewExecutor) (*source.File, engine.NewExecutor, error) {
	f, err := engine.Open(name)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	return engine.LoadBytecode(f, filepath.Dir(name), executor)
}

func dumpBytecode(in *invocation, file *source.File) error {
	data, err := engine.DumpBytecode(file)
	if err != nil {
		return err
	}
	return in.println(string(data))
}
