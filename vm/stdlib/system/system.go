// Package system is the module 系统: the machine, the environment and commands.
package system

import (
	"cmp"
	"strings"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/stdlib/paths"
	"jishi/vm/value"
	"jishi/vm/world"
)

// Module declares 系统.
func Module() module.Def {
	return module.Def{Help: "机器信息、环境变量和执行命令", Funcs: []*value.Builtin{
		value.Func("系统名()", "Linux、Darwin 或 Windows", platform(func(p world.Platform) string { return p.System })),
		value.Func("系统版本()", "操作系统的版本", platform(func(p world.Platform) string { return p.Version })),
		value.Func("机器架构()", "处理器的架构，如 x86_64", platform(func(p world.Platform) string { return p.Architecture })),
		value.Func("处理器()", "处理器的型号，或者「未知」", platform(func(p world.Platform) string { return cmp.Or(p.Processor, "未知") })),
		value.Func("主机名()", "这台机器的名字", platform(func(p world.Platform) string { return p.Host })),
		value.Func("CPU核数()", "逻辑处理器的个数", cpuCount),
		value.Func("参数()", "命令行上脚本名之后的各个词", arguments),
		paths.WorkingDir(),
		value.Func("改目录(路径)", "换工作目录，给出新的绝对路径", arg.OnText(changeDir)),
		value.Func(`环境变量(名字, 默认="")`, "环境变量的值；没设置就给默认值", arg.OnText(getenv)),
		value.Func("设环境变量(名字, 值)", "设置环境变量，之后执行的命令也看得到", arg.OnTexts(setenv)),
		value.Func("执行(命令, 超时=10.0)", "命令的输出。文本交给 shell；含有外来数据时请传列表，如 [\"ls\", 名字]", output),
		value.Func("退出码(命令, 超时=10.0)", "执行命令，给出退出码", status),
		value.Func(`执行详细(命令, 超时=10.0, 输出编码="自动")`, "执行命令，给出字典：输出、错误、退出码", details),
		value.Func("并行执行(命令们, 路数=4, 超时=10.0)", "同时执行几条命令，按原顺序给出各自的字典", inParallel),
		value.Func("打开(路径)", "用桌面的默认程序打开文件或网址；打不开给假", arg.OnText(openOnDesktop)),
	}}
}

func platform(fact func(world.Platform) string) value.BuiltinFunc {
	return func(rt *value.Runtime, _ []value.Value) (value.Value, error) {
		p, err := rt.World.Platform()
		return outside.TextReply(fact(p), err)
	}
}

func cpuCount(rt *value.Runtime, _ []value.Value) (value.Value, error) {
	p, err := rt.World.Platform()
	return value.Int(int64(p.CPUs)), outside.Error(err)
}

func arguments(rt *value.Runtime, _ []value.Value) (value.Value, error) {
	return outside.ListReply(rt.World.Args())
}

func changeDir(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
	dir, err := rt.World.ChangeDir(path)
	if err != nil && world.KindOf(err) != world.Permission {
		return value.Value{}, outside.Errorf(err, source.ValueError, "「%s」不是目录", path)
	}
	return outside.TextReply(dir, err)
}

func getenv(rt *value.Runtime, name string, rest []value.Value) (value.Value, error) {
	text, set, err := rt.World.LookupEnv(name)
	if err == nil && !set {
		return rest[0], nil
	}
	return outside.TextReply(text, err)
}

func setenv(rt *value.Runtime, name, text string) (value.Value, error) {
	return value.None, outside.Failure(rt.World.SetEnv(name, text), source.ValueError, "设不了环境变量「"+name+"」")
}

func openOnDesktop(rt *value.Runtime, target string, _ []value.Value) (value.Value, error) {
	if !strings.Contains(target, "://") {
		if info, err := rt.World.Stat(target); err != nil || !info.Exists || target == "" {
			return value.False, outside.Error(err)
		}
	}
	err := rt.World.OpenOnDesktop(target)
	if world.IsFatal(err) || world.KindOf(err) == world.Refused {
		return value.Value{}, outside.Error(err)
	}
	return value.Bool(err == nil), nil
}
