package syntax

import (
	"fmt"
	"strings"
	"testing"

	"jishi/bytecode/source"
)

// BenchmarkOneLine measures what parsing adds to start-up.
func BenchmarkOneLine(b *testing.B) { benchmarkParse(b, "打印(1)\n") }

// BenchmarkEveryRule measures the most that building the grammar can add.
func BenchmarkEveryRule(b *testing.B) {
	benchmarkParse(b, `导入 数学
枚举 色：
    红
类 甲：
    函数 乙(自身)：
        全局 丙
        令 丁, 戊 = 1, 2
        遍历 项 在 丁：
            循环 2 次：
                当 真：
                    如果 真：
                        返回
尝试：
    用 丙 为 丁：
        匹配 丁：
            情形 1：
                令 戊 = 1
捕获：
    抛出
`)
}

func BenchmarkHundredThousandStatements(b *testing.B) {
	var text strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&text, `函数 计算%d(甲, 乙 = 2)：
    令 合计 = 甲 * 乙 + %[1]d
    令 表 = [1, 2, 3]
    遍历 项 在 表：
        如果 项 %% 2 == 0 与 项 > 1：
            合计 += 项
    表[0] = 长度(表) - 1
    表.追加(合计)
    打印("合计", 合计)
    返回 合计
`, i)
	}
	benchmarkParse(b, text.String())
}

func BenchmarkHundredThousandLets(b *testing.B) {
	benchmarkParse(b, strings.Repeat("令 合计 = 甲 * 2 + 1\n", 100_000))
}

func BenchmarkLongList(b *testing.B) {
	benchmarkParse(b, "表 = ["+strings.Repeat("12345, ", 100_000)+"]")
}

func benchmarkParse(b *testing.B, text string) {
	file := source.NewFile("", text)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Parse(file); err != nil {
			b.Fatal(err)
		}
	}
}
