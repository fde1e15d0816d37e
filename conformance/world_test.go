package conformance

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"jishi/bytecode/source"
	"jishi/vm/engine"
	"jishi/vm/value"
	"jishi/vm/world"
)

// These tests of the modules need a World that a script cannot set up.

func programIn(t *testing.T, c world.Config) *engine.Program {
	program := engine.New(world.New(c), reference.new)
	t.Cleanup(func() {
		if err := program.Close(); err != nil {
			t.Error(err)
		}
	})
	return program
}

// evaluate returns the value of code's last statement.
func evaluate(t *testing.T, program *engine.Program, code string) value.Value {
	t.Helper()
	result, err := program.Exec(t.Context(), source.NewFile("main.jsh", code))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTimeIsLocalToTheWorld(t *testing.T) {
	program := programIn(t, world.Config{Zone: time.FixedZone("", -(3*60+30)*60)})
	got := program.Runtime.Show(evaluate(t, program, "导入 时间\n[时间.时区偏移(), 时间.格式化时间戳(-0.5)]"))
	if diff := cmp.Diff("['-03:30', '1969-12-31 20:29:59']", got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestNamedTimerReportsOnce(t *testing.T) {
	var output strings.Builder
	evaluate(t, programIn(t, world.Config{Stdout: &output}), "导入 时间\n用 时间.计时(\"排序\") 为 t：\n    t.停()\nt.退出()")
	if !regexp.MustCompile(`^排序 耗时 \d+\.\d{3} 秒\n$`).MatchString(output.String()) {
		t.Errorf("printed %q", output.String())
	}
}

// A valueRoot has a snapshot hold one value.
type valueRoot struct{ value.Value }

func (r valueRoot) Save(s *value.Snapshot) { s.Visit(r.Value) }

func TestModulesGoBackInTime(t *testing.T) {
	const before = `导入 随机
导入 日志
导入 参数
导入 时间
导入 标识
导入 文件
令 器, 表, 档 = 参数.新建("跑"), 时间.计时(), 打开("记", "w+")
档.写("一\n二\n三\n")
档.定位(2)
随机.随机小数()
[表, 档]`
	const after = `令 见 = [随机.随机小数(), 日志.取级别(), 参数.用法(器), 参数.新建("又"), 表.停(), 档.读行(), 标识.唯一标识()]
日志.设级别("错误")
参数.标志(器, "静")
档.写("四")
档.关闭()
文件.追加文本("记", "五")
见 + [文件.读文本("记")]`

	program := programIn(t, world.Config{Dir: t.TempDir()})
	program.World.Record()
	snapshot, mark := program.Runtime.Snapshot(valueRoot{evaluate(t, program, before)}), program.World.Mark()
	first := program.Runtime.Show(evaluate(t, program, after))
	snapshot.Restore()
	program.World.Rewind(mark)
	if diff := cmp.Diff(first, program.Runtime.Show(evaluate(t, program, after))); diff != "" {
		t.Errorf("second pass (-first +second):\n%s", diff)
	}
	if diff := cmp.Diff("一\n二\n四\n五", evaluate(t, program, `文件.读文本("记")`).Str()); diff != "" {
		t.Errorf("file (-want +got):\n%s", diff)
	}
}
