// Package batches is the module 并发, which reads many files or addresses at once.
// Only the waiting overlaps: no code of the program runs in parallel.
package batches

import (
	"jishi/vm/stdlib/digests"
	"jishi/vm/stdlib/files"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/stdlib/network"
	"jishi/vm/value"
)

// Module declares 并发.
func Module() module.Def {
	return module.Def{Help: "同时读一批文件或网址，结果按原来的顺序排列", Funcs: []*value.Builtin{
		value.Func(`批量摘要(路径们, 算法="sha256", 线程数=4)`, "每个文件的 加密.文件摘要", digestAll),
		value.Func("批量读(路径们, 线程数=4)", "每个文件的 文件.读字节", func(rt *value.Runtime, args []value.Value) (value.Value, error) {
			return run(rt, "批量读", "路径们", args[0], args[1], readAll)
		}),
		value.Func("并行取(网址们, 线程数=4)", "每个网址的 网络.获取", func(rt *value.Runtime, args []value.Value) (value.Value, error) {
			return run(rt, "并行取", "网址们", args[0], args[1], network.GetAll)
		}),
	}}
}

// run checks the arguments of a function, and has work do its jobs, taken as texts.
func run(rt *value.Runtime, function, parameter string, jobs, workers value.Value,
	work func(rt *value.Runtime, jobs []string, atOnce int) ([]value.Value, error),
) (value.Value, error) {
	items, atOnce, err := outside.Batch(rt, function, parameter, jobs, workers)
	if err != nil || len(items) == 0 {
		return value.NewList(nil), err
	}
	texts := make([]string, len(items))
	for i, item := range items {
		if texts[i], err = arg.Text(rt, item); err != nil {
			return value.Value{}, err
		}
	}
	results, err := work(rt, texts, atOnce)
	return value.NewList(results), err
}

func digestAll(rt *value.Runtime, args []value.Value) (value.Value, error) {
	algorithm, err := digests.Algorithm(rt, args[1])
	if err != nil {
		return value.Value{}, err
	}
	return run(rt, "批量摘要", "路径们", args[0], args[2], func(rt *value.Runtime, paths []string, atOnce int) ([]value.Value, error) {
		return digests.OfFiles(rt, paths, algorithm, atOnce)
	})
}

func readAll(rt *value.Runtime, paths []string, atOnce int) ([]value.Value, error) {
	batch, err := rt.World.ReadFiles(paths, atOnce)
	return outside.BatchReply(rt, batch, err, value.Bytes, func(i int, err error) error {
		return files.ReadBytesError(err, paths[i])
	})
}
