package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"jishi/bytecode/source"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// codeName names a program that is given as text.
const codeName = "<代码>"

type sourceArgs struct {
	Code *string `json:"code,omitempty" jsonschema:"程序的源码；和 path 给一个"`
	Path string  `json:"path,omitempty" jsonschema:"程序的文件；程序可以导入和读取同一目录里的文件"`
}

func (a sourceArgs) file() (*source.File, error) {
	switch {
	case a.Path == "" && a.Code != nil:
		return source.NewFile(codeName, *a.Code), nil
	case a.Path == "", a.Code != nil && *a.Code != "":
		return nil, errors.New("code 和 path 要给一个，而且只给一个")
	}
	// A device or a pipe might never end, or be the stream of messages itself.
	if info, err := os.Stat(a.Path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("「%s」不是普通的文件", a.Path)
	}
	return engine.ReadFile(a.Path)
}

type programArgs struct {
	sourceArgs
	Input string   `json:"input,omitempty" jsonschema:"标准输入的全部内容，输入() 一次读一行"`
	Args  []string `json:"args,omitempty" jsonschema:"命令行参数，即 系统.参数()"`
}

// worldConfig describes where a program lives. It never sees the server's own streams.
func (s *server) worldConfig(a programArgs, output io.Writer) world.Config {
	return world.Config{Stdin: strings.NewReader(a.Input), Stdout: output, Stderr: output, Args: a.Args, Env: s.Env}
}

// An outcome has the shape of [engine.Result.JSON].
type outcome struct {
	OK       bool            `json:"ok"`
	Value    json.RawMessage `json:"value,omitempty" jsonschema:"最后一条语句的值"`
	Error    *source.Error   `json:"error,omitempty" jsonschema:"还可能有 trace（由外到内的调用）、fix（可以照做的替换）和 cause"`
	Stdout   string          `json:"stdout"`
	Stderr   string          `json:"stderr,omitempty"`
	Duration float64         `json:"duration_ms"`
}

func outcomeOf(r engine.Result) *outcome {
	o := &outcome{OK: r.Error == nil, Value: r.Value, Error: engine.Abridge(r.Error, maxText, maxFrames), Stdout: r.Stdout, Duration: r.Milliseconds()}
	if o.OK && o.Value == nil {
		o.Value = json.RawMessage("null")
	}
	return o
}

func (s *server) runScript(ctx context.Context, args programArgs) (*outcome, error) {
	file, err := args.file()
	if err != nil {
		return nil, err
	}
	return s.whenFree(ctx, func() *outcome {
		var stderr transcript
		sandbox := engine.Sandbox{Timeout: s.RunTime, MaxOutput: maxScriptOut, Open: s.Trusted}
		o := outcomeOf(sandbox.Run(ctx, s.worldConfig(args, &stderr), engine.NewVM, file))
		o.Stderr = stderr.take()
		return o
	})
}

func (s *server) checkSource(ctx context.Context, args sourceArgs) (*outcome, error) {
	file, err := args.file()
	if err != nil {
		return nil, err
	}
	return s.whenFree(ctx, func() *outcome {
		start := time.Now()
		program := engine.New(world.New(world.Config{}), engine.NewVM)
		_, err := program.Load(file)
		result := engine.Result{Duration: time.Since(start)}
		if err = cmp.Or(err, program.Close()); err != nil {
			result.Error = engine.Describe(err)
		}
		return outcomeOf(result)
	})
}

// whenFree does work once fewer than maxScripts others do.
func (s *server) whenFree(ctx context.Context, work func() *outcome) (*outcome, error) {
	select {
	case s.scripts <- struct{}{}:
		defer func() { <-s.scripts }()
		return work(), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
