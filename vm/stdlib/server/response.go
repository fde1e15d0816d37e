package server

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/value"
)

const plainText = "text/plain; charset=utf-8"

// phrase returns what follows a status code, which for the rarer ones is nothing.
func phrase(status int) string {
	switch status {
	case 200, 201, 202, 204, 301, 302, 303, 304, 307, 308, 400, 401, 403, 404, 405, 408, 409, 415, 429, 500, 501, 502, 503, 504:
		return " " + http.StatusText(status)
	case 413:
		return " Content Too Large"
	}
	return ""
}

// format returns a whole response. fields are header lines with their endings.
func format(status int, contentType, fields, body string) string {
	return fmt.Sprintf("HTTP/1.1 %d%s\r\nContent-Type: %s\r\n%sContent-Length: %d\r\nConnection: close\r\n\r\n",
		status, phrase(status), contentType, fields, len(body)) + body
}

func plainResponse(status int, body string) string { return format(status, plainText, "", body) }

func build(rt *value.Runtime, args []value.Value) (value.Value, error) {
	response, err := compose(rt, args[0], args[1], args[2], args[3])
	if args[1].Is(value.KindBytes) {
		return value.Bytes(response), err
	}
	return value.Str(response), err
}

// compose checks the parts of a response that a program gave, and joins them.
func compose(rt *value.Runtime, status, body, contentType, header value.Value) (string, error) {
	if body.IsNone() {
		body = value.Str("")
	}
	code, err := integer(status, "状态码")
	switch {
	case err != nil:
		return "", err
	case code < 100 || code > 599:
		return "", value.ValueErrorf("状态码要在 100–599 之间，现在是 %s", rt.Show(status))
	case !body.Is(value.KindText) && !body.Is(value.KindBytes):
		return "", value.TypeErrorf("「构造响应」的正文要是文本或字节，得到了「%s」", body.TypeName()).WithHint("先用 文本(…) 把它转成文本")
	case !contentType.Is(value.KindText):
		return "", value.TypeErrorf("「构造响应」的内容类型要是文本，得到了「%s」", contentType.TypeName())
	}
	if err := checkValue("Content-Type", contentType.Str()); err != nil {
		return "", err
	}
	fields, err := headerLines(rt, header)
	if err != nil {
		return "", err
	}
	content, _ := arg.Raw(rt, body) // a text or 字节 is taken as it is
	if err := rt.ReserveText(int64(len(plainResponse(code, "")) + len(contentType.Str()) + len(fields) + len(content))); err != nil {
		return "", err
	}
	return format(code, contentType.Str(), fields, content), nil
}

func headerLines(rt *value.Runtime, header value.Value) (string, error) {
	pairs, err := headerPairs(header)
	if err != nil {
		return "", err
	}
	var lines strings.Builder
	read := arg.NewReader(rt)
	for _, pair := range pairs {
		name, content := read.Text(pair[0]), read.Text(pair[1])
		switch {
		case read.Err != nil:
			return "", read.Err
		case slices.Contains([]string{"content-type", "content-length", "connection"}, strings.ToLower(name)):
			return "", value.ValueErrorf("「%s」由框架自己填，不要在「头」里再写一遍", name)
		case !httpguts.ValidHeaderFieldName(name):
			return "", value.ValueErrorf("响应头名「%s」不合法", name)
		}
		if err := cmp.Or(checkValue(name, content), rt.ReserveText(int64(lines.Len()+len(name)+len(content)))); err != nil {
			return "", err
		}
		lines.WriteString(name + ": " + content + "\r\n")
	}
	return lines.String(), nil
}

func checkValue(name, content string) error {
	if !httpguts.ValidHeaderFieldValue(content) {
		return value.ValueErrorf("响应头「%s」的值里有换行或控制字符", name)
	}
	return nil
}

func headerPairs(header value.Value) (pairs [][2]value.Value, err error) {
	switch header.Kind() {
	case value.KindNone:
	case value.KindDict:
		for name, content := range header.Table().All() {
			pairs = append(pairs, [2]value.Value{name, content})
		}
	case value.KindList:
		for _, item := range header.List().Items() {
			if !item.Is(value.KindList) {
				return nil, value.TypeErrorf("「头」列表里每一项都要是 `[名字, 值]`，得到了「%s」", item.TypeName())
			} else if item.List().Len() != 2 {
				return nil, value.ValueErrorf("「头」列表里每一项都要是 `[名字, 值]`（两项）")
			}
			pairs = append(pairs, [2]value.Value(item.List().Items()))
		}
	default:
		return nil, value.TypeErrorf("「头」要是一个字典或 `[名字, 值]` 的列表，得到了「%s」", header.TypeName())
	}
	return pairs, nil
}
