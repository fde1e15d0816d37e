package syntax

import (
	"fmt"
	"strings"
	"testing"
)

// places lists the nodes of a program as Inspect meets them, each as
// Type@line:column+length.
func places(t *testing.T, text string) string {
	var found []string
	for _, stmt := range mustParse(t, text).Body {
		Inspect(stmt, func(n Node) bool {
			name, at := strings.TrimPrefix(fmt.Sprintf("%T", n), "*syntax."), n.Pos()
			found = append(found, fmt.Sprintf("%s@%d:%d+%d", name, at.Line, at.Col, at.Len))
			return true
		})
	}
	return strings.Join(found, " ")
}

func TestPositions(t *testing.T) {
	for text, want := range map[string]string{
		"打印(表[0].名 + 1)":          "ExprStmt@1:1+2 Call@1:3+1 Name@1:1+2 Binary@1:11+1 Attr@1:8+1 Index@1:5+1 Name@1:4+1 Int@1:6+1 Int@1:13+1",
		"令 甲 = (非 -1.5)":          "Assign@1:1+1 Unary@1:8+1 Unary@1:10+1 Float@1:11+3 Name@1:3+1",
		"甲 += 1 ＜＝ 2 < 3":         "AugAssign@1:1+1 Name@1:1+1 Compare@1:8+2 Int@1:6+1 Int@1:11+1 Int@1:15+1",
		"(真 或 假 或 空)":             "ExprStmt@1:1+1 Logical@1:4+1 Bool@1:2+1 Bool@1:6+1 Nil@1:10+1",
		"1 如果 2 否则 3":             "ExprStmt@1:1+1 Conditional@1:3+2 Int@1:6+1 Int@1:1+1 Int@1:11+1",
		"甲, 乙 = 1, 2":             "Unpack@1:1+1 List@1:9+1 Int@1:8+1 Int@1:11+1 Name@1:1+1 Name@1:4+1",
		"新建 狗()":                  "ExprStmt@1:1+2 Call@1:5+1 Name@1:1+2",
		"\n(`😀\t{甲}`)":            "ExprStmt@2:1+1 Interp@2:2+1 Name@2:6+1",
		"[\"😀\",\n {甲 遍历 甲 在 表}]": "ExprStmt@1:1+1 List@1:1+1 Text@1:2+3 Comprehension@2:2+1 Name@2:12+1 Name@2:8+1 Name@2:3+1",
		"(函数(甲)：甲[:])":            "ExprStmt@1:1+1 FuncLit@1:2+2 Name@1:5+1 Return@1:9+1 Slice@1:9+1 Name@1:8+1",
		"函数 甲()：\n 返回 1, 2":       "FuncDef@1:1+2 FuncLit@1:1+2 Return@2:2+2 List@2:2+2 Int@2:5+1 Int@2:8+1 Name@1:4+1",
		"枚举 色：\n 红":               "EnumDef@1:1+2 Name@1:4+1 Int@2:2+1",
	} {
		checkEqual(t, text, want, places(t, text))
	}
}

func TestInspectMeetsEveryNameInOrder(t *testing.T) {
	prog := mustParse(t, `
导入 模 为 a
用 b 为 c：
    遍历 e, f 在 d：
        当 g：
            循环 h：
                抛出 {i: j}[k:l:m]
尝试：
    如果 n：
        o(p, 名 = q)
    否则：
        匹配 r：
            情形 s 如果 t：
                全局 u
捕获 v 为 w：
    x = {y}
最终：
    类 F 继承 z：
        函数 E(B = A, *C, **D)：
            超()
`)
	var names strings.Builder
	Inspect(prog, func(n Node) bool {
		if name, ok := n.(*Name); ok {
			names.WriteString(name.Name)
		}
		return true
	})
	checkEqual(t, "names", "abcdefghijklmnopqrstuvwyxzABCDBFEF", names.String())
}

func TestStatementsKnowTheirLines(t *testing.T) {
	prog := mustParse(t, `如果 甲(1,
     2)：
    乙 = """
"""

否则：
    ：
# 注
`)
	var got [][2]int32
	Inspect(prog, func(n Node) bool {
		if stmt, ok := n.(Stmt); ok {
			got = append(got, [2]int32{stmt.Pos().Line, stmt.place().last})
		}
		return true
	})
	checkEqual(t, "lines", [][2]int32{{1, 2}, {3, 4}, {7, 7}}, got)
}

func TestStopPoints(t *testing.T) {
	prog := mustParse(t, `类 狗：
    腿 = 4
    函数 叫(自身, 次数 = 函数()：1)：
        如果 甲：
            ：
        否则：
            返回 表.映射(
                函数(项)：项
            )
枚举 向：
    上 下
    左 = (
        5)
函数 外()：
    函数 内()：
        全局 甲
`)
	checkEqual(t, "stop points", []StopPoint{
		{Line: 1, LastLine: 1},
		{Line: 2, LastLine: 2},
		{Line: 3, LastLine: 3},
		{Line: 3, LastLine: 3, Func: AnonymousName, First: true, Anonymous: true},
		{Line: 4, LastLine: 4, Func: "叫", Class: "狗", First: true},
		{Line: 5, LastLine: 5, Func: "叫", Class: "狗"},
		{Line: 7, LastLine: 9, Func: "叫", Class: "狗"},
		{Line: 8, LastLine: 8, Func: AnonymousName, First: true, Anonymous: true},
		{Line: 10, LastLine: 10},
		{Line: 11, LastLine: 11},
		{Line: 12, LastLine: 13},
		{Line: 14, LastLine: 14},
		{Line: 15, LastLine: 15, Func: "外", First: true},
		{Line: 16, LastLine: 16, Func: "内", First: true},
	}, StopPoints(prog))
}
