package paths

import (
	"path/filepath"
	"slices"
	"strings"
)

// A name is a path taken apart. Unlike filepath.Clean it keeps "..", since what
// that means depends on symbolic links.
type name struct {
	volume   string
	rooted   bool
	segments []string
}

func parse(path string) name {
	volume := filepath.VolumeName(path)
	rest := filepath.ToSlash(path[len(volume):])
	segments := slices.DeleteFunc(strings.Split(rest, "/"), func(s string) bool { return s == "" || s == "." })
	return name{volume, strings.HasPrefix(rest, "/"), segments}
}

func (n name) String() string {
	path := strings.Join(n.segments, "/")
	if n.rooted {
		path = "/" + path
	}
	if n.volume == "" && path == "" {
		return "."
	}
	return filepath.FromSlash(n.volume + path)
}

// Join joins parts, of which an absolute one discards those before it. The result
// has no repeated or trailing separator and no "." segment.
func Join(parts ...string) string {
	var joined name
	for _, part := range parts {
		switch next := parse(part); {
		case next.volume != "":
			joined = next
		case next.rooted:
			joined.rooted, joined.segments = true, next.segments
		default:
			joined.segments = append(joined.segments, next.segments...)
		}
	}
	return joined.String()
}

func parent(path string) string {
	n := parse(path)
	n.segments = n.segments[:max(len(n.segments)-1, 0)]
	return n.String()
}

// Base returns the last segment of path, or "" if it has none.
func Base(path string) string {
	if segments := parse(path).segments; len(segments) > 0 {
		return segments[len(segments)-1]
	}
	return ""
}

// Suffix returns Base from its last dot on, unless that is its first or last character.
func Suffix(path string) string {
	base := Base(path)
	if dot := strings.LastIndexByte(base, '.'); dot > 0 && dot < len(base)-1 {
		return base[dot:]
	}
	return ""
}

func stem(path string) string { return strings.TrimSuffix(Base(path), Suffix(path)) }
