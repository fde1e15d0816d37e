package debug_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/conformance/script"
	"jishi/conformance/treewalk"
	"jishi/debug"
)

// project writes a main file and the file that it imports, and returns their directory.
func project(t *testing.T, config *debug.Config) string {
	dir := script.Case{Files: map[string]string{
		"我的 程序/主.jsh":  "导入 工具\n工具.做()\n",
		"我的 程序/工具.jsh": "函数 做()：\n\n    返回 1\n",
	}}.Dir(t)
	dir = filepath.Join(must(filepath.EvalSymlinks(dir)), "我的 程序")
	config.Path = filepath.Join(dir, "主.jsh")
	return dir
}

func TestAStopIsReportedInTheClientsSpelling(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		dir := project(t, &config)
		link := filepath.Join(t.TempDir(), "链接")
		if err := os.Symlink(dir, link); err != nil {
			t.Skip(err)
		}
		spelling := filepath.Join(link, "工具.jsh")
		d := open(t, config, "").start(debug.Spec{File: spelling, Line: 3})
		d.equal(debug.Location{File: spelling, Path: spelling, Line: 3}, d.stop().Frame.Location)
		d.equal([]debug.Location{{File: config.Path, Path: config.Path, Main: true}, {File: spelling, Path: spelling}}, must(d.Sources(d.ctx)))
		d.equal([]int{1, 3}, must(d.StopLines(d.ctx, filepath.Join(dir, "工具.jsh"))))
		d.equal(debug.ErrNoSource, errorOf(d.Source(d.ctx, filepath.Join(t.TempDir(), "工具.jsh"))))
	})
}

func TestABreakpointWaitsForAFileThatDoesNotExistYet(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		tool := filepath.Join(project(t, &config), "工具.jsh")
		d := open(t, config, "")
		d.ok(os.Rename(tool, tool+"~"))
		d.equal(debug.Pending, must(d.Add(d.ctx, debug.Spec{File: tool, Line: 3}))[0].State)
		d.ok(os.Rename(tool+"~", tool))
		d.equal([]int{1}, d.start().stop().Hits)
		d.equal([]any{1, debug.Bound}, []any{len(d.changed), d.changed[0].State})
	})
}

func TestReplaceKeepsOtherFilesAndTheCountsOfWhatStays(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		tool := filepath.Join(project(t, &config), "工具.jsh")
		d := open(t, config, "")
		type row struct {
			ID, Count int
			State     debug.State
		}
		replace := func(file string, specs ...debug.Spec) (rows []row) {
			for _, b := range must(d.Replace(d.ctx, debug.Replacement{File: file, Specs: specs})) {
				rows = append(rows, row{b.ID, b.Count, b.State})
			}
			return rows
		}
		d.equal([]row{{1, 0, debug.Bound}, {2, 0, debug.Dead}, {0, 0, debug.Refused}},
			replace(tool, debug.Spec{Line: 3}, debug.Spec{Line: 2}, debug.Spec{Line: 1, Condition: "1 +"}))
		replace(config.Path, debug.Spec{Line: 1}, debug.Spec{Line: 2})
		d.start().stop()
		d.equal([]row{{3, 1, debug.Bound}}, replace(config.Path, debug.Spec{Line: 1}))
		d.equal([]int{1}, d.resume(debug.Continue).stop().Hits)
	})
}

func TestAWatchSetBeforeTheStartSeesAWriteToALargeList(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := open(t, config, "令 表 = [0] * 100000\n表[99999] = 1\n:\n").start(debug.Spec{Kind: debug.OnChange, Name: "表"})
		d.equal(false, d.stop().Changes[0].InPlace)
		change := d.resume(debug.Continue).stop().Changes[0]
		d.equal([]any{true, 2}, []any{change.InPlace, change.By.Line})
	})
}

// A watch on a variable looks only where it is assigned, and one on an expression
// looks everywhere. They must see the same.
func TestAWatchOnAVariableSeesEachWayToAssignIt(t *testing.T) {
	const code = `函数 给(数)：
    返回 数
函数 改()：
    全局 甲
    甲 = 给(甲 + 1)
    返回 甲 * 2
类 锁：
    函数 进入(自身)：
        返回 7
函数 局()：
    令 甲 = 0
    甲, 乙 = 给(1), 改()
    遍历 乙, 甲 在 [[0, 2], [0, 3]]：
        给(0)
        给(0)
    用 锁() 为 甲：
        :
    尝试：
        甲 = 1 / 给(0)
    捕获 异常 为 甲：
        :
    甲 = 8
令 甲 = 10
甲 = 改()
局()
甲 += 1
函数 甲()：
    :
:
`
	for name, c := range map[string]struct {
		code       string
		line, want int
	}{
		"a global":                   {code, 24, 5},
		"a local":                    {code, 12, 6},
		"a comprehension's variable": {"令 甲 = 0\n如果 假：\n    :\n否则如果 [0 遍历 甲 在 [1]]：\n    :\n", 2, 1},
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, config debug.Config) {
				stopsFor := func(watched string) (lines []int) {
					d := open(t, config, c.code).start(debug.Spec{Line: c.line})
					d.stop()
					must(d.Add(d.ctx, debug.Spec{Kind: debug.OnChange, Name: watched}))
					for event := d.resume(debug.Continue).next(); event.Stop != nil; event = d.resume(debug.Continue).next() {
						lines = append(lines, event.Stop.Frame.Line)
					}
					return lines
				}
				want, got := stopsFor("[甲]"), stopsFor("甲")
				if diff := cmp.Diff(want, got); diff != "" || len(got) != c.want {
					t.Errorf("%d stops, want %d (-everywhere +where assigned):\n%s", len(got), c.want, diff)
				}
			})
		})
	}
}

// Both executors must judge each condition alike.
func TestSimpleExpressionsAreTheSameOnBothExecutors(t *testing.T) {
	const code = "令 小, 负, 半, 是非, 大 = 3, -7, 0.5, 真, 2 ** 70\n:\n"
	quick := open(t, debug.Config{}, code).start(debug.Spec{Line: 2})
	reference := open(t, debug.Config{Executor: treewalk.New}, code).start(debug.Spec{Line: 2})
	quick.stop()
	reference.stop()
	outcome := func(d *driver, expr string) string {
		v, err := d.Evaluate(d.ctx, debug.Query{Expr: expr})
		return fmt.Sprint(expr, " = ", v.Value, err)
	}
	operands := []string{"小", "负 % 3", "半", "是非", "大", "3", "-7", "小 > 5", "无"}
	for _, op := range strings.Fields("== != < <= > >= % 与 或") {
		for _, x := range operands {
			for _, y := range operands {
				expr := fmt.Sprintf("(%s) %s (%s)", x, op, y)
				quick.equal(outcome(reference, expr), outcome(quick, expr))
			}
		}
	}
}
