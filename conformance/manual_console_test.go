//go:build unix

package conformance

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"jishi/conformance/script"
)

// TestManualTranscripts follows each page as a reader would, in one directory that
// starts with a copy of the examples. A program whose first line is "# NAME.jsh" is
// saved under that name, and a console block is given to a shell.
func TestManualTranscripts(t *testing.T) {
	t.Parallel()
	namedProgram := regexp.MustCompile(`^# (\S+\.jsh)\n`)
	for _, page := range manualPages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(script.Root(t), "examples"))); err != nil {
				t.Fatal(err)
			}
			for _, block := range codeBlocks(t, page) {
				if block.language == "console" {
					checkTranscript(t, dir, block.text)
				} else if name := namedProgram.FindStringSubmatch(block.text); name != nil {
					if err := os.WriteFile(filepath.Join(dir, name[1]), []byte(block.text), 0o644); err != nil {
						t.Fatal(err)
					}
				}
			}
		})
	}
}

// checkTranscript types into a shell the lines that start with "$ " or "> ". The rest is
// the output, in which … stands for any text. What follows the debugger's prompt is also the input.
func checkTranscript(t *testing.T, dir, transcript string) {
	t.Helper()
	var typed, input, want string
	for line := range strings.Lines(transcript) {
		if strings.HasPrefix(line, "$ ") || strings.HasPrefix(line, "> ") {
			typed += line[2:]
			continue
		}
		want += line
		if command, ok := strings.CutPrefix(line, "调试 > "); ok {
			input += command
		}
	}
	path := "PATH=" + filepath.Dir(binary(t)) + ":" + os.Getenv("PATH")
	ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
	defer cancel()
	shell := exec.CommandContext(ctx, "sh", "-c", typed)
	shell.Dir, shell.Stdin, shell.WaitDelay = dir, strings.NewReader(input), hangLimit
	shell.Env = append(environment(dir), path)
	got, _ := shell.CombinedOutput() // an example may show a failure
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*") + "$"
	if !regexp.MustCompile(pattern).Match(got) {
		t.Errorf("%s\nprints:\n%s\nwant:\n%s", typed, got, want)
	}
}
