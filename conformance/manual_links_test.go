package conformance

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"jishi/conformance/script"
)

// TestManualLinks checks that each link within the repository leads to a file, and to a heading if it names one.
func TestManualLinks(t *testing.T) {
	t.Parallel()
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	code := regexp.MustCompile("`[^`\n]*`")
	for _, page := range manualPages(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(prose(t, page), ""), -1) {
			target, file, anchor := page, match[1], match[2]
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(t, target), anchor) {
				t.Errorf("%s: %s has no heading %q", page, target, anchor)
			}
		}
	}
}

func prose(t *testing.T, page string) string {
	t.Helper()
	return fenced.ReplaceAllString(script.ReadFile(t, page), "")
}

// anchors spells a page's headings as links name them.
func anchors(t *testing.T, page string) (names []string) {
	t.Helper()
	punctuation := regexp.MustCompile(`[^\pL\pN_ -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(prose(t, page), -1) {
		name := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}
