// Package server is the module HTTP服务端: a server on the loopback interface that
// hands one request at a time to a function of the program.
package server

import (
	"cmp"
	"net"
	"strings"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
	"jishi/vm/world"
)

// Module declares HTTP服务端.
func Module() module.Def {
	servers := serverType()
	launch := func(rt *value.Runtime, args []value.Value, polled bool, checksHost value.Value) (value.Value, error) {
		s, err := start(rt, args[0], args[1], args[2])
		if err != nil {
			return value.Value{}, err
		}
		if s.checksHost = value.Truth(checksHost); polled {
			return servers.New(s), nil
		}
		return s.run(rt)
	}
	return module.Def{Help: "只对本机开放的小型 HTTP 服务", Types: []*value.NativeType{servers}, Funcs: []*value.Builtin{
		value.Func("解析请求(请求文本)", "把一个 HTTP 请求拆成字典", parseArgument),
		value.Func(`构造响应(状态=200, 正文="", 内容类型="`+plainText+`", 头=空)`, "一个完整的 HTTP 响应", build),
		value.Func("空闲端口()", "一个刚才还没人用的本机端口", freePort),
		value.Func("启动(端口=8000, 处理函数=空, 最多请求数=0, 非阻塞=假, 检查主机=真)",
			"回应请求，直到够数（0 是一直回应）；放在代理后面时把 检查主机 设成假",
			func(rt *value.Runtime, args []value.Value) (value.Value, error) {
				return launch(rt, args, value.Truth(args[3]), args[4])
			}),
		value.Func("启动非阻塞(端口=8000, 处理函数=空, 最多请求数=0, 检查主机=真)", "给出一个服务，它只在 处理一轮 里回应请求",
			func(rt *value.Runtime, args []value.Value) (value.Value, error) {
				return launch(rt, args, true, args[3])
			}),
	}}
}

// A server is the state of a 服务, or of a call of 启动.
type server struct {
	world.Listener // its Handle is 0 once closed
	handler        value.Value
	answered, most int // a most of 0 sets no limit
	checksHost     bool
}

// Save implements [value.Saver].
func (s *server) Save(snapshot *value.Snapshot) {
	value.Keep(snapshot, s)
	snapshot.Visit(s.handler)
}

func (s *server) String() string { return "<服务 对象>" }

func serverType() *value.NativeType {
	return &value.NativeType{Name: "服务", Methods: []*value.Builtin{
		module.Method("处理一轮(最多=1)", "回应已经在等的请求，给出回应了几个", (*server).round).WithNames(),
		module.Getter("端口()", "实际用的端口", func(s *server) value.Value { return value.Int(int64(s.Port)) }),
		module.Getter("请求数()", "已经回应了几个请求", func(s *server) value.Value { return value.Int(int64(s.answered)) }),
		module.Method("关闭()", "不再接受请求；第一次给出真", func(s *server, rt *value.Runtime, _ []value.Value) (value.Value, error) {
			return outside.Close(rt, &s.Handle)
		}),
	}}
}

// integer takes v, which must be a 整数 and which the error calls what.
func integer(v value.Value, what string) (int, error) {
	if !value.IsInteger(v) {
		return 0, value.TypeErrorf("%s要是整数", what)
	}
	return arg.Clamp(v), nil
}

func listen(rt *value.Runtime, port int) (world.Listener, error) {
	listener, err := rt.World.Listen(port)
	return listener, outside.Failure(err, source.ValueError, "起不了服务")
}

func freePort(rt *value.Runtime, _ []value.Value) (value.Value, error) {
	listener, err := listen(rt, 0)
	if err != nil {
		return value.Value{}, err
	}
	return value.Int(int64(listener.Port)), outside.Release(rt, listener.Handle, nil)
}

func start(rt *value.Runtime, port, handler, most value.Value) (*server, error) {
	if !handler.IsCallable() {
		return nil, value.TypeErrorf("「启动」要一个**处理函数**：它收一个「请求」字典，返回响应（文本，或 {状态, 正文, 内容类型, 头} 字典）")
	}
	number, err := integer(port, "端口")
	if err != nil {
		return nil, err
	} else if number < 0 || number > 65535 {
		return nil, value.ValueErrorf("端口要在 0–65535 之间，现在是 %s", rt.Show(port))
	}
	s := &server{handler: handler}
	if s.most, err = integer(most, "最多请求数"); err != nil {
		return nil, err
	} else if s.most < 0 {
		return nil, value.ValueErrorf("最多请求数不能是负数，现在是 %s", rt.Show(most))
	}
	s.Listener, err = listen(rt, number)
	return s, err
}

