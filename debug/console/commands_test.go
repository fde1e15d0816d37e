package console

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/conformance/script"
)

var update = flag.Bool("update", false, "write the command table into the manual")

const (
	manual     = "../../docs/debugger.md"
	tableStart = "| Command | Aliases | What `帮助` says | Example |\n|---|---|---|---|\n"
)

func TestTheManualListsTheCommands(t *testing.T) {
	code := func(text string) string { return "`" + strings.ReplaceAll(text, "|", `\|`) + "`" }
	var want string
	for _, cmd := range commands() {
		example, _, _ := strings.Cut(cmd.example, "\n")
		if example != "" {
			example = code(example)
		}
		want += fmt.Sprintf("| %s | %s | %s | %s |\n", code(cmd.usage()), code(strings.Join(cmd.spellings()[1:], "` `")), cmd.summary, example)
	}
	before, rest, _ := strings.Cut(script.ReadFile(t, manual), tableStart)
	got, after, _ := strings.Cut(rest, "\n\n")
	if *update {
		if err := os.WriteFile(manual, []byte(before+tableStart+want+"\n"+after), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want, got+"\n"); diff != "" {
		t.Errorf("run go test ./debug/console -update (-want +got):\n%s", diff)
	}
}

func TestNoWordNamesTwoCommands(t *testing.T) {
	words := slices.Sorted(slices.Values((&console{commands: commands()}).spellings()))
	if diff := cmp.Diff(slices.Compact(slices.Clone(words)), words); diff != "" {
		t.Errorf("repeated:\n%s", diff)
	}
}

func TestEachExampleUsesItsCommand(t *testing.T) {
	for _, cmd := range commands() {
		for example := range strings.Lines(cmd.example) {
			if word, _ := cutWord(example); word != cmd.spellings()[0] {
				t.Errorf("%q is an example of %s", example, cmd.usage())
			}
		}
	}
}

func TestScriptsSplitOutsideQuotes(t *testing.T) {
	for text, want := range map[string][]string{
		" c;；n ；":             {"c", "n"},
		`p "\";"；c`:           {`p "\";"`, "c"},
		"p `{1};` + 「；」;c":    {"p `{1};` + 「；」", "c"},
		"log 3 it's {甲}；c\nn": {"log 3 it's {甲}", "c", "n"},
	} {
		if diff := cmp.Diff(want, Script(text).(*commandList).commands); diff != "" {
			t.Errorf("%s (-want +got):\n%s", text, diff)
		}
	}
}

func TestClauses(t *testing.T) {
	for text, want := range map[string][3]string{
		"3 次数 >=2 如果 甲":          {"3", "甲", ">=2"},
		"3 if 甲 hits 2":          {"3", "甲", "2"},
		"3 如果 次数 % 2":            {"3", "次数 % 2", ""},
		"3 如果 1 如果 甲 否则 次数 % 2":  {"3", "1 如果 甲 否则 次数 % 2", ""},
		`3 如果 甲 == "乙 次数 2"`:     {"3", `甲 == "乙 次数 2"`, ""},
		"3 次数表":                  {"3 次数表", "", ""},
		"3\u3000如果\u3000(甲) 次数3": {"3", "(甲)", "3"},
	} {
		head, found, err := cutClauses(text)
		if diff := cmp.Diff(want, [3]string{head, found.condition, found.hits}); diff != "" || err != nil {
			t.Errorf("%s: %v (-want +got):\n%s", text, err, diff)
		}
	}
}
