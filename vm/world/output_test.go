package world

import (
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
)

type writerFunc func(text []byte) error

func (f writerFunc) Write(text []byte) (int, error) { return len(text), f(text) }

func TestStreamsKeepTheirOrder(t *testing.T) {
	var both strings.Builder
	w := New(Config{Stdout: &both, Stderr: &both})
	long := strings.Repeat("长", outputBufferSize)
	succeed(t, w.Print([]byte("一")), w.PrintError([]byte("二")), w.Print([]byte("三")),
		w.Print([]byte(long)), w.Print([]byte("四")), w.Close())
	expect(t, "output", "一二三"+long+"四", both.String())
}

func TestOutputAppearsWithoutAFlush(t *testing.T) {
	written := make(chan string)
	w := New(Config{Stdout: writerFunc(func(text []byte) error { written <- string(text); return nil })})
	for _, text := range []string{"first", "second"} {
		succeed(t, w.Print([]byte(text)))
		expect(t, "output", text, <-written)
	}
}

func TestPromptIsShownBeforeInputIsRead(t *testing.T) {
	input, typed := io.Pipe()
	w := New(Config{Stdin: input, Stdout: writerFunc(func(prompt []byte) error {
		go io.WriteString(typed, "after "+string(prompt)+"\n")
		return nil
	})})
	succeed(t, w.Print([]byte("prompt")))
	expect(t, "line", "after prompt", must(w.ReadLine()))
}

func TestFailedOutputIsFatalAndLasts(t *testing.T) {
	for errno, want := range map[syscall.Errno]string{
		syscall.EPIPE:  "输出写不出去：管道的另一端已经关闭",
		syscall.ENOSPC: "输出写不出去：磁盘已满",
	} {
		w := New(Config{Stdout: writerFunc(func([]byte) error { return &os.PathError{Err: errno} })})
		succeed(t, w.Print([]byte("x")))
		for _, err := range []error{w.Flush(), w.Print([]byte("y")), w.Sleep(0), w.Close()} {
			if !IsFatal(err) || err.Error() != want {
				t.Errorf("got %v, want the fatal error %s", err, want)
			}
		}
	}
}

func BenchmarkPrint(b *testing.B) {
	for _, name := range []string{"live", "recording"} {
		b.Run(name, func(b *testing.B) {
			w, line := New(Config{}), []byte("第 123456 行\n")
			if name == "recording" {
				w.Record()
			}
			for b.Loop() {
				_ = w.Print(line)
			}
		})
	}
}
