package conformance

import (
	"fmt"
	"io"
	"net"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/vm/world"
)

func TestClientAndServerUnderstandEachOther(t *testing.T) {
	t.Parallel()
	const code = `导入 HTTP服务端
导入 编码
函数 处理(请求)：
    令 径 = 请求["路径"]
    如果 径 == "/整"：
        返回 HTTP服务端.构造响应(201, 编码.文本字节("字节"))
    如果 径 == "/错"：
        返回 1 / 0
    如果 径 != "/"：
        返回 {"/空": 空, "/数": 1}[径]
    返回 {"正文": 文本([请求["方法"], 请求["查询"], 请求["正文"]]), "头": {"x-Case": "值"}}
令 口 = HTTP服务端.空闲端口()
打印(口)
打印(HTTP服务端.启动(口, 处理, 6) == {"端口": 口, "请求数": 6})
`
	printed, done := make(chan string, 2), make(chan []byte)
	go func() { done <- record(t, world.Config{Stdout: lineSender(printed)}, code) }()
	port := <-printed // output is flushed when the server starts to wait
	silent, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(port))
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()

	var got strings.Builder
	finish(t, world.New(world.Config{Stdout: &got}), fmt.Sprintf(`导入 网络
令 站 = "http://%s/"
打印(网络.获取详情(站 + "?名=值 1"))
打印(网络.提交JSON(站, {"甲": 1}))
遍历 径 在 "空整错数"：
    令 回 = 网络.获取详情(站 + 径)
    打印(回["状态"], [回["正文"]])
`, silent.RemoteAddr()))
	const want = `{'状态': 200, '响应头': {'Content-Type': 'text/plain; charset=utf-8', 'x-Case': '值', 'Content-Length': '29', 'Connection': 'close'}, '正文': "['GET', {'名': '值 1'}, '']"}
['POST', {}, '{"甲": 1}']
200 ['']
201 ['字节']
500 ['错误 E2001：不能除以零']
500 ['错误 E2002：类型错误（处理函数要返回文本、字节或字典，得到了「整数」）']
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("client (-want +got):\n%s", diff)
	}
	recording := <-done
	if verdict := <-printed; verdict != "真\n" {
		t.Errorf("the server's summary is right: %s", verdict)
	}
	checkReplay(t, recording, code, port+"真\n")
}

// A lineSender passes on each write.
type lineSender chan<- string

func (s lineSender) Write(p []byte) (int, error) {
	s <- string(p)
	return len(p), nil
}

func TestServerTurnsAwayBadRequests(t *testing.T) {
	t.Parallel()
	program := programIn(t, world.Config{})
	evaluate(t, program, `导入 HTTP服务端
令 严 = HTTP服务端.启动非阻塞(0, 函数(请求)：{"正文": 请求["正文"]})
令 宽 = HTTP服务端.启动非阻塞(0, 函数(请求)：空, 检查主机 = 假)`)
	for _, c := range []struct{ server, request, status, body string }{
		{"严", "POST /\r\nContent-Length: 2\r\n\r\n\xffbc", "200", "\uFFFDb"},
		{"严", "GET / HTTP/1.1\r\nHost: LocalHost:1\r\n\r\n", "200", ""},
		{"严", "GET / HTTP/1.1\r\nHost: [::1]\r\n\r\n", "200", ""},
		{"严", "GET / HTTP/1.1\r\nHost: localhost.invalid\r\n\r\n", "403", "检查主机 = 假"},
		{"宽", "GET / HTTP/1.1\r\nHost: localhost.invalid\r\n\r\n", "200", ""},
		{"严", "你好", "400", "现在是「你好」"},
		{"严", "POST /\r\nContent-Length: -1\r\n\r\n", "400", "不小于 0 的整数"},
		{"严", "POST /\r\nContent-Length: 9\r\n\r\nab", "400", "连接就断了"},
		{"严", "POST /\r\nContent-Length: 33554433\r\n\r\n", "413", "32 MiB"},
		{"严", "GET /" + strings.Repeat("a", 1<<20), "413", "1 MiB"},
		{"严", "POST /\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", "501", "Content-Length"},
	} {
		address := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: int(evaluate(t, program, c.server+".端口()").Int())}
		conn, err := net.DialTCP("tcp", nil, address)
		if err != nil {
			t.Fatal(err)
		}
		go func() {
			fmt.Fprint(conn, c.request)
			_ = conn.CloseWrite()
		}()
		evaluate(t, program, "当 "+c.server+".处理一轮() == 0：\n    继续")
		response, err := io.ReadAll(conn)
		conn.Close()
		if got := string(response); err != nil || !strings.HasPrefix(got, "HTTP/1.1 "+c.status) || !strings.HasSuffix(got, c.body) {
			t.Errorf("%.60q got %q (error: %v), want %s and %q", c.request, got, err, c.status, c.body)
		}
	}
}

func TestStreamsAndServersGoBackInTime(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(testSite())
	defer site.Close()
	program := programIn(t, world.Config{})
	program.World.Record()
	held := evaluate(t, program, fmt.Sprintf(`导入 网络
导入 HTTP服务端
令 流, 服 = 网络.获取流(%q), HTTP服务端.启动非阻塞(0, 打印)
流.读行()
[流, 服]`, site.URL+"/status/200?body=a%0Ab%0Ac"))
	snapshot, mark := program.Runtime.Snapshot(valueRoot{held}), program.World.Mark()
	for range 2 {
		got := program.Runtime.Show(evaluate(t, program, "[流.读行(), 流.结束(), 流.读行(), 流.关闭(), 服.处理一轮(), 服.关闭()]"))
		if diff := cmp.Diff("['b', 假, 'c', 真, 0, 真]", got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
		snapshot.Restore()
		program.World.Rewind(mark)
	}
}
