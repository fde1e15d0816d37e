package stdlib_test

import (
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"testing"
)

// patternParsers read the little languages in which a program says what to find or write.
func patternParsers() []parser {
	return []parser{
		{
			name: "regular expression", imports: "正则",
			read: `果 = [正则.匹配(甲, 乙), 正则.搜索(甲, 乙), 正则.查找全部(甲, 乙), 正则.分组(甲, 乙), 正则.拆分(甲, 乙), 正则.替换(甲, "\\g<0>", 乙)]`,
			holds: `
				断言(乙.包含(果[1]))
				断言(长度(果[2]) > 0 或 (非 果[0] 与 果[4] == [乙]))
				断言(果[5] == 乙)`,
			seeds: [][2]string{
				{`(?P<年>\d{4})-(\d\d?)(?:-(?P=年))?`, "在 2026-9-2026 和 1999-12"},
				{`(?ix) \b[^\W\d_]+\B. # 词`, "Ab 汉字 ß_1"},
				{`(?<=a)(b)?(?(1)c|d)(?!e)|\x41\u4e2d\101\0`, "abc ad A中A\x00"},
				{`(?a-s:\w*?)(?#注)(?>[]\-a-z\s]{,2})\1$`, "]-\n"},
				{`(?m)^|(a*)+\Z|x{2}{`, "aa\nxx{"},
			},
		},
		{
			name: "quoted regular expression", imports: "正则",
			read: `
				果 = ""
				遍历 字 在 甲：
					果 += "\\" + 字 如果 "\\.^$*+?{}[]|()".包含(字) 否则 字`,
			holds: `断言(正则.替换(果, "", 乙 + 甲) == (乙 + 甲).替换(甲, ""))`,
			seeds: [][2]string{{"a.[字]\\", "a.[字]\\b"}, {"😀 #\n", "😀"}},
		},
		{
			name: "replacement", imports: "正则",
			read:  `果 = 正则.替换("(?P<名>.)(x)?", 甲, 乙)`,
			holds: `断言(甲.包含("\\") 或 乙.包含("x") 或 乙.包含("\n") 或 果 == 甲 * 长度(乙))`,
			seeds: [][2]string{{`\1\g<名>\g<2>\n\\\101\.`, "甲x乙"}, {"$1", "ab"}, {`\g<`, ""}},
		},
		{
			name: "file name pattern", imports: "路径", file: "目录/甲-1.txt",
			read:  `果 = 路径.按模式找("目录", 甲)`,
			holds: `断言(长度(果) <= 1)`,
			seeds: [][2]string{{"*.t?[a-z]"}, {"[!]z-a][甲"}, {`**/\*`}},
		},
		{
			name: "template", imports: "文本",
			read:  `果 = 文本.格式化(甲, 乙, -1234567, 1234.5678)`,
			holds: `断言(文本.格式化("{}" + 果.替换("{", "{{").替换("}", "}}"), 乙) == 乙 + 果)`,
			seeds: [][2]string{{"{:*^9.2} {:+,d} {:.1%} {{}}", "汉字多"}, {"{2}{1:#_x}{0}", "{}"}, {"{0}{}"}},
		},
		formatParser("text", `"汉字"`, "＊^7.1s"),
		formatParser("integer", "-1234567", "=+#012_X"),
		formatParser("big integer", "7 ** 40", "060,d"),
		formatParser("float", "-0.000012345", " #012,.3g"),
		formatParser("decimal", `精确("1234.565")`, ">12,.2f"),
		{
			name: "strftime", imports: "日期",
			read:  `果 = 日期.格式化(乙, 甲)`,
			holds: `断言(甲.包含("%") 或 果 == 甲)`,
			seeds: [][2]string{{"%Y年%-m月%e日 %a %B %j %U %G-%V %c %%", "2026-01-01"}, {"%字%-%", "0001/1/1"}},
		},
		{
			name: "path in settings", imports: "配置",
			read:  `果 = 配置.设({"甲": [1, {"乙": 2}], "丙": {}}, 甲, 乙)`,
			holds: `断言(配置.取(果, 甲) == 乙)`,
			seeds: [][2]string{{"丙.丁.戊", "值"}, {"甲.1.乙"}, {"甲.-1"}, {".."}},
		},
	}
}

