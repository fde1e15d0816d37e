// Package codecs is the module 编码: base64, hexadecimal, URL escapes and character sets.
package codecs

import (
	"encoding/base64"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/percent"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares 编码.
func Module() module.Def {
	charset := newGBK()
	return module.Def{Help: "base64、十六进制、网址转义，以及 UTF-8 和 GBK", Funcs: []*value.Builtin{
		codec("base64编码(值)", "把文本、字节或整数列表写成 base64", data, 2, encodeBase64),
		codec("base64解码(值)", "把 base64 还原成字节", coded, 1, decodeBase64),
		codec("十六进制编码(值, 大写=假)", "每个字节写成两位十六进制数", data, 2, encodeHex),
		codec("十六进制解码(值)", "把十六进制还原成字节；空格、逗号和 0x 不算", coded, 1, decodeHex),
		codec("url编码(值, 保留斜杠=真)", "把不能放进网址的字符写成 %XX", anyText, 3, encodeURL),
		codec("url解码(值)", "还原 %XX；加号不变", onlyText, 1, decodeURL),
		codec("文本字节(值)", "文本的 UTF-8 字节", onlyText, 1, encodeUTF8),
		codec("字节文本(值)", "把 UTF-8 字节读成文本", data, 1, decodeUTF8),
		codec("GBK文本(值)", "把 GBK 字节读成文本", data, 3, charset.decode),
		codec("文本GBK(值)", "文本的 GBK 字节", onlyText, 1, charset.encode),
	}}
}

// An intake turns the first argument of the named function into bytes.
type intake func(rt *value.Runtime, function string, v value.Value) (string, error)

// A conversion gets those bytes and the other arguments.
type conversion func(input string, rest []value.Value) (value.Value, error)

// codec declares a function whose result is at most growth times as long as its input.
func codec(declaration, help string, take intake, growth int64, convert conversion) *value.Builtin {
	function, _, _ := strings.Cut(declaration, "(")
	return value.Func(declaration, help, func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		input, err := take(rt, function, args[0])
		if err == nil {
			err = rt.ReserveText(growth * int64(len(input)))
		}
		if err != nil {
			return value.Value{}, err
		}
		return convert(input, args[1:])
	})
}

func anyText(rt *value.Runtime, _ string, v value.Value) (string, error) { return arg.Text(rt, v) }

func onlyText(_ *value.Runtime, function string, v value.Value) (string, error) {
	if !v.Is(value.KindText) {
		return "", value.ValueErrorf("「%s」要传文本", function)
	}
	return v.Str(), nil
}

func data(rt *value.Runtime, function string, v value.Value) (string, error) {
	switch v.Kind() {
	case value.KindText:
		return v.Str(), nil
	case value.KindBytes:
		return v.Bytes(), nil
	case value.KindList:
		return fromNumbers(rt, function, v.List().Items())
	}
	return "", value.ValueErrorf("「%s」要传文本、字节或 0-255 的整数列表", function)
}

func fromNumbers(rt *value.Runtime, function string, numbers []value.Value) (string, error) {
	content := make([]byte, len(numbers))
	for i, n := range numbers {
		if !value.IsInteger(n) {
			return "", value.ValueErrorf("「%s」里第 %d 个不是 0-255 的整数：%s", function, i+1, rt.Show(n))
		}
		if content[i] = byte(arg.Clamp(n)); int(content[i]) != arg.Clamp(n) {
			return "", value.ValueErrorf("「%s」里第 %d 个超出范围（要 0-255）：%s", function, i+1, rt.Show(n))
		}
	}
	return string(content), nil
}

// coded is data that should be the output of an encoder.
func coded(rt *value.Runtime, function string, v value.Value) (string, error) {
	switch v.Kind() {
	case value.KindText:
		if v.Text().Len() != len(v.Str()) {
			return "", value.ValueErrorf("「%s」的内容应当是 base64 / 十六进制字符，但里面出现了非 ASCII 字符", function)
		}
	case value.KindBytes, value.KindList:
	default:
		return "", value.ValueErrorf("「%s」要传文本或字节", function)
	}
	return data(rt, function, v)
}

// malformed returns the error for input that is not in the named form.
func malformed(form, input string) error {
	const maxQuoted = 2000 // bytes
	if len(input) > maxQuoted {
		input = input[:maxQuoted] + "…"
	}
	return value.ValueErrorf("这不是合法的%s内容：%s", form, strings.ToValidUTF8(input, "\uFFFD"))
}

func encodeBase64(input string, _ []value.Value) (value.Value, error) {
	return value.Str(base64.StdEncoding.EncodeToString([]byte(input))), nil
}

func decodeBase64(input string, _ []value.Value) (value.Value, error) {
	content, err := base64.StdEncoding.DecodeString(input)
	if err != nil || strings.ContainsAny(input, "\r\n") {
		return value.Value{}, malformed(" base64 ", input)
	}
	return value.Bytes(string(content)), nil
}

func encodeHex(input string, rest []value.Value) (value.Value, error) {
	digits := hex.EncodeToString([]byte(input))
	if value.Truth(rest[0]) {
		digits = strings.ToUpper(digits)
	}
	return value.Str(digits), nil
}

func decodeHex(input string, _ []value.Value) (value.Value, error) {
	digits := input
	for _, noise := range []string{" ", "\t", "0x", "0X", ","} {
		digits = strings.ReplaceAll(digits, noise, "")
	}
	content, err := hex.DecodeString(strings.Repeat("0", len(digits)%2) + digits)
	if err != nil {
		return value.Value{}, malformed("十六进制", input)
	}
	return value.Bytes(string(content)), nil
}

func encodeURL(input string, rest []value.Value) (value.Value, error) {
	if value.Truth(rest[0]) {
		return value.Str(percent.Encode(input, "/")), nil
	}
	return value.Str(percent.Encode(input, "")), nil
}

func decodeURL(input string, _ []value.Value) (value.Value, error) {
	text := percent.Decode(input)
	if !utf8.ValidString(text) {
		return value.Value{}, malformed(" URL 编码", input)
	}
	return value.Str(text), nil
}

func encodeUTF8(input string, _ []value.Value) (value.Value, error) { return value.Bytes(input), nil }

func decodeUTF8(input string, _ []value.Value) (value.Value, error) {
	if !utf8.ValidString(input) {
		return value.Value{}, value.ValueErrorf("这些字节不是合法的 UTF-8 文本（可能被截断或本来就是二进制）")
	}
	return value.Str(input), nil
}
