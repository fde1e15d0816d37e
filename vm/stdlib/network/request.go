package network

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/encoding/charmap"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/internal/percent"
	"jishi/vm/value"
	"jishi/vm/world"
)

const (
	defaultMaxSize = 32 << 20
	minTimeout     = 100 * time.Millisecond
)

// A request is what the World is asked for, with the words for its failures.
type request struct {
	world.Request
	address string // as the program gave it
	act     string
}

// newRequest returns a GET request with the default settings.
func newRequest(address string) *request {
	r := &request{address: address, act: "访问", Request: world.Request{
		Method: "GET", URL: encodeAddress(address),
		Timeout: 10 * time.Second, MaxSize: defaultMaxSize, MaxRedirects: 5, Inflate: true,
	}}
	return r.with("User-Agent", "jishi/0.1").with("Accept-Encoding", "gzip, deflate")
}

func newPost(address, contentType, body string) *request {
	r := newRequest(address).with("Content-Type", contentType)
	r.act, r.Method, r.Body = "提交到", "POST", body
	return r
}

// with adds a default header, which overrides an earlier one of that name.
func (r *request) with(name, content string) *request {
	r.Defaults = append(r.Defaults, world.Field{Name: name, Value: content})
	return r
}

func (r *request) uncompressed() *request { return r.with("Accept-Encoding", "identity") }

// encodeAddress escapes what cannot stand in a URL, and keeps the escapes that it has.
func encodeAddress(address string) string {
	pieces := strings.Split(percent.Encode(address, ":/?#[]@!$&'()*+,;=%"), "%")
	for i, piece := range pieces[1:] {
		if _, ok := percent.Escaped(piece); !ok {
			pieces[i+1] = "25" + piece
		}
	}
	return strings.Join(pieces, "%")
}

func (r *request) checkAddress() error {
	scheme, host, complete := strings.Cut(r.address, "://")
	if !complete || !strings.EqualFold(scheme, "http") && !strings.EqualFold(scheme, "https") {
		return value.ValueErrorf("网址要以 http:// 或 https:// 开头，现在是「%s」", r.address)
	}
	if end := strings.IndexAny(host, "/?#"); end >= 0 {
		host = host[:end]
	}
	if above(host[strings.LastIndexByte(host, '@')+1:], unicode.MaxASCII) {
		return value.ValueErrorf("「%s」的域名不是 ASCII —— 中文域名要先转 punycode（例如 中文.cn → xn--fiq228c.cn）", r.address)
	}
	return nil
}

// above reports whether s has a character beyond highest.
func above(s string, highest rune) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return r > highest })
}

// configure applies the arguments 超时, 请求头 and 选项, and checks the request.
func (r *request) configure(rt *value.Runtime, settings []value.Value) error {
	if timeout := settings[0]; !timeout.IsNone() {
		seconds, err := arg.Number(rt, timeout)
		if err != nil {
			return err
		}
		r.Timeout = max(outside.Duration(seconds), minTimeout)
	}
	if err := r.setOptions(rt, settings[2]); err != nil {
		return err
	}
	return r.finish(rt, settings[1])
}

// finish applies the argument 请求头, and checks the request.
func (r *request) finish(rt *value.Runtime, header value.Value) error {
	if header.IsNone() {
		return r.checkAddress()
	} else if !header.Is(value.KindDict) {
		return value.TypeErrorf(`「请求头」要传一个字典，例如 {"X-Token": "abc"}`)
	}
	read := arg.NewReader(rt)
	for key, v := range header.Table().All() {
		name, content := read.Text(key), read.Text(v)
		if read.Err != nil {
			return read.Err
		} else if err := checkField(name, content); err != nil {
			return err
		}
		// Package http ignores Host and Content-Length here, as it should.
		content, _ = charmap.ISO8859_1.NewEncoder().String(content) // checked above
		r.Header = append(r.Header, world.Field{Name: name, Value: content})
	}
	return r.checkAddress()
}

func checkField(name, content string) error {
	switch {
	case above(content, unicode.MaxLatin1):
		return value.TypeErrorf("请求头「%s」的值里有中文，发不出去", name).WithHint("先用 编码.url编码 转一下")
	case above(name, unicode.MaxASCII):
		return value.TypeErrorf("请求头**名字**「%s」必须是 ASCII（英文数字）", name)
	case strings.ContainsAny(content, "\r\n"):
		return value.ValueErrorf("请求头「%s」的值里有换行 —— 那能把请求劈成两半（头注入）", name)
	case strings.ContainsAny(name, ":\r\n"):
		return value.ValueErrorf("请求头名字「%s」里有冒号或换行，不合法", name)
	case !httpguts.ValidHeaderFieldName(name):
		return value.ValueErrorf("请求头名字「%s」不合法", name)
	case !httpguts.ValidHeaderFieldValue(content):
		return value.ValueErrorf("请求头「%s」的值里有控制字符，发不出去", name)
	}
	return nil
}

func (r *request) setOptions(rt *value.Runtime, options value.Value) error {
	if options.IsNone() {
		return nil
	} else if !options.Is(value.KindDict) {
		return value.TypeErrorf(`「选项」要传一个字典，例如 {"大小上限": 1048576, "重定向上限": 3}`)
	}
	read := arg.NewReader(rt)
	for key, v := range options.Table().All() {
		switch name := read.Text(key); name {
		case "大小上限", "上限":
			if r.MaxSize = int64(read.Int(v)); r.MaxSize < 0 {
				return value.ValueErrorf("「大小上限」不能是负数（0 = 不限）")
			}
		case "重定向上限":
			if r.MaxRedirects = read.Int(v); r.MaxRedirects < 0 {
				return value.ValueErrorf("「重定向上限」不能是负数")
			}
		case "允许降级":
			r.AllowDowngrade = value.Truth(v)
		case "解压":
			r.Inflate = value.Truth(v)
		case "代理":
			if !v.IsNone() {
				r.Proxy = strings.TrimFunc(read.Text(v), value.IsSpace)
				r.Direct = slices.Contains([]string{"无", "不", "直连", "none", "off"}, strings.ToLower(r.Proxy))
			}
		default:
			if read.Err == nil {
				return value.ValueErrorf("「选项」里没有「%s」这一项（认识：大小上限 / 重定向上限 / 允许降级 / 代理 / 解压）", name)
			}
		}
	}
	return read.Err
}

// failure words the failure, if any, of the request. One of its rules being broken has the given code.
func (r *request) failure(err error, rejected source.Code) error {
	switch world.KindOf(err) {
	case world.Rejected:
		return value.Errorf(rejected, "%s", world.Reason(err))
	case world.BadStatus:
		return outside.Failure(err, source.RuntimeError, r.act+"「"+r.address+"」失败")
	}
	return outside.Failure(err, source.RuntimeError, r.act+"「"+r.URL+"」失败")
}
