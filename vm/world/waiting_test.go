package world

import (
	"errors"
	"io"
	"strings"
	"testing"
	"time"
)

var errStop = errors.New("stop")

func TestLinesAsPeopleTypeThem(t *testing.T) {
	long := strings.Repeat("长", 10000)
	w := New(Config{Stdin: strings.NewReader("一\r\n\n" + long + "\n末")})
	var lines []string
	for line, err := w.ReadLine(); KindOf(err) != EndOfInput; line, err = w.ReadLine() {
		succeed(t, err)
		lines = append(lines, line)
	}
	expect(t, "lines", []string{"一", "", long, "末"}, lines)
}

func TestInterruptEndsEveryWait(t *testing.T) {
	for name, block := range map[string]func(*World) error{
		"sleep": func(w *World) error { return w.Sleep(time.Hour) },
		"input": func(w *World) error { return errorOf(w.ReadLine()) },
		"command": func(w *World) error {
			return errorOf(w.Run([]Command{{Line: "sleep 3600"}}, CommandOptions{Timeout: time.Hour}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			silent, keyboard := io.Pipe()
			defer keyboard.Close()
			w := New(Config{Stdin: silent})
			time.AfterFunc(10*time.Millisecond, func() { w.Interrupt(errStop) })
			for _, err := range []error{block(w), block(w)} {
				if !IsFatal(err) || !errors.Is(err, errStop) {
					t.Errorf("got %v, want a fatal error with the cause", err)
				}
			}
			w.ClearInterrupt()
			succeed(t, w.Sleep(time.Millisecond))
		})
	}
}

func TestPromptTakesItsTurnDuringAWaitForInput(t *testing.T) {
	input, keyboard := io.Pipe()
	lines := NewLines(input)
	w := New(Config{Lines: lines})
	w.OnNudge(func() error {
		go io.WriteString(keyboard, "继续\n答案\n")
		expect(t, "command", "继续", must(lines.ReadLine(t.Context())))
		return nil
	})
	time.AfterFunc(10*time.Millisecond, w.Nudge)
	expect(t, "program's line", "答案", must(w.ReadLine()))
}

func TestAbandonedWaitIsHistoryOnlyIfTheProgramGoesOn(t *testing.T) {
	w := New(Config{})
	w.Record()
	w.OnNudge(func() error { return errStop })
	sleep := func() {
		if err := w.Sleep(time.Hour); !IsFatal(err) || !errors.Is(err, errStop) {
			t.Errorf("got %v, want a fatal error with the hook's", err)
		}
	}
	w.Nudge()
	w.Aside(Perform, sleep)
	w.Nudge()
	sleep()
	w.Rewind(Mark{})
	expect(t, "replaying after a rewind", false, w.Replaying())

	w.Nudge()
	sleep()
	succeed(t, w.Print([]byte("最终")))
	w.Rewind(Mark{})
	sleep()
	succeed(t, w.Print([]byte("最终")))
	expect(t, "replaying after the cleanup", false, w.Replaying())
}
