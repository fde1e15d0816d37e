package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// maxCommandOutput bounds what is kept of each of a command's two streams.
const maxCommandOutput = 256 << 20

// A Command is a program with its arguments or, if it has no Words, a line for the shell.
type Command struct {
	Words []string
	Line  string
}

// CommandOptions apply to each command of [World.Run].
type CommandOptions struct {
	Timeout       time.Duration
	AtOnce        int // how many run side by side; at least 1
	DiscardOutput bool
}

// A CommandResult is how a command ended.
type CommandResult struct {
	Stdout, Stderr string
	Status         int // minus the signal's number if one ended it
}

// Run runs commands, with empty input, and returns their results in order or the
// failure of the earliest that had one. A command that takes too long is killed
// with all it has started, and fails with [TimedOut].
func (w *World) Run(commands []Command, o CommandOptions) ([]CommandResult, error) {
	var spelled []string
	for _, c := range commands {
		spelled = append(append(spelled, c.Line, strconv.Itoa(len(c.Words))), c.Words...)
	}
	// The commands run on other goroutines, while the debugger may change the World.
	launch := w.launcher()
	e := w.guarded("执行命令", spelled, o.Timeout, o.DiscardOutput)
	return wait(w, e, func(ctx context.Context) ([]CommandResult, error) {
		results, failures := make([]CommandResult, len(commands)), make([]error, len(commands))
		var group errgroup.Group
		group.SetLimit(max(o.AtOnce, 1))
		for i, c := range commands {
			group.Go(func() error {
				results[i], failures[i] = launch.run(ctx, c, o)
				return nil
			})
		}
		_ = group.Wait() // the order of failures matters, not their timing
		return results, cmp.Or(failures...)
	})
}

// OpenOnDesktop hands a file or URL to the desktop, and does not wait for it.
func (w *World) OpenOnDesktop(target string) error {
	return w.perform(w.guarded("启动别的程序", target), func() error {
		// A name that starts with a dash would be taken for an option.
		if !strings.Contains(target, "://") {
			target = w.locate(target)
		} else if strings.HasPrefix(target, "-") {
			return failure("网址不能以「-」开头")
		}
		cmd, err := w.launcher().prepare(Command{Words: append(desktopOpener(), target)})
		if err != nil {
			return err
		}
		if err := cmd.Start(); err != nil {
			return err
		}
		go func() { _ = cmd.Wait() }() // only so that it leaves no zombie
		return nil
	})
}

// A launcher starts programs in a World's directory and environment.
type launcher struct {
	dir        string
	env        []string
	searchPath []string
}

func (w *World) launcher() launcher {
	// A nil environment would mean the process's own.
	l := launcher{dir: w.dir, env: append([]string{}, w.env...)}
	for _, dir := range filepath.SplitList(cmp.Or(w.getenv("PATH"), defaultSearchPath)) {
		l.searchPath = append(l.searchPath, w.locate(dir))
	}
	return l
}

func (l launcher) prepare(c Command) (*exec.Cmd, error) {
	cmd := systemCommand(c)
	cmd.Dir, cmd.Env, cmd.Path = l.dir, l.env, cmd.Args[0]
	if strings.ContainsAny(cmd.Path, "/"+string(filepath.Separator)) {
		return cmd, nil
	}
	for _, dir := range l.searchPath {
		if found, err := exec.LookPath(filepath.Join(dir, cmd.Path)); err == nil {
			cmd.Path = found
			return cmd, nil
		}
	}
	return nil, &Error{Kind: NotFound, Path: cmd.Path, Detail: "找不到程序「" + cmd.Path + "」"}
}

func (l launcher) run(ctx context.Context, c Command, o CommandOptions) (result CommandResult, err error) {
	if err := ctx.Err(); err != nil {
		return result, err
	}
	cmd, err := l.prepare(c)
	if err != nil {
		return result, err
	}
	var pipes [2]io.ReadCloser
	if !o.DiscardOutput {
		if pipes[stdout], err = cmd.StdoutPipe(); err != nil {
			return result, err
		}
		if pipes[stderr], err = cmd.StderrPipe(); err != nil {
			return result, cmp.Or(err, pipes[stdout].Close())
		}
	}
	if err := cmd.Start(); err != nil {
		return result, err
	}

	ctx, cancel := context.WithTimeoutCause(ctx, o.Timeout, &Error{Kind: TimedOut, Detail: "命令执行超时"})
	defer cancel()
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	spare := context.AfterFunc(ctx, func() { killGroup(cmd.Process) })
	if !o.DiscardOutput {
		errorText := make(chan string)
		go func() { errorText <- drain(ctx, pipes[stderr], abort) }()
		result.Stdout = drain(ctx, pipes[stdout], abort)
		result.Stderr = <-errorText
	}
	err = cmd.Wait()
	if !spare() {
		return result, context.Cause(ctx)
	}
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return result, err
	}
	result.Status = exitStatus(cmd.ProcessState)
	return result, nil
}

// drain reads a command's stream until it ends or ctx is done.
func drain(ctx context.Context, pipe io.ReadCloser, abort context.CancelCauseFunc) string {
	// A process that left the command's group could hold the pipe open for ever.
	defer context.AfterFunc(ctx, func() { _ = pipe.Close() })()
	var text strings.Builder
	n, err := io.Copy(&text, io.LimitReader(pipe, maxCommandOutput+1))
	if n > maxCommandOutput {
		err = failure(fmt.Sprintf("命令的输出超过了 %d MiB", maxCommandOutput>>20))
	}
	if err != nil {
		abort(err)
	}
	return text.String()
}
