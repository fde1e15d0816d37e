package server

import (
	"strings"

	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/internal/percent"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

const blanks = " \t"

type request struct {
	method, path, version, body string
	query, header               *value.Table
}

func (r request) dict() value.Value {
	return module.Record([]string{"方法", "路径", "查询", "版本", "请求头", "正文"},
		value.Str(r.method), unescape(r.path), r.query.Value(), value.Str(r.version), r.header.Value(), value.Str(r.body))
}

func parseArgument(_ *value.Runtime, args []value.Value) (value.Value, error) {
	if !args[0].Is(value.KindText) {
		return value.Value{}, value.TypeErrorf("「解析请求」的参数要是文本，得到了「%s」", args[0].TypeName())
	}
	r, malformed := parse(args[0].Str())
	if malformed != nil {
		return value.Value{}, malformed
	}
	return r.dict(), nil
}

// parse splits a request as programs expect, which is far more lenient than net/http:
// the version is optional, names may be Chinese, and the body is all that follows.
func parse(text string) (request, *value.Exception) {
	head, body, _ := strings.Cut(text, "\r\n\r\n")
	first, fields, _ := strings.Cut(head, "\r\n")
	words := strings.FieldsFunc(first, func(r rune) bool { return strings.ContainsRune(blanks, r) })
	switch len(words) {
	case 0:
		return request{}, value.ValueErrorf("这不是一个 HTTP 请求：第一行是空的")
	case 1:
		return request{}, value.ValueErrorf("这不是一个 HTTP 请求：第一行该是「方法 路径 版本」，现在是「%s」", words[0])
	case 2:
		words = append(words, "HTTP/1.1")
	}
	path, query, _ := strings.Cut(words[1], "?")
	r := request{words[0], path, words[2], body, value.NewDict(0), value.NewDict(0)}
	for pair := range strings.SplitSeq(query, "&") {
		if key, content, _ := strings.Cut(pair, "="); pair != "" {
			r.query.Put(unescape(key), unescape(content))
		}
	}
	for line := range strings.SplitSeq(fields, "\r\n") {
		line = strings.Trim(line, blanks)
		if name, content, ok := strings.Cut(line, ":"); ok {
			r.header.Put(value.Str(strings.ToLower(strings.Trim(name, blanks))), value.Str(strings.Trim(content, blanks)))
		} else if line != "" {
			return request{}, value.ValueErrorf("请求头这一行没有冒号：「%s」", line)
		}
	}
	return r, nil
}

func unescape(s string) value.Value { return outside.Text(percent.Decode(s)) }