func (s *server) run(rt *value.Runtime) (value.Value, error) {
	_, err := s.serve(rt, rt.World.AwaitVisit, arg.MaxInt)
	summary := module.Record([]string{"端口", "请求数"}, value.Int(int64(s.Port)), value.Int(int64(s.answered)))
	return summary, outside.Release(rt, s.Handle, err)
}

func (s *server) round(rt *value.Runtime, args []value.Value) (value.Value, error) {
	most, err := integer(args[0], "最多")
	if err != nil {
		return value.Value{}, err
	} else if most < 0 {
		return value.Value{}, value.ValueErrorf("「处理一轮」的最多不能是负数，现在是 %s", rt.Show(args[0]))
	}
	count, err := s.serve(rt, rt.World.PollVisit, max(most, 1))
	return value.Int(int64(count)), err
}

// serve answers up to most of the visits that next brings, and returns how many.
func (s *server) serve(rt *value.Runtime, next func(world.Handle) (world.Visit, error), most int) (count int, err error) {
	for ; count < most && s.Handle != 0 && (s.most == 0 || s.answered < s.most); count++ {
		visit, err := next(s.Handle)
		if visit.Handle == 0 {
			return count, outside.Failure(err, source.RuntimeError, "收不了请求")
		}
		response, err := s.respond(rt, visit)
		if err != nil {
			return count, outside.Release(rt, visit.Handle, err)
		}
		if err := rt.World.Answer(visit.Handle, response); err != nil {
			return count, outside.Error(err)
		}
		s.answered++
	}
	return count, nil
}

// respond returns the response to visit. Its error is one that no program can catch.
func (s *server) respond(rt *value.Runtime, visit world.Visit) (string, error) {
	if visit.Status != 0 {
		return plainResponse(visit.Status, visit.Reason), nil
	}
	request, malformed := parse(outside.Text(visit.Request).Str())
	if malformed != nil {
		return plainResponse(400, malformed.Text), nil
	}
	if host := request.header.Get(value.Str("host")); s.checksHost && host.IsSet() && !isLocal(host.Str()) {
		return plainResponse(403, "这个服务只回应发给 localhost 或 127.0.0.1 的请求；放在代理后面时，启动时加上 检查主机 = 假"), nil
	}
	response, err := s.handle(rt, request)
	if e := arg.Catchable(err); e != nil {
		return plainResponse(500, headline(e)), nil
	}
	return response, err
}

// isLocal reports whether a Host header names this machine. A web page that has
// pointed its own name here cannot send such a header.
func isLocal(host string) bool {
	name, _, _ := net.SplitHostPort(host)
	name = cmp.Or(name, strings.Trim(host, "[]"))
	return strings.EqualFold(strings.TrimSuffix(name, "."), "localhost") || net.ParseIP(name).IsLoopback()
}

func (s *server) handle(rt *value.Runtime, r request) (string, error) {
	result, err := rt.Call(s.handler, r.dict())
	switch {
	case err != nil:
		return "", err
	case result.IsNone():
		return plainResponse(200, ""), nil
	case result.Is(value.KindDict):
		entry := func(key string, absent value.Value) value.Value {
			return cmp.Or(result.Table().Get(value.Str(key)), absent)
		}
		return compose(rt, entry("状态", value.Int(200)), entry("正文", value.None), entry("内容类型", value.Str(plainText)), entry("头", value.None))
	case result.Is(value.KindText), result.Is(value.KindBytes):
		return arg.Raw(rt, result)
	}
	return "", value.TypeErrorf("处理函数要返回文本、字节或字典，得到了「%s」", result.TypeName())
}

// headline is the first line of an exception's report, which shows a client no source.
func headline(e *value.Exception) string {
	head := source.Error{Code: e.Code}
	if e.Text != e.Code.Title() {
		head.Message = e.Text
	}
	return head.Error()
}
