package conformance

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/conformance/script"
)

// TestLanguageManual runs each example of the language, and expects the output
// that its comments give after an arrow.
func TestLanguageManual(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"../docs/language.md", "../debug/mcp/guide.md"} {
		blocks := strings.Split(script.ReadFile(t, page), "```jishi\n")[1:]
		if len(blocks) == 0 {
			t.Errorf("%s has no examples", page)
		}
		for i, block := range blocks {
			program, _, _ := strings.Cut(block, "```")
			var want outcome
			for line := range strings.Lines(program) {
				_, printed, _ := strings.Cut(line, "# → ")
				want.Output += printed
			}
			c := script.Case{Files: map[string]string{script.MainFile: program}}
			if diff := cmp.Diff(want, runBinary(t, c.Dir(t), "", script.MainFile)); diff != "" {
				t.Errorf("%s, example %d (-want +got):\n%s", page, i+1, diff)
			}
		}
	}
}
