package main

import (
	"slices"
	"strings"
)

// What the original's command line has and ours does not. These are refused by
// name, so that none is taken for a file or for an argument of the script.
const (
	lackingCommands = "格式化 源码静态检查 静态检查 lsp 医生 新项目 教程 自测 升级 打包 安装 卸载 列表 发布 索引 检查"
	lackingFlags    = "--ast --lang-spec --format --ai-card --任务 --统计"
)

func isLackingCommand(name string) bool {
	return slices.Contains(strings.Fields(lackingCommands), name)
}

func isLackingFlag(name string) bool { return slices.Contains(strings.Fields(lackingFlags), name) }

func lacking(kind, name string) error {
	return usagef("这个实现不支持原版基石的%s「%s」。用 jishi --help 看有哪些可以用。", kind, name)
}
