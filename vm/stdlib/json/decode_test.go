package json

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/vm/value"
)

func TestHintNamesPlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		" \r\n":                         "内容是空的",
		"{\r\n\"甲\": 1,\r\n}":           "第 2 行第 7 列：最后一项后面不能有逗号",
		"[1, // 注\n2]":                  "第 1 行第 5 列：JSON 里不能写注释",
		"{'甲': 1}":                      `第 1 行第 2 列：文本和键要用半角双引号 " 括起来`,
		`["甲"，2]`:                       "第 1 行第 5 列：「，」是全角标点，要换成半角的",
		`"C:\Users"`:                    `第 1 行第 4 列：不认识这个转义；反斜杠本身要写成 \\`,
		"\"甲\n乙\"":                      `第 1 行第 3 列：文本里的换行和制表符要写成 \n 和 \t`,
		`{"甲": [1`:                      "第 1 行第 9 列：内容还没写完就结束了，可能少了引号或括号",
		"{}\n{}":                        "第 2 行第 1 列：一个值已经结束，后面却还有内容",
		"[NaN]":                         "第 1 行第 2 列：JSON 里没有 NaN 和 Infinity；缺的值可以写成 null",
		"```json\n1\n```":               "第 1 行第 1 列：要先去掉 Markdown 的代码围栏 ```",
		"[True]":                        "第 1 行第 2 列：这里不该出现 'T'",
		"\uFEFF1":                       "第 1 行第 1 列：这里有一个字节顺序标记（BOM）；文件请直接用 json.读文件 来读",
		strings.Repeat("[", maxDepth+1): "第 1 行第 10001 列：嵌套超过了 10000 层",
	} {
		_, err := Decode(new(value.Runtime), text)
		e, ok := errors.AsType[*value.Exception](err)
		if !ok {
			t.Errorf("%.20q: got %v, want an exception", text, err)
		} else if diff := cmp.Diff(want, e.Hint); diff != "" {
			t.Errorf("%.20q (-want +got):\n%s", text, diff)
		}
	}
}
