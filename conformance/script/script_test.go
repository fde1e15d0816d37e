package script

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParse(t *testing.T) {
	got, err := parse(`A preamble.

=== all sections
打印(1)
--- file 包/甲.jsh
令 甲 = 1
--- args 调试 main.jsh --命令 "c；p 1 + 1"
--- input
是
--- output

1

--- error
错误
--- status 2


=== an error implies status 1
1 / 0
--- args 
--- error
错误 E2001

`)
	if err != nil {
		t.Fatal(err)
	}
	want := []Case{{
		Name:  "all sections",
		Line:  3,
		Files: map[string]string{MainFile: "打印(1)\n", "包/甲.jsh": "令 甲 = 1\n"},
		Args:  []string{"调试", "main.jsh", "--命令", "c；p 1 + 1"},
		Input: "是\n", Output: "\n1\n\n", Error: "错误", Status: 2,
	}, {
		Name:  "an error implies status 1",
		Line:  19,
		Files: map[string]string{MainFile: "1 / 0\n"},
		Args:  []string{},
		Error: "错误 E2001", Status: 1,
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("cases (-want +got):\n%s", diff)
	}
}

func TestParseRefusesMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"=== a\n1\n--- ouput\n":                 `3: unknown section "ouput"`,
		"=== a\n--- output\n1\n--- output\n2\n": "4: second output section",
	} {
		if _, err := parse(text); fmt.Sprint(err) != want {
			t.Errorf("parse(%q) fails with %v, want %s", text, err, want)
		}
	}
}
