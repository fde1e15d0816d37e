package debug_test

import (
	"os"
	"path/filepath"
	"testing"

	"jishi/conformance/script"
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
