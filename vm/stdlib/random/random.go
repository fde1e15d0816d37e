// Package random is the module 随机.
package random

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares 随机.
func Module() module.Def {
	return module.Def{Help: "随机数和随机挑选", Funcs: []*value.Builtin{
		value.Func("随机整数(最小, 最大)", "两端都包括在内的随机整数", drawing(integer)),
		value.Func("随机小数()", "从 0 到 1（不含）的随机小数", drawing(fraction)),
		value.Func("随机选择(序列)", "随机挑一个元素", drawing(choose)),
		value.Func("洗牌(序列)", "打乱了顺序的新列表", drawing(shuffle)),
		value.Func(`随机文本(长度, 字符集="字母数字")`, "随机的一段字母或数字", drawing(text)),
		value.Func("按权重(选项们, 权重们)", "随机挑一个选项，机会和权重成正比", drawing(weighted)),
	}}
}

// A generator is seeded from the world once and then belongs to the program's
// state, so random numbers take no room in a recording.
type generator struct {
	source     rand.ChaCha8
	*rand.Rand // over source; nil until seeded
}

// Save implements [value.Saver].
func (g *generator) Save(s *value.Snapshot) { value.Keep(s, g) }

type generatorKey struct{}

func drawing(draw func(rt *value.Runtime, g *generator, args []value.Value) (value.Value, error)) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		g := value.State(rt, generatorKey{}, func() *generator { return new(generator) })
		if g.Rand == nil {
			var seed [32]byte
			entropy, err := rt.World.Entropy(len(seed))
			if err != nil {
				return value.Value{}, outside.Error(err)
			}
			copy(seed[:], entropy)
			g.source.Seed(seed)
			g.Rand = rand.New(&g.source)
		}
		return draw(rt, g, args)
	}
}

func integer(rt *value.Runtime, g *generator, args []value.Value) (value.Value, error) {
	low, err := arg.Integer(rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	high, err := arg.Integer(rt, args[1])
	if err != nil {
		return value.Value{}, err
	}
	if low.IsInt() && high.IsInt() && low.Int() <= high.Int() {
		// The count wraps to 0 for the whole of int64, and to nothing else.
		if count := uint64(high.Int()-low.Int()) + 1; count != 0 {
			return value.Int(low.Int() + int64(g.Uint64N(count))), nil
		}
	}
	span := new(big.Int).Sub(high.BigInt(), low.BigInt())
	if span.Sign() < 0 {
		return value.Value{}, value.ValueErrorf("「随机整数」的下界 %s 比上界 %s 还大", rt.Show(low), rt.Show(high))
	}
	return value.BigInt(span.Add(g.upTo(span), low.BigInt())), nil
}

// upTo draws from 0 to most, inclusive.
func (g *generator) upTo(most *big.Int) *big.Int {
	bytes, n := make([]byte, (most.BitLen()+7)/8), new(big.Int)
	for {
		_, _ = g.source.Read(bytes) // never fails
		if n.SetBytes(bytes).Rsh(n, uint(8*len(bytes)-most.BitLen())).Cmp(most) <= 0 {
			return n
		}
	}
}

func fraction(_ *value.Runtime, g *generator, _ []value.Value) (value.Value, error) {
	return value.Float(g.Float64()), nil
}

func sequence(rt *value.Runtime, v value.Value) ([]value.Value, error) {
	if !v.Iterable() {
		return nil, value.TypeErrorf("「%s」不能当序列用，需要列表、文本、集合或字典", rt.Show(v))
	}
	return rt.Items(v)
}

func choose(rt *value.Runtime, g *generator, args []value.Value) (value.Value, error) {
	if args[0].Is(value.KindText) && args[0].Str() != "" {
		characters := args[0].Text()
		return rt.CharAt(characters, g.IntN(characters.Len())), nil
	}
	items, err := sequence(rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	if len(items) == 0 {
		return value.Value{}, value.ValueErrorf("不能从空序列里随机选择")
	}
	return items[g.IntN(len(items))], nil
}

func shuffle(rt *value.Runtime, g *generator, args []value.Value) (value.Value, error) {
	items, err := sequence(rt, args[0])
	if err == nil {
		err = rt.Reserve(int64(len(items)), value.ItemSize)
	}
	if err != nil {
		return value.Value{}, err
	}
	items = slices.Clone(items)
	g.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return value.NewList(items), nil
}

// alphabet returns "" for an unknown name.
func alphabet(name string) string {
	const lower, upper, digits = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	switch name {
	case "字母数字":
		return lower + upper + digits
	case "字母":
		return lower + upper
	case "小写字母":
		return lower
	case "大写字母":
		return upper
	case "数字":
		return digits
	}
	return ""
}

func text(rt *value.Runtime, g *generator, args []value.Value) (value.Value, error) {
	read, name := arg.NewReader(rt), "字母数字"
	if !args[1].IsNone() {
		name = read.Text(args[1])
	}
	letters := alphabet(name)
	if read.Err == nil && letters == "" {
		return value.Value{}, value.ValueErrorf("不认识的字符集「%s」（可用：字母数字 / 字母 / 小写字母 / 大写字母 / 数字）", name)
	}
	length := read.Int(args[0])
	if read.Err != nil {
		return value.Value{}, read.Err
	}
	if length < 0 {
		return value.Value{}, value.ValueErrorf("长度不能是负数（现在是 %d）", length)
	}
	if err := rt.ReserveText(int64(length)); err != nil {
		return value.Value{}, err
	}
	drawn := make([]byte, length)
	for part := range slices.Chunk(drawn, 1<<16) {
		for i := range part {
			part[i] = letters[g.IntN(len(letters))]
		}
		if err := rt.Poll(); err != nil {
			return value.Value{}, err
		}
	}
	return value.StrOf(drawn), nil
}

func weighted(rt *value.Runtime, g *generator, args []value.Value) (value.Value, error) {
	options, err := sequence(rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	given, err := sequence(rt, args[1])
	switch {
	case err != nil:
		return value.Value{}, err
	case len(options) == 0:
		return value.Value{}, value.ValueErrorf("不能从空序列里按权重挑元素")
	case len(options) != len(given):
		return value.Value{}, value.ValueErrorf("选项有 %d 个，权重有 %d 个 —— 两者要一样多", len(options), len(given))
	}
	sums, err := runningSums(rt, given)
	if err != nil {
		return value.Value{}, err
	}
	// Should rounding reach the total, the last option with any weight is chosen.
	total := sums[len(sums)-1]
	r := g.Float64() * total
	return options[slices.IndexFunc(sums, func(sum float64) bool { return sum > r || sum == total })], nil
}

func runningSums(rt *value.Runtime, weights []value.Value) ([]float64, error) {
	sums, total := make([]float64, len(weights)), 0.0
	for i, v := range weights {
		weight, err := arg.Number(rt, v)
		if err != nil {
			return nil, err
		}
		if weight < 0 {
			return nil, value.ValueErrorf("权重不能是负数")
		}
		total += weight
		sums[i] = total
	}
	switch {
	case total == 0:
		return nil, value.ValueErrorf("权重加起来要大于 0（全 0 等于没有可选项）")
	case math.IsInf(total, 0) || math.IsNaN(total):
		return nil, value.ValueErrorf("权重加起来要是有限的数")
	}
	return sums, nil
}
