package engine

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"jishi/vm/stdlib"
	"jishi/vm/value"
)

// lacking lists the standard modules of the original that are not provided here.
const lacking = "数据库 对比 进程 包 打包 HTTP路由 站点 浏览器 Excel Word PDF 窗口 托盘 通知 剪贴板 串口 外部 " +
	"图形 声音 精灵 瓦片 地图 场景 物理 粒子 操控 存档"

func isLacking(name string) bool { return slices.Contains(strings.Fields(lacking), name) }

func standardNames() []string {
	var names []string
	for _, entry := range stdlib.Modules() {
		names = append(names, entry.Name)
	}
	return names
}

// standardModule returns the standard module of that name, or an unset value.
func standardModule(rt *value.Runtime, name string) value.Value {
	modules := importsOf(rt).modules
	if module, ok := modules[name]; ok {
		return module
	}
	for _, entry := range stdlib.Modules() {
		if entry.Name == name {
			def := entry.Declare()
			module := def.Value(name)
			if !def.Fresh {
				modules[name] = module
			}
			return module
		}
	}
	return value.Value{}
}

// nameHints returns a [value.Library.NameHint]. It declares every module, but only
// when it is first asked.
func nameHints() func(name string) string {
	owners := sync.OnceValue(memberOwners)
	return func(name string) string {
		if slices.Contains(standardNames(), name) {
			return fmt.Sprintf("「%s」是标准库模块，要先写「导入 %[1]s」", name)
		}
		var ways []string
		for _, module := range owners()[name] {
			ways = append(ways, fmt.Sprintf("先「导入 %s」，再写「%[1]s.%s」", module, name))
		}
		if ways == nil {
			return habitHint(name)
		}
		return fmt.Sprintf("「%s」在标准库里：%s", name, strings.Join(ways, "；或者"))
	}
}

// habitHint gives advice on a name that people expect from other languages.
func habitHint(name string) string {
	switch name {
	case "true", "false":
		return "布尔值写成「真」和「假」"
	case "null", "nil", "none":
		return "没有值写成「空」"
	case "self", "this":
		return "方法里的实例是它的第一个参数，通常叫「自身」"
	case "列表", "list":
		return "空列表写成 []；要把别的值变成列表，写 [项 遍历 项 在 值]"
	case "字典", "dict":
		return "空字典写成 {}"
	case "排序", "sorted":
		return "排序是列表的方法：表.排序() 改动原列表，表.排序按(函数) 给出新列表"
	}
	return ""
}

// memberOwners maps each name that a standard module exports to those modules.
func memberOwners() map[string][]string {
	owners := map[string][]string{}
	for _, entry := range stdlib.Modules() {
		names, _ := entry.Declare().Value(entry.Name).Instance().Fields()
		for _, name := range names {
			owners[name] = append(owners[name], entry.Name)
		}
	}
	return owners
}
