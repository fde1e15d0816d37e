// Package json is the module json.
package json

import (
	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares json.
func Module() module.Def {
	return module.Def{Help: "读写 JSON 文本和文件", Funcs: []*value.Builtin{
		value.Func("转文本(对象, 缩进=空)", "写成 JSON 文本；给了缩进就每项一行", toText),
		value.Func("解析(文本)", "把 JSON 文本读成字典、列表等值", parse),
		value.Func("有效(文本)", "是不是有效的 JSON 文本", valid),
		value.Func("读文件(路径)", "读一个 JSON 文件", arg.OnText(readFile)),
		value.Func("写文件(路径, 对象, 缩进=空)", "写一个 JSON 文件；写不成时原来的文件不受影响", arg.OnText(writeFile)),
	}}
}

func toText(rt *value.Runtime, args []value.Value) (value.Value, error) {
	text, err := Encode(rt, args[0], args[1])
	return value.Str(text), err
}

func parse(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !args[0].Is(value.KindText) {
		return value.Value{}, invalidError().WithHint("「解析」要传文本，得到了「" + args[0].TypeName() + "」")
	}
	return Decode(rt, args[0].Str())
}

func valid(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !args[0].Is(value.KindText) {
		return value.Value{}, value.TypeErrorf("「有效」要传文本（现在是「%s」）", rt.Show(args[0]))
	}
	_, err := Decode(rt, args[0].Str())
	if arg.Catchable(err) != nil {
		return value.False, nil
	}
	return value.True, err
}

func readFile(rt *value.Runtime, path string, _ []value.Value) (value.Value, error) {
	content, err := rt.World.ReadFile(path)
	if err != nil {
		return value.Value{}, outside.Error(err)
	}
	text, ok := source.DecodeText(content)
	if !ok {
		return value.Value{}, value.ValueErrorf("文件「%s」不是 UTF-8 编码，没法按文本读取", path).WithHint("请用编辑器把它另存为 UTF-8")
	}
	return Decode(rt, text)
}

func writeFile(rt *value.Runtime, path string, rest []value.Value) (value.Value, error) {
	text, err := EncodeStrictly(rt, rest[0], rest[1])
	if err != nil {
		return value.Value{}, err
	}
	return value.None, outside.Error(rt.World.WriteFile(path, text))
}
