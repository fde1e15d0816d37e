package recording

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"jishi/bytecode/source"
	"jishi/conformance/script"
	"jishi/conformance/treewalk"
	"jishi/vm/engine"
	"jishi/vm/value"
	"jishi/vm/world"
)

// kept is a run that imported a file, read another, its input and an argument,
// drew a random number and failed. It must never be recorded again.
const kept = "testdata/version1.rec"

func equal(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func load(t *testing.T, name string) *Recording {
	t.Helper()
	r, err := Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// replay returns what a replay prints, and the first line of its report.
func replay(ctx context.Context, r *Recording, executor engine.NewExecutor) []string {
	var output bytes.Buffer
	p, err := r.NewProgram(world.Config{Stdout: &output}, executor)
	if err == nil {
		_, err = p.Exec(ctx, r.Main)
		err = Verdict(p, errors.Join(err, p.Close()))
	}
	report, _ := engine.Report(err)
	head, _, _ := strings.Cut(report, "\n")
	return []string{output.String(), head}
}

// record runs code, and returns the name of its recording.
func record(t *testing.T, ctx context.Context, c world.Config, code string) string {
	t.Helper()
	name, main := filepath.Join(t.TempDir(), "run.rec"), source.NewFile("main.jsh", code)
	p := engine.New(world.New(c), engine.NewVM)
	finish, err := Start(name, p, main)
	if err != nil {
		t.Fatal(err)
	}
	_, _ = p.Exec(ctx, main) // the replay tells how it ended
	if err := errors.Join(p.Close(), finish()); err != nil {
		t.Fatal(err)
	}
	return name
}

// The reference executor has no instructions at all, so the file depends on none.
func TestAKeptRecordingStillReplays(t *testing.T) {
	for _, executor := range []engine.NewExecutor{engine.NewVM, treewalk.New} {
		equal(t, []string{"早 683522\n", "错误 E2001：不能除以零"}, replay(t.Context(), load(t, kept), executor))
	}
}

func TestAReplayTouchesNothingAndItsFileIsPrivate(t *testing.T) {
	dir := t.TempDir()
	name := record(t, t.Context(), world.Config{Dir: dir}, "导入 文件\n文件.写文本(\"甲\", \"乙\")\n打印(文件.读文本(\"甲\"))\n")
	equal(t, nil, os.Remove(filepath.Join(dir, "甲")))
	equal(t, []string{"乙\n", ""}, replay(t.Context(), load(t, name), engine.NewVM))
	left, _ := filepath.Glob(filepath.Join(dir, "*"))
	equal(t, 0, len(left))
	if info, _ := os.Stat(name); runtime.GOOS != "windows" {
		equal(t, os.FileMode(0o600), info.Mode())
	}
}

func TestAnInterruptedRunEndsWhereItWas(t *testing.T) {
	for code, want := range map[string]string{
		"当 真：\n        :": "程序当时被中断了",
		"输入()":            "之后的「读输入」没有记录",
	} {
		input, keyboard := io.Pipe()
		output, screen := io.Pipe()
		ctx, cancel := context.WithCancelCause(t.Context())
		go func() {
			_, _ = output.Read(make([]byte, 2))
			cancel(value.NewStop(engine.StatusInterrupted))
			_, _ = io.Copy(io.Discard, output)
		}()
		name := record(t, ctx, world.Config{Stdin: input, Stdout: screen}, "尝试：\n    打印(1)\n    "+code+"\n最终：\n    打印(2)\n")
		equal(t, nil, errors.Join(keyboard.Close(), screen.Close()))
		equal(t, []string{"1\n", "错误 E2000：运行期错误（录制到这里就结束了，" + want + "）"}, replay(t.Context(), load(t, name), engine.NewVM))
	}
}

func TestADepartureIsAnError(t *testing.T) {
	r := load(t, record(t, t.Context(), world.Config{Stdin: strings.NewReader("甲\n")}, "打印(输入())\n"))
	for _, other := range []string{"导入 时间\n时间.时间戳()", "输入()", "输入()\n打印(\"乙\")"} {
		r.Main = source.NewFile("main.jsh", other)
		if got := replay(t.Context(), r, engine.NewVM); got[0] != "" || !strings.Contains(got[1], "回放偏离了记录") {
			t.Errorf("%q replays as %q", other, got)
		}
	}
}

func TestEveryDamageIsNoticed(t *testing.T) {
	data := []byte(script.ReadFile(t, kept))
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{data[:i], flipped} {
			if _, err := decode(damaged); err == nil {
				t.Fatalf("damage at byte %d goes unnoticed", i)
			}
		}
	}
	data[len(magic)+3] = 2
	_, err := decode(data)
	equal(t, "它的格式是第 2 版，这个基石只认识第 1 版", fmt.Sprint(err))
}

// FuzzDecode gives each body its right checksum, so as to reach what lies behind it.
func FuzzDecode(f *testing.F) {
	data, err := os.ReadFile(kept)
	if err != nil {
		f.Fatal(err)
	}
	original, err := decode(data)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(data[headerSize:])
	f.Fuzz(func(t *testing.T, body []byte) {
		r, err := decode(seal(body))
		if err != nil || r.Main.Text != original.Main.Text {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if got := replay(ctx, r, engine.NewVM); strings.Contains(got[1], "内部出错") {
			t.Error(got)
		}
	})
}
