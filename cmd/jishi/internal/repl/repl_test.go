package repl

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/bytecode/source"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// converse returns what a session shows after its banner, with the prompts shortened
// and only the head line of each error.
func converse(t *testing.T, input string) string {
	t.Helper()
	var shown strings.Builder
	config := world.Config{Stdin: strings.NewReader(input), Stdout: &shown, Stderr: headLines{&shown}}
	if err := Run(Config{World: config, Executor: engine.NewVM}); err != nil {
		t.Fatal(err)
	}
	_, session, _ := strings.Cut(shown.String(), "\n")
	return strings.NewReplacer(firstPrompt, ">", secondPrompt, ".").Replace(session)
}

type headLines struct{ to *strings.Builder }

func (h headLines) Write(report []byte) (int, error) {
	head, _, _ := strings.Cut(string(report), "\n")
	h.to.WriteString(head + "\n")
	return len(report), nil
}

func TestSessions(t *testing.T) {
	for _, test := range []struct{ name, input, want string }{
		{"expressions are echoed", "甲 = 2\n甲 * 3\n\"文\"\n空\n\n退出\n甲\n", ">>6\n>'文'\n>空\n>>"},
		{"a blank line runs a block", "函数 倍(x)：\n    返回 x * 2\n\n倍(4)\nq\n", ">..>8\n>"},
		{"an open bracket or text goes on", "[1,\n2]\n\"\"\"甲\n\n乙\"\"\"\nexit\n", ">.[1, 2]\n>..'甲\\n\\n乙'\n>"},
		{"the end of input runs what is pending", "如果 真：\n    打印(1)", ">..\n1\n"},
		{"errors leave the session alive", "甲 = 1\n1 / 0\n)\n甲\nquit\n", ">>错误 E2001：不能除以零\n>错误 E0201：这里出现了意外的内容（不知道怎么写这句话：符号「)」）\n>1\n>"},
		{"pending input can be dropped", "如果 真：\n    打印(1)\n清空\n2\n", ">..>2\n>\n"},
		{"a variable hides a command", "q = 5\nq\n", ">>5\n>\n"},
		{"an indented word is code", "函数 f(q)：\n    q\n\n", ">..>\n"},
		{"the program reads the same input", "名 = 输入()\n小明\n名\n", ">>'小明'\n>\n"},
		{"an earlier definition of sum can be called", "函数 sum(x)：\n    返回 x\n\nsum(3)\n", ">..>3\n>\n"},
		{"Windows line ends", "1 + 1\r\n退出\r\n", ">2\n>"},
		{"a byte-order mark", "\ufeff退出\n", ">"},
		{"a long paste", "长度([\n" + strings.Repeat("  [\"一行很长很长很长的数据\",\n  2],\n", 1000) + "])\nq\n", ">" + strings.Repeat(".", 2001) + "1000\n>"},
		{"help", "？\n", ">" + helpText + "\n>\n"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Setenv("JISHI_HOME", t.TempDir())
			if diff := cmp.Diff(test.want, converse(t, test.input)); diff != "" {
				t.Errorf("session (-want +got):\n%s", diff)
			}
		})
	}
}

func TestHistoryOutlivesTheSession(t *testing.T) {
	t.Setenv("JISHI_HOME", t.TempDir())
	converse(t, strings.Repeat("甲 = 1\n", maxHistory+5)+"乙 = 2\n")
	rows := strings.Split(strings.Trim(converse(t, "历史\n"), ">\n"), "\n")
	if len(rows) != recentLines || rows[recentLines-1] != "1000  乙 = 2" {
		t.Errorf("历史 shows %q", rows)
	}
}

func TestCompletion(t *testing.T) {
	s := &session{program: engine.New(world.New(world.Config{}), engine.NewVM), names: map[string]bool{}}
	defer s.program.Close()
	s.program.OnLoad = s.study
	const text = "类 狗：\n    函数 叫(自身, 成分)：\n        返回 1\n成绩 = 狗()\n成绩.名单 = []"
	if _, err := s.program.Exec(t.Context(), source.NewFile("", text)); err != nil {
		t.Fatal(err)
	}
	for before, want := range map[string][]string{
		"打印(成":    {"打印(", "成绩"},
		"打":       {"", "打印", "打开"},
		"成绩.":     {"成绩.", "叫", "名单"},
		"成绩.名单.追": {"成绩.名单.", "追加"},
		"没有.":     {"没有."},
		"成绩.没有.":  {"成绩.没有."},
		"导入 数":    {"导入 ", "数学"},
		indent:    {indent, indent},
	} {
		head, words := s.complete(before)
		if diff := cmp.Diff(want, append([]string{head}, words...)); diff != "" {
			t.Errorf("completing %q (-want +got):\n%s", before, diff)
		}
	}
}
