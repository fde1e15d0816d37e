package source

import (
	"strings"
	"testing"
)

func TestCodeNames(t *testing.T) {
	for code, want := range map[Code][3]string{
		Unknown:      {"E0000", "未知错误", "未知错误"},
		NameError:    {"E0301", "找不到这个名字", "找不到这个名字"},
		ZeroDivision: {"E2001", "不能除以零", "除零错误"},
		Thrown:       {"E2009", "异常", "异常"},
	} {
		checkEqual(t, want[0], want, [3]string{code.String(), code.Title(), code.TypeName()})
	}
}

func TestEveryCodeIsListedAndExplained(t *testing.T) {
	overview := Overview()
	for _, row := range codeTable {
		heading := row.code.String() + "  " + row.title
		if !strings.Contains(overview, "\n  "+heading) {
			t.Errorf("the overview lacks %s", heading)
		}
		e, _ := Explain(row.code.String())
		if e.Code != row.code || e.Meaning == "" || len(e.Causes) == 0 || e.Remedy == "" {
			t.Errorf("%s is explained as %#v", heading, e)
		}
	}
}

func TestExplainReadsCodesAsTyped(t *testing.T) {
	for typed, want := range map[string]bool{
		"E0301": true, "e301": true, " 301 ": true,
		"": false, "E": false, "E9999": false, "+301": false, "名字": false,
	} {
		e, found := Explain(typed)
		checkEqual(t, typed, [2]bool{want, want}, [2]bool{found, e.Code == NameError})
	}
}

func TestExplanationLayout(t *testing.T) {
	got := Explanation{KeyError, "意思", []string{"一", "二"}, "改法"}.String()
	checkEqual(t, "layout", "E2004  找不到这个键\n\n什么意思\n  意思\n\n常见成因\n  · 一\n  · 二\n\n怎么改\n  改法", got)
}

func TestDidYouMean(t *testing.T) {
	for _, c := range []struct{ name, candidates, want string }{
		{"平均份", "平均值 打印 平均分 平均分", "你是不是想写「平均分」或「平均值」？"},
		{"abcd", "ab abxd abcde axcd abcd", "你是不是想写「abcde」或「axcd」或「abxd」？"},
		{"甲乙", "甲丙", "你是不是想写「甲丙」？"},
		{"甲乙", "甲丙丁", ""},
	} {
		checkEqual(t, c.name, c.want, DidYouMean(c.name, strings.Fields(c.candidates)))
	}
}
