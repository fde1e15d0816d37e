package conformance

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/conformance/script"
)

// manualPages returns the README and every page in docs.
func manualPages(t *testing.T) []string {
	t.Helper()
	root := script.Root(t)
	return append(script.Find(t, filepath.Join(root, "docs"), ".md"), filepath.Join(root, "README.md"))
}

type codeBlock struct{ language, text string }

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")

func codeBlocks(t *testing.T, page string) []codeBlock {
	t.Helper()
	var blocks []codeBlock
	for _, match := range fenced.FindAllStringSubmatch(script.ReadFile(t, page), -1) {
		blocks = append(blocks, codeBlock{language: match[1], text: match[2]})
	}
	return blocks
}

// TestLanguageManual runs each example of the language, and expects the output
// that its comments give after an arrow.
func TestLanguageManual(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"../docs/language.md", "../debug/mcp/guide.md"} {
		blocks := slices.DeleteFunc(codeBlocks(t, page), func(b codeBlock) bool { return b.language != "jishi" })
		if len(blocks) == 0 {
			t.Errorf("%s has no examples", page)
		}
		for i, block := range blocks {
			var want outcome
			for line := range strings.Lines(block.text) {
				_, printed, _ := strings.Cut(line, "# → ")
				want.Output += printed
			}
			c := script.Case{Files: map[string]string{script.MainFile: block.text}}
			if diff := cmp.Diff(want, runBinary(t, c.Dir(t), "", script.MainFile)); diff != "" {
				t.Errorf("%s, example %d (-want +got):\n%s", page, i+1, diff)
			}
		}
	}
}
