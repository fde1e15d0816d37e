package source

import (
	"cmp"
	"slices"
	"strings"
)

const (
	maxSuggestions = 3
	minSimilarity  = 0.5

	// maxSuggestLen bounds the names compared, in code points, since comparing
	// two takes up to cubic time.
	maxSuggestLen = 100
)

// Suggest returns up to three candidates that look like name, the likeliest first.
func Suggest(name string, candidates []string) []string {
	type match struct {
		name  string
		score float64
	}
	var matches []match
	wanted := []rune(name)
	for _, candidate := range candidates {
		runes := []rune(candidate)
		if candidate == name || max(len(runes), len(wanted)) > maxSuggestLen {
			continue
		}
		score := 2 * float64(commonLen(runes, wanted)) / float64(len(runes)+len(wanted))
		if score >= minSimilarity {
			matches = append(matches, match{candidate, score})
		}
	}
	slices.SortFunc(matches, func(a, b match) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.name, a.name))
	})
	matches = slices.Compact(matches)

	var names []string
	for _, m := range matches[:min(len(matches), maxSuggestions)] {
		names = append(names, m.name)
	}
	return names
}

// DidYouMean words the result of Suggest as a hint, or returns "" if it is empty.
func DidYouMean(name string, candidates []string) string {
	names := Suggest(name, candidates)
	if len(names) == 0 {
		return ""
	}
	return "你是不是想写「" + strings.Join(names, "」或「") + "」？"
}

// commonLen is the Ratcliff-Obershelp measure: the length of the longest common
// substring, plus the same for the parts on its left and on its right.
func commonLen(a, b []rune) int {
	var inA, inB, longest int
	for i := range a {
		for j := range b {
			n := 0
			for i+n < len(a) && j+n < len(b) && a[i+n] == b[j+n] {
				n++
			}
			if n > longest {
				inA, inB, longest = i, j, n
			}
		}
	}
	if longest == 0 {
		return 0
	}
	return commonLen(a[:inA], b[:inB]) + longest + commonLen(a[inA+longest:], b[inB+longest:])
}
