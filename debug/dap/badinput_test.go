package dap_test

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"jishi/debug/dap"
	"jishi/debug/dap/internal/wire"
)

func TestRefusedRequests(t *testing.T) {
	t.Parallel()
	c := adapter(t)
	good := save(t, "打印(1)\n")
	type refused struct {
		command string
		args    any
		want    string
	}
	check := func(cases ...refused) {
		for _, r := range cases {
			c.contains(r.want, c.refusal(r.command, r.args))
		}
	}
	check(
		refused{"跳舞", nil, "不支持「跳舞」"},
		refused{"initialize", object{"pathFormat": "uri"}, "pathFormat"},
		refused{"configurationDone", nil, "launch"},
		refused{"next", nil, "launch"},
		refused{"scopes", object{"frameId": 1}, "没有停下来"},
		refused{"cancel", object{"requestId": "一"}, "「requestId」类型不对"},
		refused{"attach", nil, "port"},
		refused{"launch", nil, "launch.json 里写上 program"},
		refused{"launch", []int{1}, "arguments 写得不对"},
		refused{"launch", object{"program": good, "args": "甲"}, "「args」类型不对"},
		refused{"launch", object{"program": "无.jsh"}, "找不到文件「无.jsh」"},
		refused{"launch", object{"program": filepath.Dir(good)}, "目录"},
		refused{"launch", object{"program": save(t, "\xff\xfd")}, "UTF-8"},
		refused{"launch", object{"program": save(t, "打印(1)\n令 = 1\n")}, "第 2 行："},
		refused{"launch", object{"program": good, "执行器": "无"}, "执行器"},
		refused{"launch", object{"program": good, "cwd": good}, "cwd"},
		refused{"launch", object{"program": good, "input": "无.txt"}, "找不到文件「无.txt」"},
	)
	c.do("launch", object{"program": good, "stopOnEntry": true})
	check(refused{"restart", nil, "configurationDone"})
	c.moves("configurationDone")
	check(
		refused{"launch", object{"program": good}, "已经有一个程序"},
		refused{"configurationDone", nil, "已经启动"},
		refused{"evaluate", object{"expression": "1", "frameId": -1}, "frameId 不对：-1"},
		refused{"evaluate", object{"expression": "1 / 0"}, "不能除以零"},
		refused{"exceptionInfo", nil, "不是因为异常"},
		refused{"disassemble", object{"memoryReference": "甲"}, "memoryReference"},
		refused{"disassemble", object{"memoryReference": "0x7", "instructionCount": 1}, "没有指令"},
		refused{"disassemble", object{"memoryReference": "0x7", "instructionCount": 1 << 30}, "instructionCount"},
	)
	c.equal(0, c.finish("continue"))
	check(refused{"variables", object{"variablesReference": 1000}, "没有停下来"})
}

func framed(content string) string {
	return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(content), content)
}

func TestBrokenMessages(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		bytes   string
		seq     int
		want    string
		hangsUp bool
	}{
		"not JSON":        {bytes: framed("你好"), want: "看不懂"},
		"empty":           {bytes: framed(""), want: "看不懂"},
		"cut short":       {bytes: framed(`{"seq":70,"command":"threads","argu`), seq: 70, want: "看不懂"},
		"no type":         {bytes: framed(`{"seq":70,"command":"threads"}`), seq: 70, want: "type"},
		"deep":            {bytes: framed(`{"seq":70,"arguments":` + strings.Repeat("[", 1<<20)), seq: 70, want: "看不懂"},
		"too long":        {bytes: framed(`{"seq":70,"x":"` + strings.Repeat("a", wire.MaxRequest) + `"}`), seq: 70, want: "太长"},
		"absurd length":   {bytes: "Content-Length: 99999999999\r\n\r\n", want: "太长", hangsUp: true},
		"negative length": {bytes: "Content-Length: -1\r\n\r\n", want: "消息头", hangsUp: true},
		"no header":       {bytes: "hello\r\n\r\n", want: "消息头", hangsUp: true},
		"endless header":  {bytes: strings.Repeat("a", 1<<20), want: "消息头", hangsUp: true},
	} {
		t.Run(name, func(t *testing.T) {
			c := adapter(t)
			if _, err := io.WriteString(c.socket, test.bytes); err != nil && !test.hangsUp {
				t.Fatal(err)
			}
			c.contains(test.want, c.response(test.seq).GetResponse().Message)
			if test.hangsUp {
				c.equal(false, c.receive())
			} else {
				c.do("threads", nil)
			}
		})
	}
}

func TestDisconnectOvertakesAnEndlessEvaluation(t *testing.T) {
	eachWay(t, "函数 转()：\n    当 真：\n        :\n打印(1)\n", func(c *client) {
		c.runTo(4)
		endless, behind := c.send("evaluate", object{"expression": "转()"}), c.send("threads", nil)
		c.do("disconnect", nil)
		c.equal("cancelled", c.response(endless).GetResponse().Message)
		c.equal(true, c.response(behind).GetResponse().Success)
	})
}

func TestAFloodOfRequestsIsRefused(t *testing.T) {
	t.Parallel()
	c := launch(t, save(t, "函数 转()：\n    当 真：\n        :\n打印(1)\n"), nil)
	c.runTo(4)
	endless, last := c.send("evaluate", object{"expression": "转()"}), 0
	for range 11 {
		last = c.send("threads", object{"x": strings.Repeat("a", 3<<20)})
	}
	c.contains("请求太多", c.response(last).GetResponse().Message)
	c.do("cancel", object{"requestId": endless})
	c.equal(true, c.response(last-1).GetResponse().Success)
}

func TestAClientThatNeitherSendsNorReadsIsLeft(t *testing.T) {
	t.Parallel()
	unread, out := io.Pipe()
	defer unread.Close()
	in := strings.NewReader(framed(`{"seq":1,"type":"request","command":"threads"}`))
	dap.Serve(t.Context(), in, out, dap.Config{})
	if in.Len() > 0 {
		t.Error("the request was not read")
	}
}
