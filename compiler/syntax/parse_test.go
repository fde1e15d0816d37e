package syntax

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"jishi/bytecode/source"
)

// A chunk is one case of a file in testdata: a line "== name", a program, and a
// line "=> outcome".
type chunk struct{ name, program, want string }

func loadChunks(t testing.TB) []chunk {
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no test data: %v", err)
	}
	var chunks []chunk
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range strings.Split(string(data), "\n== ")[1:] {
			name, rest, _ := strings.Cut(text, "\n")
			program, want, _ := strings.Cut(rest, "=>")
			chunks = append(chunks, chunk{filepath.Base(path) + "/" + name, program, strings.TrimSpace(want)})
		}
	}
	return chunks
}

func file(text string) *source.File { return source.NewFile("试.jsh", text) }

func mustParse(t *testing.T, text string) *Program {
	t.Helper()
	prog, err := Parse(file(text))
	if err != nil {
		t.Fatal(err)
	}
	return prog
}

func checkEqual[T any](t *testing.T, input string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%.200q (-want +got):\n%s", input, diff)
	}
}

func TestParse(t *testing.T) {
	for _, c := range loadChunks(t) {
		t.Run(c.name, func(t *testing.T) {
			checkEqual(t, c.program, c.want, outcome(Parse(file(c.program))))
		})
	}
}

func TestHowAFileIsSavedMakesNoDifference(t *testing.T) {
	for _, c := range loadChunks(t) {
		for _, text := range []string{
			"\ufeff" + strings.ReplaceAll(c.program, "\n", "\r\n"),
			strings.ReplaceAll(c.program, "\n", "\r"),
			strings.TrimSuffix(c.program, "\n"),
		} {
			checkEqual(t, text, c.want, outcome(Parse(file(text))))
		}
	}
}

func TestInvisibleCharacters(t *testing.T) {
	for text, want := range map[string]string{
		"当 甲：\n\t乙\n    丙":               "While(甲 [乙 丙])",
		"当\u00a0甲：\n\u00a0 乙\n  丙\u3000": "While(甲 [乙 丙])",
		"\f\n \t\u3000# 注\n甲":            "甲",
		"[\n\t \u30001]":                 "List([1])",
		"当 甲：\n\t 乙":                     "E0102 2:2 同一行缩进里混用了 Tab 和空格，请统一",
		"当 甲：\n\t \u3000乙":               "E0103 2:3 行首缩进里不能用全角空格（U+3000），请改用半角空格",
		"\f甲":                            "E0105 1:1 无法识别的字符「\ufffd」（U+000C）",
		"甲\n\ufeff乙":                     "E0105 2:1 无法识别的字符「\ufeff」（U+FEFF）",
		"如果 真：\n\n":                      "E0202 2:1 这个语句需要一个代码块：换行后缩进，或写一个冒号表示空块",
	} {
		checkEqual(t, text, want, outcome(Parse(file(text))))
	}
}

func TestHints(t *testing.T) {
	for text, want := range map[string]string{
		"如果 甲 and 乙：":             "把「and」换成「与」",
		"如果 甲 并且 乙：":              "「并且」不是关键字",
		"甲 = 不 乙":                 "「不」不是关键字",
		"如果 甲 = 1：":               "要写「==」",
		"如果 真":                    "补上「：」",
		"循环3次：":                   "「循环 3次」",
		"令 甲 = 1 2":               "「2」前面的内容已经完整了",
		"令 甲.乙 = 1":               "不用写「令」",
		"取().乙 = 1":               "左边不能有调用",
		"类 狗(动物)：":                "继承",
		"导入 甲.乙":                  "导入 模块名",
		"用 甲 as 乙：":               "「为」",
		"甲 = 乙 非 在 表":             "「不在」",
		"甲 = 2 ^ 3":               "「**」",
		"甲 = 1 +":                 "放进括号",
		"打印(1\n打印(2)":             "第 1 行第 3 列的括号",
		"打印(1 2)":                 "漏了逗号",
		"global 甲":                "「全局 名字」",
		"甲 = 2 × 3":               "「*」",
		"令 ａ = 1":                 "半角的「a」",
		"甲\u200b = 1":             "看不见的字符",
		"打印(“甲\")":                "中英文引号不能混用",
		"打印(f\"{甲}\")":            "用反引号",
		"打印 \"甲\"":                "调用要带括号",
		"甲++":                     "「+= 1」",
		"[甲 遍历 甲, 乙 在 表]":         "只能有一个循环变量",
		"总和(甲 遍历 甲 在 表)":          "方括号",
		"令 甲: 整数 = 1":             "变量不写类型",
		"表[0], 表[1] = 表[1], 表[0]": "临时变量",
		"甲, 表[1] = 1, 2":          "临时变量",
		"令 点 = (1, 2)":            "没有元组",
		"点 = 1, 2":                "没有元组",
		"取((1, 2), 甲 = 1)":        "没有元组",
		"// 注":                    "「#」",
		"尝试：\n  ：\nexcept:":       "把「except」换成「捕获」",
	} {
		_, err := Parse(file(text))
		if fault, ok := errors.AsType[*source.Error](err); !ok || !strings.Contains(fault.Hint, want) {
			t.Errorf("%q: got %#v, want a hint with %q", text, err, want)
		}
	}
}

