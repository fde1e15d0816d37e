package world

import (
	"path/filepath"
	"slices"
)

// A Sandbox confines a program. It may print, read its input, arguments, clock
// and entropy, and read files in Dir and in the package folders. All else is
// [Refused]. Time and memory are for the executor to limit.
type Sandbox struct {
	Dir       string // the script's folder; empty for a script that has none
	MaxOutput int64  // bytes on both streams together; 0 for no cap
	MaxFile   int64  // bytes of a file that is read whole; 0 for the usual limit
	Open      bool   // nothing is refused, and only MaxOutput applies
}

// confinement is a Sandbox made ready for use.
type confinement struct {
	readable []string // folders, free of symbolic links
	maxFile  int64
}

func (w *World) confine(s Sandbox) {
	if w.out.limit = s.MaxOutput; s.Open {
		return
	}
	folders := w.packageRoots()
	if s.Dir != "" {
		folders = append(folders, s.Dir)
	}
	w.sandbox = &confinement{maxFile: s.MaxFile}
	for _, folder := range folders {
		if resolved, err := resolveLinks(w.locate(folder)); err == nil {
			w.sandbox.readable = append(w.sandbox.readable, resolved)
		}
	}
}

// permit returns the sandbox's objection to e, if it has one.
func (w *World) permit(e effect) error {
	switch {
	case w.sandbox == nil || e.reach == reachesNothing:
		return nil
	case e.reach == reachesFile:
		return w.permitReading(e.path)
	}
	return &Error{Kind: Refused, Path: e.path, Detail: "沙箱里不允许" + e.name}
}

// permitReading judges where path leads, whether or not anything is there, so
// that a refusal tells nothing about files outside.
func (w *World) permitReading(path string) error {
	if w.sandbox == nil {
		return nil
	}
	resolved, err := resolveLinks(w.locate(path))
	if err == nil && slices.ContainsFunc(w.sandbox.readable, func(dir string) bool { return within(dir, resolved) }) {
		return nil
	}
	return &Error{Kind: Refused, Path: path, Detail: "沙箱里不允许读脚本所在目录之外的「" + path + "」"}
}

// within reports whether path is dir or lies below it. Both are absolute and clean.
func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
