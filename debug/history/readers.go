package history

import (
	"slices"
	"strings"

	"jishi/vm/value"
)

// The built-ins that change nothing and have no effects. Leaving one out only
// makes an expression that uses it dearer. All methods of texts and numbers are such too.
const (
	readingFunctions = "整数 小数 文本 精确 序数 字符 类型 是实例 长度 范围 带下标 配对 反转 集合 总和 最大 最小 " +
		"二分查找 二分插入点 位与 位或 位异或 位取反 左移 右移"
	readingMethods = "索引 计数 包含 映射 过滤 归约 获取 键 值 并集 交集 差集 对称差 转列表 复制"
)

func (t *Timeline) onlyReads(b *value.Builtin) bool {
	if t.readers == nil {
		t.readers = map[*value.Builtin]bool{}
		for name := range strings.FieldsSeq(readingFunctions) {
			t.readers[t.rt.Builtin(name).Builtin()] = true
		}
		for kind, methods := range t.rt.Library.Methods {
			for _, method := range methods {
				t.readers[method] = !mayWrite(value.Kind(kind), method)
			}
		}
	}
	return t.readers[b]
}

func mayWrite(receiver value.Kind, method *value.Builtin) bool {
	isContainer := receiver == value.KindList || receiver == value.KindDict || receiver == value.KindSet
	return isContainer && !slices.Contains(strings.Fields(readingMethods), method.Name)
}

// IsWritingMethod reports whether a built-in method of that name may change its receiver.
func IsWritingMethod(rt *value.Runtime, name string) bool {
	for kind, methods := range rt.Library.Methods {
		for _, method := range methods {
			if method.Name == name && mayWrite(value.Kind(kind), method) {
				return true
			}
		}
	}
	return false
}
