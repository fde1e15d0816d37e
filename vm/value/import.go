package value

import "jishi/bytecode/source"

// An Import is what a 导入 statement asks for.
type Import struct {
	Name    string
	Package bool // 从 本地包
	Python  bool // 从 python
	Aliased bool // it has a 为 clause
	From    *source.File
}

// An Importer starts the Task that yields the module for a 导入.
type Importer func(Import) (Task, error)

// TopLevelName names the top level of a file in a call chain or a frame's label.
const TopLevelName = "模块顶层"