// formatParser reads a format specification for the value of an expression.
func formatParser(kind, expression, seed string) parser {
	return parser{
		name: "format of " + kind, imports: "文本",
		read:  `果 = 文本.格式化("{:" + 甲 + "}", ` + expression + `)`,
		holds: `断言(非 文本.是数字(甲) 或 长度(果) >= 整数(甲))`,
		seeds: [][2]string{{seed}, {"12"}, {".0e"}, {"010.1%"}, {"c"}},
	}
}

// textParsers read values out of text.
func textParsers() []parser {
	return []parser{
		{
			name:  "integer",
			read:  `果 = 整数(甲)`,
			holds: `断言(整数(文本(果)) == 果 与 甲.转整数() == 果 与 (长度(甲) > 15 或 小数(甲) == 果))`,
			seeds: [][2]string{{" -1_000 "}, {"＋１２"}, {"9223372036854775808"}, {"0x1f"}},
		},
		{
			name:  "float",
			read:  `果 = 小数(甲)`,
			holds: `断言(文本(小数(文本(果))) == 文本(果) 与 文本(甲.转小数()) == 文本(果))`,
			seeds: [][2]string{{"-1_0.5e-3"}, {"１．５"}, {"Infinity"}, {"nan"}, {"1e999"}, {".5"}},
		},
		{
			name:  "decimal",
			read:  `果 = 精确(甲)`,
			holds: `断言(文本(精确(文本(果))) == 文本(果) 与 精确(文本(果)) == 果 与 小数(果) == 小数(文本(果)))`,
			seeds: [][2]string{{"-12.50"}, {"1E+30"}, {"0e-9"}, {" １_0. "}, {"1e100001"}},
		},
		{
			name: "date", imports: "日期",
			read:  `果 = 日期.加天数(0, 甲)`,
			holds: `断言(日期.相等(果, 甲) 与 日期.解析ISO(果) == 果 与 日期.解析(果) == 日期.解析(甲))`,
			seeds: [][2]string{{"2024/2/29"}, {" 0001-01-01 "}, {"2026-02-30"}},
		},
		{
			name: "ISO time", imports: "日期",
			read:  `果 = 日期.解析ISO(甲)`,
			holds: `断言(日期.加天数(0, 果) == 果)`,
			seeds: [][2]string{{"2026-09-01T08:30:00.5+08:00"}, {"2026-09-01 08:30Z"}, {"20260901"}},
		},
		{
			name: "json", imports: "json",
			read: `果 = json.解析(甲)`,
			holds: `
				文 = json.转文本(果)
				断言(json.有效(甲))
				断言(文.包含("Infinity") 或 json.转文本(json.解析(json.转文本(果, 1))) == 文)`,
			seeds: [][2]string{{`{"甲": [1, -0.5e3, true, null, 12345678901234567890], "": {}}`}, {`"\ud83d\ude00\ud83d\n\u0000\/"`}, {"[1e999,]"}},
		},
		{
			name: "html", imports: "html",
			read:  `果 = [html.取文本(甲), html.取链接(甲), html.取表格(甲)]`,
			holds: `断言(甲.包含("<") 或 果[1:] == [[], []])`,
			seeds: [][2]string{
				{`<table><tr><th>名<td><a href='/x?a=1&amp;b'>链 <b>接</a><table><tr><td>&#x4e2d;</table></table>`},
				{"<!-- 注 --><script>a<b</script><style></style><p>一<br>二&nbsp;&#0;<a"},
			},
		},
		{
			name: "written html", imports: "html",
			read:  `果 = html.链接(甲, 乙)`,
			holds: `断言(长度(果.拆分("<")) == 3 与 长度(果.拆分("\"")) == 3 与 长度(html.取链接(果)) <= 1)`,
			seeds: [][2]string{{"<b>&amp;", `/?a="1"&b='2'`}},
		},
		{
			name: "options", imports: "参数",
			read:  `果 = 参数.解析(甲.拆分(" "), {"名": "", "数": 1, "开": 假})`,
			holds: `断言(甲.包含("-") 或 [果["名"], 果["数"], 果["开"]] == ["", 1, 假])`,
			seeds: [][2]string{{"跑 --名=甲 --数 3 --开 -- --余"}, {"--数"}, {"--无 -x"}},
		},
		{
			name: "declared options", imports: "参数", once: true,
			read: `
				器 = 参数.新建("例")
				参数.选项(器, "名")
				参数.标志(器, "开")
				果 = 参数.解析(器, 甲.拆分(" ") + ["--名", 乙])`,
			holds: `断言(果["名"] == 乙 或 (甲 + " ").包含("-- ") 或 甲.结尾是("--名"))`,
			seeds: [][2]string{{"跑 --名=甲 --开 文件", "--开"}, {"--开=1"}},
		},
		{
			name: "HTTP request", imports: "HTTP服务端",
			read:  `果 = HTTP服务端.解析请求(甲)`,
			holds: `断言(甲.包含(果["方法"]) 与 甲.结尾是(果["正文"]))`,
			seeds: [][2]string{{"POST /%E4%B8%AD?a=1+2&b&=%ff HTTP/1.1\r\nHost: 甲\r\n\r\n正文"}, {"GET /\r\n无冒号"}},
		},
		{
			name: "HTTP response", imports: "HTTP服务端",
			read:  `果 = HTTP服务端.构造响应(200, "正文", "text/plain", {甲: 乙})`,
			holds: `断言(HTTP服务端.解析请求(果)["正文"] == "正文" 与 长度(HTTP服务端.解析请求(果)["请求头"]) <= 4)`,
			seeds: [][2]string{{"X-Name", "甲: 乙"}, {"X", "一\r\nY: 二"}},
		},
		codecParser("base64解码", "base64编码", "5Lit5paH+/8="),
		codecParser("十六进制解码", "十六进制编码", "0xE4, b8 AD"),
		codecParser("url解码", "url编码", "%E4%B8%AD+%2"),
		codecParser("文本GBK", "GBK文本", "中文€a"),
	}
}

