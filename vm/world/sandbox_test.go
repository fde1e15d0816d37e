package world

import (
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func sandboxed(t *testing.T) (w *World, dir string) {
	dir = tree(t, map[string]string{
		"secret": "s", "script2/secret": "s", "packages/p/main": "package", "deep/er/x": "",
		"script/data": "data", "script/large": "0123456789ab", "script/alias": "-> data",
		"script/leak": "-> ../secret", "script/out": "-> ../deep/er", "script/dangling": "-> ../nothing",
	})
	script := filepath.Join(dir, "script")
	return New(Config{
		Dir: script, Env: []string{"JISHI_PKG_ROOTS=" + filepath.Join(dir, "packages")},
		Sandbox: &Sandbox{Dir: script, MaxFile: 10},
	}), dir
}

func TestSandboxReadsOnlyItsFolders(t *testing.T) {
	w, dir := sandboxed(t)
	for path, want := range map[string]Kind{
		"data": "", "alias": "", "../script/data": "", "../packages/p/main": "", "missing": NotFound, "large": Failed,
		"../secret": Refused, "../missing": Refused, "../script2/secret": Refused, dir + "/secret": Refused,
		"leak": Refused, "dangling": Refused, "out/x": Refused, "out/../data": Refused, "missing/../leak": Refused,
	} {
		expect(t, path, want, KindOf(errorOf(w.ReadFile(path))))
	}
	want := []FoundFile{{"alias", true}, {"dangling", false}, {"data", true}, {"large", true}, {"leak", false}, {"out", false}}
	expect(t, "search", want, must(w.FindFiles(".", LinkedDirectories)))
}

func TestSandboxRefusesChanges(t *testing.T) {
	w, dir := sandboxed(t)
	before := contents(t, dir)
	_, _, envErr := w.LookupEnv("HOME")
	for i, err := range []error{
		w.WriteFile("data", ""), w.WriteFileDurably("data", ""), w.AppendFile("data", "x"), w.CopyFile("data", "new"),
		w.CopyTree(".", "../new"), w.MakeDir("new", false), w.Rename("data", "new"), errorOf(w.Remove("data")),
		errorOf(w.RemoveTree("data")), errorOf(w.MakeTempDir("")), errorOf(w.MakeTempFile("")),
		errorOf(w.OpenFile("data", Read|Write)), errorOf(w.OpenFile("leak", Read)), errorOf(w.ListDir("..")),
		errorOf(w.Stat("leak")), errorOf(w.RealPath("leak")), errorOf(w.ChangeDir(".")), errorOf(w.Dir()),
		errorOf(w.HomeDir()), errorOf(w.TempDir()), errorOf(w.Platform()), envErr, w.SetEnv("a", "b"),
		errorOf(w.Run([]Command{{Line: "true"}}, CommandOptions{Timeout: time.Second})),
	} {
		if KindOf(err) != Refused || IsFatal(err) {
			t.Errorf("effect %d: got %v, want a refusal", i, err)
		}
	}
	expect(t, "files", before, contents(t, dir))
}

func TestSandboxCapsOutputForGood(t *testing.T) {
	var output strings.Builder
	w := New(Config{Stdout: &output, Sandbox: &Sandbox{MaxOutput: 5}})
	succeed(t, w.Print([]byte("123")), w.PrintError([]byte("4")))
	expect(t, "over the cap", OutputLimit, KindOf(w.Print([]byte("56"))))
	expect(t, "afterwards", OutputLimit, KindOf(w.Print([]byte("5"))))
	expect(t, "output", "123", output.String())
}
