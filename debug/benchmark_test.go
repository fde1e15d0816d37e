package debug_test

import (
	"fmt"
	"testing"

	"jishi/debug"
)

// BenchmarkLoop times one round of a loop of two statements.
func BenchmarkLoop(b *testing.B) {
	const code = `令 模数, 表 = 1000003, []
函数 折叠(轮数)：
    令 和 = 0
    遍历 i 在 范围(轮数)：
        和 = (和 * 31 + i) %% 模数
        如果 和 < 0：
            打印(和)
折叠(%d)
`
	for _, c := range []struct {
		name string
		spec debug.Spec
	}{
		{"unreached", debug.Spec{Line: 7}},
		{"condition", debug.Spec{Line: 5, Condition: "i == -1"}},
		{"condition_with_call", debug.Spec{Line: 5, Condition: "整数(i) == -1"}},
		{"watch_list", debug.Spec{Kind: debug.OnChange, Name: "表"}},
		{"watch_local", debug.Spec{Kind: debug.OnChange, Name: "轮数"}},
		{"watch_global", debug.Spec{Kind: debug.OnChange, Name: "模数"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := open(b, debug.Config{}, fmt.Sprintf(code, b.N)).start(debug.Spec{Line: 3})
			d.stop()
			must(d.Add(d.ctx, c.spec))
			b.ReportAllocs()
			b.ResetTimer()
			d.resume(debug.Continue).exit()
		})
	}
}
