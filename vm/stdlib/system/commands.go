package system

import (
	"strings"
	"unicode/utf8"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/codecs"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
	"jishi/vm/world"
)

const minTimeout = 0.1 // seconds

// commandOf takes a list as a program with its arguments, which no shell sees, and
// anything else as a line for the shell.
func commandOf(rt *value.Runtime, v value.Value) (world.Command, error) {
	read := arg.NewReader(rt)
	if !v.Is(value.KindList) {
		line := read.Text(v)
		return world.Command{Line: line}, read.Err
	}
	var c world.Command
	for _, word := range v.List().Items() {
		c.Words = append(c.Words, read.Text(word))
	}
	if len(c.Words) == 0 {
		return c, value.ValueErrorf("命令列表不能是空的")
	}
	return c, read.Err
}

// run runs the commands given. It adds the timeout to options.
func run(rt *value.Runtime, given []value.Value, timeout value.Value, options world.CommandOptions) ([]world.CommandResult, error) {
	seconds, err := arg.Number(rt, timeout)
	if err != nil {
		return nil, err
	}
	if !(seconds >= minTimeout) {
		seconds = minTimeout
	}
	options.Timeout = outside.Duration(seconds)
	commands := make([]world.Command, len(given))
	for i, v := range given {
		if commands[i], err = commandOf(rt, v); err != nil {
			return nil, err
		}
	}
	results, err := rt.World.Run(commands, options)
	if world.KindOf(err) == world.TimedOut {
		return nil, value.Errorf(source.RuntimeError, "命令执行超过 %.6g 秒，已终止", seconds)
	}
	return results, outside.Failure(err, source.RuntimeError, "执行命令失败")
}

func output(rt *value.Runtime, args []value.Value) (value.Value, error) {
	results, err := run(rt, args[:1], args[1], world.CommandOptions{})
	if err != nil {
		return value.Value{}, err
	}
	return rt.Concat(outside.Text(results[0].Stdout).Text(), outside.Text(results[0].Stderr).Text())
}

func status(rt *value.Runtime, args []value.Value) (value.Value, error) {
	results, err := run(rt, args[:1], args[1], world.CommandOptions{DiscardOutput: true})
	if err != nil {
		return value.Value{}, err
	}
	return value.Int(int64(results[0].Status)), nil
}

func details(rt *value.Runtime, args []value.Value) (value.Value, error) {
	encoding, err := arg.Text(rt, args[2])
	if err != nil {
		return value.Value{}, err
	}
	decode, err := decoderFor(rt, encoding)
	if err != nil {
		return value.Value{}, err
	}
	results, err := run(rt, args[:1], args[1], world.CommandOptions{})
	if err != nil {
		return value.Value{}, err
	}
	return describe(results[0], decode), nil
}

func inParallel(rt *value.Runtime, args []value.Value) (value.Value, error) {
	commands, workers, err := outside.Batch(rt, "并行执行", "命令们", args[0], args[1])
	if err != nil {
		return value.Value{}, err
	}
	results, err := run(rt, commands, args[2], world.CommandOptions{AtOnce: workers})
	if err != nil {
		return value.Value{}, err
	}
	decode, err := decoderFor(rt, "自动")
	if err != nil {
		return value.Value{}, err
	}
	described := make([]value.Value, len(results))
	for i, r := range results {
		described[i] = describe(r, decode)
	}
	return value.NewList(described), nil
}

// A decoder makes a text of a command's output.
type decoder func(output string) value.Value

func decoderFor(rt *value.Runtime, encoding string) (decoder, error) {
	switch strings.ToLower(strings.TrimSpace(encoding)) {
	case "utf-8", "utf8":
		return outside.Text, nil
	case "gbk":
		return codecs.FromGBK, nil
	case "自动":
		p, err := rt.World.Platform()
		if world.KindOf(err) == world.Refused {
			err = nil // so is the command, in words that say more
		}
		return func(output string) value.Value {
			if p.ConsoleIsGBK && !utf8.ValidString(output) {
				return codecs.FromGBK(output)
			}
			return outside.Text(output)
		}, outside.Error(err)
	}
	return nil, value.ValueErrorf("不认识的输出编码「%s」（可用：自动 / utf-8 / gbk）", encoding)
}

func describe(r world.CommandResult, decode decoder) value.Value {
	return module.Record([]string{"输出", "错误", "退出码"}, decode(r.Stdout), decode(r.Stderr), value.Int(int64(r.Status)))
}
