package syntax

import (
	"fmt"

	"jishi/bytecode/source"
)

// Limits on a source text. They keep memory in bounds, and let every later pass
// recurse over the tree without a check of its own.
const (
	maxNesting    = 1000      // brackets, blocks and prefix operators within one another
	maxTreeDepth  = 50_000    // each operator or call in a chain adds a level
	maxLineTokens = 5_000_000 // in one logical line
	maxDigits     = 100_000   // in one number
)

func tooDeep(at source.Pos) *source.Error {
	return unexpectedAt(at, fmt.Sprintf("嵌套得太深了：括号、代码块和运算符最多套 %d 层", maxNesting),
		"把里层的内容先存进变量，或者拆成函数")
}

func tooLong(at source.Pos, what string, limit int, unit string) *source.Error {
	return unexpectedAt(at, fmt.Sprintf("%s太长了：最多 %d %s", what, limit, unit),
		"把它拆开来写；大量的数据可以放进文件，运行时再读")
}