// codecParser reads with one function of 编码 what another writes.
func codecParser(read, write, seed string) parser {
	return parser{
		name: read, imports: "编码",
		read:  `果 = 编码.` + read + `(甲)`,
		holds: `断言(编码.` + read + `(编码.` + write + `(果)) == 果)`,
		seeds: [][2]string{{seed}},
	}
}

// fileParsers read data files.
func fileParsers(t testing.TB) []parser {
	sheets := [][2]string{
		{"\uFEFF名,数\r\n\"甲\r\n\"\"乙\",1\r\n\r\n'=1+1,-2.5,多\r\n"},
		{"sep=;\r名;数\r5\" 盘;\"a\"b\r"},
		{"标题\n名,数\n甲,1\n"},
		{"名\t数\n甲\t1\n\"乙"},
		{"\xff\xfea\x00,\x00b\x00"},
	}
	return []parser{
		{
			name: "CSV", imports: "表格", file: "入",
			read: `果 = 表格.读表格("入")`,
			holds: `
				表格.写表格("出", 果)
				回 = 表格.读表格("出")
				断言([表格.表头(回), 表格.数据行(回)] == [表格.表头(果), 表格.数据行(果)])`,
			seeds: sheets,
		},
		{
			name: "CSV with names", imports: "表格", file: "入",
			read:  `果 = 表格.读字典表格("入")`,
			holds: `断言(果 == [] 或 长度(果) == 长度(表格.数据行(表格.读表格("入"))))`,
			seeds: sheets,
		},
		{
			name: "written CSV", imports: "表格",
			read: `
				果 = [行.拆分("~") 遍历 行 在 [甲, 乙, 甲]]
				表格.写表格("出", 果[:2])
				表格.追加("出", 果[2])`,
			holds: `
				回 = 表格.读表格("出")
				断言([表格.表头(回)] + 表格.数据行(回) == 果)`,
			seeds: [][2]string{{"名~\"数\"", "=1+1~'@A(1)~\r"}, {"a;b", "c;d"}, {" ", ""}, {"sep=~", "a~b"}},
		},
		{
			name: "numbers and dates in cells", imports: "表格",
			read: `
				表 = 表格.从记录([{"日": 甲, "数": 乙}])
				果 = [表格.汇总(表, "数"), 表格.按时间重采样(表, "日", "月", "数"), 表格.转换列(表, "数", "整数")]`,
			holds: `断言(长度(表格.数据行(果[1])) <= 1)`,
			seeds: [][2]string{{"2026/9/1 8:30", " 1_2.0 "}, {"20260901", "1,234"}, {"2026年9月", "1e400"}},
		},
		{
			name: "settings", imports: "配置", file: "入",
			read: `果 = 配置.读键值("入")`,
			holds: `
				配置.写键值("出", 果)
				断言(配置.读键值("出") == 果)`,
			seeds: [][2]string{{"\uFEFF# 注\r\n名 = 甲 # 注\r\n色=\"#fff\"\r空 =\n句 = 'a' \"#\""}, {"[节]\n名＝甲"}},
		},
		{
			name: "written settings", imports: "配置 文本",
			read: `
				配置.写键值("出", {甲: 乙})
				果 = {文本.去前缀(甲, 字符(65279)).去空白(): 乙}`,
			holds: `断言(配置.读键值("出") == 果)`,
			seeds: [][2]string{{"名", " 'a' # \""}, {"a=b", "\n"}, {"\uFEFF"}, {"\uFEFF#名"}},
		},
		{
			name: "JSON file", imports: "json 配置", file: "入",
			read:  `果 = json.读文件("入")`,
			holds: `断言(json.转文本(配置.读JSON("入")) == json.转文本(果))`,
			seeds: [][2]string{{"\uFEFF{\r\n\"名\": [1.5, null]\r\n}\r\n"}, {"\xfe\xff\x001"}, {"{'名'：1}"}},
		},
		{
			name: "lines", imports: "文件 文本", file: "入",
			read: `
				用 打开("入") 为 件：
					果 = 件.读(2) + 件.读()`,
			holds: `
				断言(果 == 文件.读文本("入"))
				用 打开("入") 为 件：
					断言(文本.拼接(件.读所有行()).替换("\r", "") == 果.替换("\r", "").替换("\n", ""))`,
			seeds: [][2]string{{"\uFEFF甲\r\n乙\r丙\n\n丁"}, {"甲\xe4\xb8"}},
		},
		{
			name: "GBK", imports: "文件 编码", file: "入",
			read:  `果 = 编码.GBK文本(文件.读字节("入"))`,
			holds: `断言(长度(果) <= 文件.文件大小("入"))`,
			seeds: [][2]string{{"\xd6\xd0\xce\xc4a"}, {"\x81\x30\x81\x30\xd6"}},
		},
		{
			name: "zip", imports: "压缩", file: "入",
			read:  `果 = [压缩.解压成员("入", 名) 遍历 名 在 压缩.列出内容("入")]`,
			seeds: [][2]string{{zipped(t)}},
		},
		{
			name: "gzip", imports: "压缩", file: "入",
			read: `果 = 压缩.解压文件("入")`,
			holds: `
				压缩.压缩文件("出", 果)
				断言(压缩.解压文件("出") == 果)`,
			seeds: [][2]string{{gzipped(t)}},
		},
		{
			name: "package manifest", file: ".jishi/packages/包/包.json", imports: "文件", once: true,
			read: `
				文件.写文本(".jishi/packages/包/主.jsh", "数 = 1")
				导入 包 从 本地包
				果 = 包.数`,
			holds: `断言(果 == 1)`,
			seeds: [][2]string{
				{`{"名字": "包", "版本": "1.2.3", "入口": "主", "基石版本": "^1.0", "依赖": {}}`},
				{`{"依赖": {"包": ">= 2", "别的": "*"}}`},
				{`{"版本": 1,}`},
			},
		},
	}
}

func zipped(t testing.TB) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	member, err := archive.Create("目录/甲.txt")
	if err != nil {
		t.Fatal(err)
	}
	fill(t, member, archive)
	return out.String()
}

func gzipped(t testing.TB) string {
	var out strings.Builder
	archive := gzip.NewWriter(&out)
	fill(t, archive, archive)
	return out.String()
}

func fill(t testing.TB, member io.Writer, archive io.Closer) {
	_, err := io.WriteString(member, "内容内容内容\n")
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
}
