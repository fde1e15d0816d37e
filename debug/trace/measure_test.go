package trace

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/pprof/profile"

	"jishi/bytecode/source"
	"jishi/vm/engine"
	"jishi/vm/world"
)

func run(t *testing.T, p *engine.Program, text string) {
	t.Helper()
	file := source.NewFile("例.jsh", text)
	file.Path = "/例.jsh"
	if _, err := p.Exec(t.Context(), file); err != nil {
		t.Fatal(err)
	}
}

func newProgram() *engine.Program { return engine.New(world.New(world.Config{}), engine.NewVM) }

func TestCoverageAddsUpRunsAsLCOV(t *testing.T) {
	var coverage Coverage
	for range 2 {
		p := newProgram()
		finish := Measure(p, &coverage, nil)
		run(t, p, `类 点：
    函数 闲(自身)：
        返回 1

循环 3 次：
    [1, 2].映射(函数(数)：数)
`)
		finish()
	}
	var got strings.Builder
	if err := coverage.Write(&got); err != nil {
		t.Fatal(err)
	}
	want := "TN: SF:/例.jsh FN:2,点.闲 FN:6,匿名函数 FNDA:0,点.闲 FNDA:12,匿名函数 FNF:2 FNH:1 " +
		"DA:1,2 DA:2,2 DA:3,0 DA:5,2 DA:6,6 LF:5 LH:4 end_of_record "
	if diff := cmp.Diff(strings.ReplaceAll(want, " ", "\n"), got.String()); diff != "" {
		t.Errorf("tracefile (-want +got):\n%s", diff)
	}
}

func TestLCOVLeavesOutTextThatIsNotOnDisk(t *testing.T) {
	var coverage Coverage
	p := newProgram()
	finish := Measure(p, &coverage, nil)
	if _, err := p.Exec(t.Context(), source.NewFile("<stdin>", "1")); err != nil {
		t.Fatal(err)
	}
	finish()
	var got strings.Builder
	if err := coverage.Write(&got); err != nil {
		t.Fatal(err)
	}
	const summary = "语句覆盖率：1/1（100.0%）\n  <stdin> 不是磁盘上的文件，LCOV 里记不了它"
	if diff := cmp.Diff([]string{"", summary}, []string{got.String(), coverage.Summary()}); diff != "" {
		t.Errorf("tracefile and summary (-want +got):\n%s", diff)
	}
}

// profileOf returns the number of samples for each stack. In text, 断点() stands for a
// built-in that is so slow that a sample falls due in it.
func profileOf(t *testing.T, text string) map[string]int64 {
	t.Helper()
	var measured Profile
	p := newProgram()
	finish := Measure(p, nil, &measured)
	p.Runtime.Break = func() error {
		measured.due.Store(true)
		return nil
	}
	run(t, p, text)
	finish()
	var file bytes.Buffer
	if err := measured.Write(&file); err != nil {
		t.Fatal(err)
	}
	parsed, err := profile.Parse(&file) // which also checks that it is valid
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int64{}
	var total int64
	for _, sample := range parsed.Sample {
		var stack string
		for _, location := range sample.Location {
			line := location.Line[0]
			stack += fmt.Sprintf("%s %s:%d;", line.Function.Name, line.Function.Filename, line.Line)
		}
		counts[stack] += sample.Value[0]
		total += sample.Value[1]
	}
	if total != parsed.DurationNanos {
		t.Errorf("the samples add up to %d ns, the run to %d", total, parsed.DurationNanos)
	}
	return counts
}

func TestProfileChargesTheStatementThatWasRunning(t *testing.T) {
	counts := profileOf(t, `函数 慢()：
    断点()
    返回 1
循环 50 次：
    慢()
`)
	if got := counts["慢 /例.jsh:2;模块顶层 /例.jsh:5;"]; got != 50 {
		t.Errorf("the slow line has %d samples, want 50: %v", got, counts)
	}
}

func TestProfileKeepsFunctionsOfOneNameApart(t *testing.T) {
	counts := profileOf(t, "甲 = 函数()：断点()\n乙 = 函数()：甲()\n乙()\n")
	if counts["匿名函数@例.jsh:1 /例.jsh:1;匿名函数@例.jsh:2 /例.jsh:2;模块顶层 /例.jsh:3;"] != 1 {
		t.Errorf("the samples are %v", counts)
	}
}
