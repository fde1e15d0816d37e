// Package network is the module 网络, an HTTP client.
package network

import (
	"errors"
	"strings"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/internal/percent"
	"jishi/vm/stdlib/json"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
	"jishi/vm/world"
)

// Module declares 网络.
func Module() module.Def {
	const settings = "超时=10.0, 请求头=空, 选项=空)"
	streams := streamType()
	return module.Def{Help: "访问 http 和 https 网址", Types: []*value.NativeType{streams}, Funcs: []*value.Builtin{
		value.Func("获取(网址, "+settings, "用 GET 取回正文", arg.OnText(get)),
		value.Func("获取JSON(网址, "+settings, "用 GET 取回正文，按 JSON 解析", arg.OnText(getJSON)),
		value.Func("获取详情(网址, "+settings, "状态、响应头和正文；状态不是 2xx 也不报错", arg.OnText(getDetails)),
		value.Func(`提交(网址, 数据="", `+settings, "用 POST 发送文本、字节或字典表单，给出正文", arg.OnText(post)),
		value.Func("提交JSON(网址, 对象, "+settings, "用 POST 发送 JSON，给出正文", arg.OnText(postJSON)),
		value.Func("下载(网址, 路径, "+settings, "存成文件，给出字节数；没下完不动原文件", arg.OnText(download)),
		value.Func("获取流(网址, 超时=10.0, 请求头=空)", "一边到一边读的流", arg.OnText(streamOpener(streams))),
		value.Func("SSE(网址, 处理函数, 超时=0, 请求头=空)", "把服务器推来的每个事件交给处理函数，给出事件数", arg.OnText(listen)),
	}}
}

// fetch applies the settings 超时, 请求头 and 选项 to r, and makes the request.
func (r *request) fetch(rt *value.Runtime, settings []value.Value) (world.Response, error) {
	if err := r.configure(rt, settings); err != nil {
		return world.Response{}, err
	}
	response, err := rt.World.Fetch(r.Request)
	if err != nil {
		return response, r.failure(err, source.ValueError)
	}
	return response, rt.ReserveText(int64(len(response.Body)))
}

func (r *request) fetchText(rt *value.Runtime, settings []value.Value) (value.Value, error) {
	response, err := r.fetch(rt, settings)
	return outside.Text(response.Body), err
}

func get(rt *value.Runtime, address string, settings []value.Value) (value.Value, error) {
	return newRequest(address).fetchText(rt, settings)
}

// GetAll returns what 获取 gives for each of addresses, fetching atOnce at a time.
func GetAll(rt *value.Runtime, addresses []string, atOnce int) ([]value.Value, error) {
	var requests []world.Request
	var objection error // to the earliest address that cannot be used
	var before int      // the requests that come before that one
	for _, address := range addresses {
		r := newRequest(address)
		if err := r.checkAddress(); err == nil {
			requests = append(requests, r.Request)
		} else if objection == nil {
			if objection, before = err, len(requests); atOnce == 1 {
				break
			}
		}
	}
	batch, err := rt.World.FetchAll(requests, atOnce)
	if err == nil && objection != nil && len(batch.Results) >= before {
		return nil, objection
	}
	return outside.BatchReply(rt, batch, err, outside.Text, func(i int, err error) error {
		return newRequest(addresses[i]).failure(err, source.ValueError)
	})
}

func getJSON(rt *value.Runtime, address string, settings []value.Value) (value.Value, error) {
	body, err := get(rt, address, settings)
	if err != nil {
		return value.Value{}, err
	}
	v, err := json.Parse(rt, strings.TrimPrefix(body.Str(), "\uFEFF"))
	if fault, ok := errors.AsType[*json.Fault](err); ok {
		err = value.ValueErrorf("「%s」返回的不是有效 JSON：%s（%s）", address, fault.Place, fault.Reason).WithHint(fault.Hint)
	}
	return v, err
}

func getDetails(rt *value.Runtime, address string, settings []value.Value) (value.Value, error) {
	r := newRequest(address)
	r.AnyStatus = true
	response, err := r.fetch(rt, settings)
	return module.Record([]string{"状态", "响应头", "正文"},
		value.Int(int64(response.Status)), headerDict(response.Header, false), outside.Text(response.Body)), err
}

// headerDict joins the fields that have one name, under its first spelling or in lower case.
func headerDict(fields []world.Field, lowerCase bool) value.Value {
	repeats := map[string][]string{}
	for _, field := range fields {
		name := strings.ToLower(field.Name)
		repeats[name] = append(repeats[name], field.Value)
	}
	dict := value.NewDict(len(repeats))
	for _, field := range fields {
		name := strings.ToLower(field.Name)
		values, first := repeats[name]
		if delete(repeats, name); !lowerCase {
			name = field.Name
		}
		if first {
			dict.Put(outside.Text(name), outside.Text(strings.Join(values, ", ")))
		}
	}
	return dict.Value()
}

func post(rt *value.Runtime, address string, rest []value.Value) (_ value.Value, err error) {
	var body string
	if data := rest[0]; data.Is(value.KindDict) {
		body, err = encodeForm(rt, data.Table())
	} else if !data.IsNone() {
		body, err = arg.Raw(rt, data)
	}
	if err != nil {
		return value.Value{}, err
	}
	return newPost(address, "application/x-www-form-urlencoded", body).fetchText(rt, rest[1:])
}

// encodeForm writes fields as a browser would, but with %20 for a space, which
// HTTP服务端 understands too. A list gives its name once for each item.
func encodeForm(rt *value.Runtime, fields *value.Table) (string, error) {
	var pairs []string
	var meter limit.Meter
	read, size := arg.NewReader(rt), 0
	for name, v := range fields.All() {
		values := []value.Value{v}
		if v.Is(value.KindList) {
			values = v.List().Items()
		}
		for _, v := range values {
			pair := percent.Encode(read.Text(name), "") + "=" + percent.Encode(read.Text(v), "")
			pairs, size = append(pairs, pair), size+len(pair)+1
			if err := meter.Text(rt, size); err != nil {
				return "", err
			}
		}
	}
	return strings.Join(pairs, "&"), read.Err
}

func postJSON(rt *value.Runtime, address string, rest []value.Value) (value.Value, error) {
	body, err := json.Encode(rt, rest[0], value.None)
	if err != nil {
		return value.Value{}, err
	}
	return newPost(address, "application/json; charset=utf-8", body).fetchText(rt, rest[1:])
}

func download(rt *value.Runtime, address string, rest []value.Value) (value.Value, error) {
	path, err := arg.Text(rt, rest[0])
	if err != nil {
		return value.Value{}, err
	}
	r := newRequest(address).uncompressed()
	r.act, r.MaxSize = "下载", 0
	if err := r.configure(rt, rest[1:]); err != nil {
		return value.Value{}, err
	}
	size, err := rt.World.Download(r.Request, path)
	if e, ok := errors.AsType[*world.Error](err); ok && e.Path != "" {
		return value.Value{}, outside.Failure(err, source.RuntimeError, "写文件「"+path+"」失败")
	}
	return value.Int(size), r.failure(err, source.ValueError)
}
