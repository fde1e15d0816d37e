// Package ids is the module 标识: version 4 UUIDs.
package ids

import (
	"encoding/base64"
	"encoding/hex"
	"strings"

	"github.com/google/uuid"

	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares 标识.
func Module() module.Def {
	return module.Def{Help: "随机的唯一标识（UUID）", Funcs: []*value.Builtin{
		value.Func("唯一标识(去掉横线=假)", "十六进制的 UUID，36 个字符；去掉横线是 32 个", fresh(hexadecimal)),
		value.Func("唯一标识短()", "22 个字符的 UUID，可以放进网址", fresh(short)),
		value.Func("唯一标识字节()", "UUID 的 16 个字节，是整数的列表", fresh(numbers)),
	}}
}

// fresh makes a function that presents a new UUID.
func fresh(present func(id uuid.UUID, args []value.Value) value.Value) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		entropy, err := rt.World.Entropy(len(uuid.UUID{}))
		if err != nil {
			return value.Value{}, outside.Error(err)
		}
		id, err := uuid.NewRandomFromReader(strings.NewReader(entropy))
		return present(id, args), err
	}
}

func hexadecimal(id uuid.UUID, args []value.Value) value.Value {
	if value.Truth(args[0]) {
		return value.Str(hex.EncodeToString(id[:]))
	}
	return value.Str(id.String())
}

func short(id uuid.UUID, _ []value.Value) value.Value {
	return value.Str(base64.RawURLEncoding.EncodeToString(id[:]))
}

func numbers(id uuid.UUID, _ []value.Value) value.Value {
	items := make([]value.Value, len(id))
	for i, b := range id {
		items[i] = value.Int(int64(b))
	}
	return value.NewList(items)
}
