package world

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// errand has effects of every shape of reply, and returns all that it learnt.
func errand(w *World) string {
	var seen strings.Builder
	note := func(reply ...any) { fmt.Fprintln(&seen, reply...) }
	note(w.Print([]byte("开始\n")))
	note(w.ReadLine())
	note(w.LocalNow())
	note(w.Elapsed())
	note(w.Entropy(16))
	note(w.Args())
	note(w.ReadFile("binary"))
	note(w.ReadFile("missing"))
	note(w.Stat("binary"))
	note(w.FindFiles(".", Subdirectories))
	note(w.AppendFile("count", "+"))
	note(w.Run([]Command{{Line: "echo $$"}}, CommandOptions{Timeout: time.Minute}))
	opened, err := w.OpenFile("binary", Read)
	note(opened, err)
	note(w.ReadAt(opened.Handle, 1))
	note(w.Release(opened.Handle))
	note(w.PrintError([]byte("结束\n")))
	return seen.String()
}

func recordingWorld(t *testing.T) (w *World, dir string, output *strings.Builder) {
	dir, output = tree(t, map[string]string{"binary": "\xff\xfe\x00"}), new(strings.Builder)
	w = New(Config{Dir: dir, Args: []string{"\xff"}, Stdin: strings.NewReader("甲\n乙\n"), Stdout: output, Stderr: output})
	w.Record()
	return w, dir, output
}

func TestGoingBackRepeatsNoEffect(t *testing.T) {
	w, dir, output := recordingWorld(t)
	first := errand(w)
	middle := w.Mark()

	w.Rewind(Mark{})
	expect(t, "replaying", true, w.Replaying())
	expect(t, "replay", first, errand(w))
	expect(t, "replaying at the end", false, w.Replaying())
	expect(t, "appended", "+", contents(t, dir)["count"])

	second := errand(w)
	w.Rewind(Mark{})
	w.Rewind(middle)
	expect(t, "replay from a mark", second, errand(w))
	succeed(t, w.Close())
	expect(t, "appended", "++", contents(t, dir)["count"])
	expect(t, "output", "开始\n结束\n开始\n结束\n", output.String())
}

func TestExportedLogReplaysElsewhere(t *testing.T) {
	recorded, _, _ := recordingWorld(t)
	want := errand(recorded)
	log := must(recorded.ExportLog())

	var output strings.Builder
	w := must(Replay(Config{Stdout: &output, Stderr: &output}, log))
	expect(t, "replay", want, errand(w))
	w.Rewind(Mark{})
	expect(t, "second replay", want, errand(w))
	expect(t, "effect after the end", EndOfRecording, KindOf(w.Sleep(0)))
	expect(t, "output after the end", EndOfRecording, KindOf(w.Print([]byte("x"))))
	w.Aside(Perform, func() { expect(t, "look", Refused, KindOf(errorOf(w.ReadFile("binary")))) })
	expect(t, "exported again", log, must(w.ExportLog()))
	succeed(t, w.Close())
	expect(t, "output", "开始\n结束\n", output.String())

	if _, err := Replay(Config{}, log[:len(log)-1]); err == nil {
		t.Error("a cut log was accepted")
	}
}

func TestDepartureIsFatal(t *testing.T) {
	for name, depart := range map[string]func(*World) error{
		"another effect":   func(w *World) error { _ = w.Print([]byte("一")); return errorOf(w.Now()) },
		"another argument": func(w *World) error { _ = w.Print([]byte("一")); return w.Sleep(2) },
		"other output":     func(w *World) error { _ = w.Print([]byte("三")); return w.Sleep(1) },
		"missing output":   func(w *World) error { return w.Sleep(1) },
		"more output":      func(w *World) error { return w.Print([]byte("一二三")) },
		"another ending":   func(w *World) error { _, _ = w.Print([]byte("一")), w.Sleep(1); return w.Print([]byte("三")) },
		"another order":    func(w *World) error { _ = w.Print([]byte("一二")); return w.Sleep(1) },
	} {
		w := New(Config{})
		w.Record()
		succeed(t, w.Print([]byte("一")), w.Sleep(1), w.Print([]byte("二")))
		w.Rewind(Mark{})
		expect(t, name, Departed, KindOf(depart(w)))
	}
}

func TestLooksLeaveNoHistory(t *testing.T) {
	w, dir, output := recordingWorld(t)
	w.Aside(Perform, func() { succeed(t, w.Print([]byte("看")), w.AppendFile("count", "+")) })
	w.Aside(Refuse, func() {
		w.Aside(Perform, func() {
			succeed(t, w.Print([]byte("不看")))
			expect(t, "refusal", "回看过去时不允许追加到文件", w.AppendFile("count", "-").Error())
		})
	})
	succeed(t, w.Close())
	expect(t, "mark", Mark{}, w.Mark())
	expect(t, "output", "看", output.String())
	expect(t, "appended", "+", contents(t, dir)["count"])
}

func TestForgettingFreesTheOldestPart(t *testing.T) {
	const size = 1 << 20
	w := New(Config{})
	w.Record()
	must(w.Entropy(size))
	mark := w.Mark()
	want := must(w.Entropy(size))
	expect(t, "megabytes held", 2, w.LogSize()/size)
	w.Forget(mark)
	expect(t, "megabytes held after forgetting", 1, w.LogSize()/size)
	w.Rewind(mark)
	expect(t, "the rest replays", true, must(w.Entropy(size)) == want)
	if _, err := w.ExportLog(); err == nil {
		t.Error("a log without its start was exported")
	}
}