func TestParseMoreKnowsNamesFromElsewhere(t *testing.T) {
	defined := func(name string) bool { return name == "sum" }
	for text, want := range map[string]string{
		"sum(1)": "Call(sum [1])",
		"max(1)": "E0201 1:1 「max」是 Python 的内建函数，基石里叫「最大」 max→最大",
	} {
		checkEqual(t, text, want, outcome(ParseMore(file(text), defined)))
	}
}

func TestParseExpr(t *testing.T) {
	for text, want := range map[string]string{
		" \t甲 + 1 # 注\n": "Binary(+ 甲 1)",
		"`{甲}`":          `Interp([("" 甲)])`,
		"{1: 2}":         "Dict([(1 2)])",
		"返回值":            "返回值",
		"sum(1)":         "Call(sum [1])",
		"":               "E0201 1:1 这里需要一个值，但看到了行尾",
		"(甲":             "E0205 1:1 这里需要「)」，但已经到文件末尾了",
		"甲 = 1":          "E0201 1:3 " + trailingMessage,
		"甲\n乙":           "E0201 2:1 " + trailingMessage,
		"超()":            "E0201 1:1 「超()」只能在类的方法里用（用它调基类的同名方法）",
	} {
		x, err := ParseExpr(file(text))
		checkEqual(t, text, want, outcome(x, err))
		checkEqual(t, text, strings.HasSuffix(want, trailingMessage), IsTrailing(err))
	}
}

func TestParseAssign(t *testing.T) {
	for text, want := range map[string]string{
		" 返回值 = 1":    "Assign(返回值 1)",
		"令 甲 ＝ 1":     "Assign(甲 1)",
		"甲.乙[0] += 1": `AugAssign(Index(Attr(甲 "乙") 0) + 1)`,
		"甲 == 1":      "E0201 1:7 这里需要一个赋值符号（=、+= 等），但看到了「行尾」",
		"甲() = 1":     "E0201 1:5 「=」的左边不能被赋值",
		"甲 = 1 2":     "E0201 1:7 " + trailingMessage,
	} {
		checkEqual(t, text, want, outcome(ParseAssign(file(text))))
	}
}

func TestParseTemplate(t *testing.T) {
	for text, want := range map[string]string{
		"合计 `是` {合计:.1f}": "Interp([(\"合计 `是` \") (\"\" 合计 \".1f\")])",
		"":                "Interp()",
		`路径 C:\`:          "E0104 1:6 字符串末尾的转义符没有内容",
		"{合计":             "E0104 1:1 插值表达式没有闭合，是不是漏了「}」？",
	} {
		checkEqual(t, text, want, outcome(ParseTemplate(file(text))))
	}
}

func TestIncomplete(t *testing.T) {
	for text, want := range map[string]bool{
		"":                   false,
		"甲 = 1\n":            false,
		"：\n":                false,
		"甲 = \"乙\n":          false,
		"甲 = `{\"\"\"\n":     false,
		"甲 = \"：\" # ：\n":    false,
		"如果 真： # 注\n":        true,
		"如果 真：\n    甲\n":     true,
		"如果 真：\n    甲\n\n":   false,
		"如果 真：\n    甲\n  \n": false,
		"甲 = [1,\n\n":        true,
		"甲 = [1,\n2]\n":      false,
		"甲 = \"\"\"乙\n\n":    true,
		"#- 注\n":             true,
	} {
		checkEqual(t, text, want, Incomplete(text))
	}
}

// checkAnyText checks that every entry point gives a tree, or an error with a
// place in the file.
func checkAnyText(t *testing.T, text string) {
	src := file(text)
	prog, progErr := Parse(src)
	if progErr == nil && len(StopPoints(prog)) < len(prog.Body) {
		t.Errorf("%q: a statement has no stop point", text)
	}
	_, exprErr := ParseExpr(src)
	_, assignErr := ParseAssign(src)
	_, templateErr := ParseTemplate(src)
	Incomplete(text)
	for _, err := range []error{progErr, exprErr, assignErr, templateErr} {
		if err == nil {
			continue
		}
		fault := err.(*source.Error)
		if line := int(fault.Pos.Line); line < 1 || line > max(src.LineCount(), 1) || fault.Pos.Col < 1 {
			t.Errorf("%q: error outside the file:\n%s", text, fault.Report())
		}
	}
}

func TestUnfinishedAndMistypedPrograms(t *testing.T) {
	for _, c := range loadChunks(t) {
		for i, r := range c.program {
			checkAnyText(t, c.program[:i])
			checkAnyText(t, c.program[:i]+c.program[i+utf8.RuneLen(r):])
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range loadChunks(f) {
		f.Add(c.program)
	}
	f.Fuzz(checkAnyText)
}
