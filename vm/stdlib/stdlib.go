// Package stdlib lists the standard modules. Each is a package below this one,
// with a function that returns its declaration:
//
//	func Module() module.Def {
//		return module.Def{Help: "数学函数", Funcs: []*value.Builtin{
//			value.Func("开方(x)", "平方根", sqrt),
//		}}
//	}
//
// and one row in [Modules]. Nothing is set up before the first import. A module
// reaches the world only through rt.World, and keeps whatever changes in
// [value.State] or in a [value.Native], where snapshots find it. The predefined
// names and the methods of the built-in types are in package builtins, and the
// conversions that modules apply to their arguments in package internal/arg.
//
// A module is tested by the scripts in conformance/testdata/stdlib/NAME.txt;
// package jishi/conformance/script describes their form.
package stdlib

import (
	"jishi/vm/stdlib/archives"
	"jishi/vm/stdlib/batches"
	"jishi/vm/stdlib/clock"
	"jishi/vm/stdlib/codecs"
	"jishi/vm/stdlib/containers"
	"jishi/vm/stdlib/dates"
	"jishi/vm/stdlib/digests"
	"jishi/vm/stdlib/files"
	"jishi/vm/stdlib/ids"
	"jishi/vm/stdlib/iteration"
	"jishi/vm/stdlib/json"
	"jishi/vm/stdlib/logging"
	"jishi/vm/stdlib/markup"
	"jishi/vm/stdlib/maths"
	"jishi/vm/stdlib/matrix"
	"jishi/vm/stdlib/module"
	"jishi/vm/stdlib/network"
	"jishi/vm/stdlib/options"
	"jishi/vm/stdlib/paths"
	"jishi/vm/stdlib/random"
	"jishi/vm/stdlib/regex"
	"jishi/vm/stdlib/server"
	"jishi/vm/stdlib/settings"
	"jishi/vm/stdlib/stats"
	"jishi/vm/stdlib/system"
	"jishi/vm/stdlib/tables"
	"jishi/vm/stdlib/testsuite"
	"jishi/vm/stdlib/text"
	"jishi/vm/stdlib/vector"
)

// An Entry is a standard module that has not been set up yet.
type Entry struct {
	Name    string
	Declare func() module.Def
}

// Modules returns the standard modules, in the order of the reference page.
func Modules() []Entry {
	return []Entry{
		// Numbers.
		{"数学", maths.Module},
		{"统计", stats.Module},
		{"向量", vector.Module},
		{"矩阵", matrix.Module},

		// Text.
		{"文本", text.Module},
		{"正则", regex.Module},
		{"编码", codecs.Module},
		{"html", markup.Module},

		// Data.
		{"json", json.Module},
		{"容器", containers.Module},
		{"迭代", iteration.Module},
		{"表格", tables.Module},
		{"配置", settings.Module},
		{"压缩", archives.Module},
		{"加密", digests.Module},

		// Time and chance.
		{"时间", clock.Module},
		{"日期", dates.Module},
		{"随机", random.Module},
		{"标识", ids.Module},

		// Files and the system.
		{"文件", files.Module},
		{"路径", paths.Module},
		{"系统", system.Module},
		{"参数", options.Module},
		{"日志", logging.Module},
		{"测试", testsuite.Module},

		// Network.
		{"网络", network.Module},
		{"HTTP服务端", server.Module},
		{"并发", batches.Module},
	}
}
