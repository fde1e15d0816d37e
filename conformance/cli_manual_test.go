//go:build unix

package conformance

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"jishi/conformance/script"
)

// TestCommandLineManual gives each console block to a shell. Lines that start with
// "$ " or "> " are typed, and the rest is the output, in which … stands for any text.
func TestCommandLineManual(t *testing.T) {
	t.Parallel()
	pages := script.ReadFile(t, "../docs/cli.md") + script.ReadFile(t, "../docs/debugger.md") + script.ReadFile(t, "../docs/traces.md")
	blocks := strings.Split(pages, "```console\n")[1:]
	if len(blocks) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, block := range blocks {
		block, _, _ = strings.Cut(block, "```")
		var typed, want string
		for line := range strings.Lines(block) {
			if strings.HasPrefix(line, "$ ") || strings.HasPrefix(line, "> ") {
				typed += line[2:]
			} else {
				want += line
			}
		}
		shell := exec.CommandContext(t.Context(), "sh", "-c", typed)
		shell.Dir = t.TempDir()
		shell.Env = append(environment(shell.Dir), "PATH="+filepath.Dir(binary(t))+":"+os.Getenv("PATH"))
		got, _ := shell.CombinedOutput() // an example may show a failure
		pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*") + "$"
		if !regexp.MustCompile(pattern).Match(got) {
			t.Errorf("%s\nprints:\n%s\nwant:\n%s", typed, got, want)
		}
	}
}
