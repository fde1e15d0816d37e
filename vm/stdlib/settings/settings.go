// Package settings is the module 配置: settings files, and dotted paths into nested dicts.
package settings

import (
	"errors"
	"fmt"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/json"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
	"jishi/vm/world"
)

// Module declares 配置.
func Module() module.Def {
	return module.Def{Help: "读写配置文件，按「甲.乙」这样的路径取放嵌套的字典", Funcs: []*value.Builtin{
		value.Func("读JSON(路径, 默认?)", "读一个 JSON 文件；文件不存在就给出默认", reader(decodeJSON)),
		value.Func("写JSON(路径, 数据, 缩进=2)", "写一个 JSON 文件；缩进 0 是写成一行", writer(encodeJSON)),
		value.Func(`读键值(路径, 默认?, 分隔符="=")`, "把每行一个「键 = 值」的文件读成字典", reader(decodePairs)),
		value.Func(`写键值(路径, 配置, 分隔符=" = ")`, "把字典写成每行一个「键 = 值」", writer(encodePairs)),
		value.Func("取(配置, 路径, 默认?)", "按路径取值；列表用下标，例如 服务器.0.端口", get),
		value.Func("设(配置, 路径, 值)", "按路径放好值的新字典；原来的不变", set),
		value.Func("合并(基础, 覆盖)", "逐层合并出的新字典；两边都有的以覆盖为准", merge),
		value.Func(`展开(配置, 前缀="")`, "只有一层的字典，键是各个值的路径", flatten),
	}}
}

// A file is a settings file that has been read.
type file struct{ path, text string }

func (f file) errorf(format string, args ...any) *value.Exception {
	return value.Errorf(source.FileError, "配置文件「%s」%s", f.path, fmt.Sprintf(format, args...))
}

// reader makes a function of a path, a default, and the options for decode.
func reader(decode func(rt *value.Runtime, f file, options []value.Value) (value.Value, error)) value.BuiltinFunc {
	return arg.OnText(func(rt *value.Runtime, path string, rest []value.Value) (value.Value, error) {
		f := file{path: path}
		content, err := rt.World.ReadFile(path)
		switch absent := world.KindOf(err) == world.NotFound; {
		case absent && rest[0].IsSet():
			return rest[0], nil
		case absent:
			return value.Value{}, f.errorf("不存在")
		case err != nil:
			return value.Value{}, outside.Failure(err, source.FileError, "读配置文件「"+path+"」失败")
		}
		var ok bool
		if f.text, ok = source.DecodeText(content); !ok {
			return value.Value{}, value.Errorf(source.FileError, "读配置文件「%s」失败：它不是 UTF-8 编码", path).
				WithHint("请用编辑器把它另存为 UTF-8")
		}
		return decode(rt, f, rest[1:])
	})
}

// writer makes a function of a path, the data, and an option for encode.
func writer(encode func(rt *value.Runtime, data, option value.Value) (string, error)) value.BuiltinFunc {
	return arg.OnText(func(rt *value.Runtime, path string, rest []value.Value) (value.Value, error) {
		text, err := encode(rt, rest[0], rest[1])
		if err != nil {
			return value.Value{}, err
		}
		return value.Str(path), outside.Failure(rt.World.WriteFileDurably(path, text), source.FileError, "写配置文件「"+path+"」失败")
	})
}

func decodeJSON(rt *value.Runtime, f file, _ []value.Value) (value.Value, error) {
	v, err := json.Parse(rt, f.text)
	if fault, ok := errors.AsType[*json.Fault](err); ok {
		err = f.errorf("不是合法的 JSON：%s：%s", fault.Place, fault.Reason).WithHint(fault.Hint)
	}
	return v, err
}

func encodeJSON(rt *value.Runtime, data, indent value.Value) (string, error) {
	if !value.IsInteger(indent) || arg.Clamp(indent) < 0 {
		return "", value.TypeErrorf("「缩进」要传 0 或正整数")
	} else if arg.Clamp(indent) == 0 {
		indent = value.None
	}
	text, err := json.EncodeStrictly(rt, data, indent)
	if e := arg.Catchable(err); e != nil {
		return "", value.ValueErrorf("这份数据没法写成 JSON：%s", e.Text).WithHint(e.Hint)
	}
	return text + "\n", err
}
