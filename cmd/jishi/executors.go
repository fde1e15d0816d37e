package main

import (
	"jishi/conformance/treewalk"
	"jishi/vm/engine"
)

// executorNamed returns the executor that --执行器 or a launch request names.
func executorNamed(name string) (engine.NewExecutor, error) {
	switch name {
	case "vm", "cvm":
		return engine.NewVM, nil
	case "树遍历", "treewalk":
		return treewalk.New, nil
	}
	return nil, usagef("没有叫「%s」的执行器，可以选 vm、cvm 或 树遍历", name)
}

// executor declares --执行器. The result holds the choice once the flags are parsed.
func (f *flagSet) executor() *engine.NewExecutor {
	chosen := engine.NewExecutor(engine.NewVM)
	f.Func("执行器", "用哪个`执行器`：vm（默认；cvm 与它相同）或 树遍历", func(name string) (err error) {
		chosen, err = executorNamed(name)
		return err
	})
	f.alias("执行器", "engine")
	return &chosen
}
