package world

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestChangesToFiles(t *testing.T) {
	type files = map[string]string
	start := files{"a": "A", "link": "-> a", "d/b": "B", "dlink": "-> d", "loop/self": "-> ."}
	for _, c := range []struct {
		name    string
		change  func(*World) error
		changed files // "" for a file that goes
		failure string
	}{
		{"write through a link", func(w *World) error { return w.WriteFile("link", "new") }, files{"a": "new"}, ""},
		{"write without a parent", func(w *World) error { return w.WriteFile("no/x", "X") }, nil, "找不到文件或目录：no/x"},
		{"write through a missing directory", func(w *World) error { return w.WriteFile("no/../a", "X") }, nil, "找不到文件或目录：no/../a"},
		{"write to a name with a slash", func(w *World) error { return w.WriteFile("no/", "X") }, nil, "找不到文件或目录：no/"},
		{"write a directory", func(w *World) error { return w.WriteFile("d", "X") }, nil, "文件或系统操作出错（这是目录，不是文件）"},
		{"write a long name", func(w *World) error { return w.WriteFile(strings.Repeat("名", 85), "X") }, files{strings.Repeat("名", 85): "X"}, ""},
		{"write durably", func(w *World) error { return w.WriteFileDurably("e/f/g", "G") }, files{"e/f/g": "G"}, ""},
		{"copy onto itself", func(w *World) error { return w.CopyFile("a", "link") }, nil, "文件或系统操作出错（来源和目标是同一个文件）"},
		{"copy a tree", func(w *World) error { return w.CopyTree("dlink", "e/f") }, files{"e/f/b": "B"}, ""},
		{"copy a tree into itself", func(w *World) error { return w.CopyTree("d", "dlink/e") }, nil, "文件或系统操作出错（目标在来源目录里面）"},
		{"copy a cycle", func(w *World) error { return w.CopyTree("loop", "e") }, nil, "文件或系统操作出错（符号链接绕成了圈）"},
		{"remove a link to a tree", func(w *World) error { return errorOf(w.RemoveTree("dlink/")) }, files{"dlink": ""}, ""},
		{"remove a tree", func(w *World) error { return errorOf(w.RemoveTree("d")) }, files{"d/b": ""}, ""},
		{"remove no name", func(w *World) error { return errorOf(w.RemoveTree("")) }, nil, "文件或系统操作出错（路径是空的）"},
		{"remove a parent", func(w *World) error { return errorOf(w.RemoveTree("d/..")) }, nil, "文件或系统操作出错（不能用「..」指要删除的目录，请写出它的名字）"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := tree(t, start)
			failure := ""
			if err := c.change(New(Config{Dir: dir})); err != nil {
				failure = err.Error()
			}
			want := maps.Clone(start)
			maps.Copy(want, c.changed)
			maps.DeleteFunc(want, func(_, content string) bool { return content == "" })
			expect(t, "failure", c.failure, failure)
			expect(t, "files", want, contents(t, dir))
		})
	}
}

func TestRootIsNotRemovable(t *testing.T) {
	expect(t, "reason", "不能删除根目录", Reason(checkRemovable("/")))
}

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	dir := tree(t, map[string]string{"a": "old"})
	err := replaceFile(filepath.Join(dir, "a"), func(f *os.File) error {
		must(f.WriteString("half"))
		return syscall.ENOSPC
	})
	expect(t, "reason", "磁盘已满", Reason(err))
	expect(t, "files", map[string]string{"a": "old"}, contents(t, dir))
}

func TestOverwritingKeepsModeAndOtherNames(t *testing.T) {
	dir := tree(t, map[string]string{"script": "old", "durable": "old", "a": "old"})
	w := New(Config{Dir: dir})
	succeed(t, os.Chmod(w.locate("script"), 0o777), os.Chmod(w.locate("durable"), 0o600), os.Link(w.locate("a"), w.locate("b")),
		w.WriteFile("script", "new"), w.WriteFileDurably("durable", "new"), w.WriteFile("a", "new"))
	expect(t, "script's mode", 0o777, must(os.Stat(w.locate("script"))).Mode())
	expect(t, "durable's mode", 0o600, must(os.Stat(w.locate("durable"))).Mode())
	expect(t, "other name", "new", must(w.ReadFile("b")))
}

func TestSearchEntersNoDirectoryTwice(t *testing.T) {
	w := New(Config{Dir: tree(t, map[string]string{"top/a": "", "top/d/b": "", "top/d/up": "-> ..", "top/out": "-> ../e", "e/c": ""})})
	for descent, want := range map[Descent][]FoundFile{
		TopLevel:          {{"a", true}},
		Subdirectories:    {{"a", true}, {"d/b", true}},
		LinkedDirectories: {{"a", true}, {"d/b", true}, {"out/c", true}},
	} {
		expect(t, "found", want, must(w.FindFiles("top", descent)))
	}
}

func TestFullDiskIsReportedForBufferedWrites(t *testing.T) {
	w := New(Config{})
	opened, err := w.OpenFile("/dev/full", Write)
	if err != nil {
		t.Skip("this system has no /dev/full")
	}
	succeed(t, w.WriteAt(opened.Handle, 0, "x", ""), w.Sleep(0))
	expect(t, "reason", "磁盘已满", Reason(w.Close()))
}

func TestCloseDeliversUnclosedFiles(t *testing.T) {
	dir := tree(t, nil)
	w := New(Config{Dir: dir})
	h := must(w.OpenFile("a", Write|Create)).Handle
	succeed(t, w.WriteAt(h, 0, "abc", ""), w.WriteAt(h, 3, "def", ""), w.WriteAt(h, 1, "B", ""), w.Close())
	expect(t, "files", map[string]string{"a": "aBcdef"}, contents(t, dir))
}
