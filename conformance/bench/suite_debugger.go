package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	hotLoop   = "debugger/hot_loop"
	hotRounds = 30_000_000
)

func debuggerSuite(l *lab) []table {
	hot := []job{{name: "hot_loop", program: hotLoop, args: []string{strconv.Itoa(hotRounds)}}}
	breakAt := func(mark string) string { return fmt.Sprintf("断点 %d", markedLine(hotLoop, mark)) }
	plain := l.withFlags("plain")
	return []table{{
		title:  "Workloads under the debugger",
		goal:   "in the mean, at most 1.05 with a breakpoint or recording, and 1.03 listening",
		format: milliseconds,
		jobs:   withUnusedFunction(jobsIn("workloads")),
		contenders: []contender{
			plain,
			l.withCommands("breakpoint", 1, "断点 2"),
			l.withFlags("recording", "--录制", "run.rec"),
			l.withFlags("listening", "--调试端口", "0"),
		},
	}, {
		title:  "A hot loop under the debugger",
		goal:   "at most 1.03 with an unreached breakpoint in it, and 5 with a watch",
		format: milliseconds,
		jobs:   hot,
		contenders: []contender{
			plain,
			l.withCommands("breakpoint", 1, breakAt("unreached")),
			l.withCommands("local watch", 2, breakAt("loop"), "继续", "监视 轮数"),
			l.withCommands("global watch", 2, breakAt("loop"), "继续", "监视 模数"),
		},
	}, {
		title:      "Hits of a breakpoint whose condition is false, the loop's own work included",
		goal:       "at least 10 million a second",
		format:     func(seconds float64) string { return fmt.Sprintf("%.1f million/s", hotRounds/seconds/1e6) },
		jobs:       hot,
		contenders: []contender{l.withCommands("i == -1", 1, breakAt("hot")+" 如果 i == -1")},
	}}
}

// withUnusedFunction puts a function that is never called before each program, with its body on line 2.
func withUnusedFunction(jobs []job) []job {
	for i, j := range jobs {
		source := "函数 从不调用()：\n    返回 0\n" + readProgram(j.program+".jsh")
		jobs[i].program = "unused"
		jobs[i].files = func() map[string]string { return map[string]string{"unused.jsh": source} }
	}
	return jobs
}

// jishiArgs returns the command line that does the job with the given flags.
func jishiArgs(j job, flags ...string) []string {
	return slices.Concat(flags, []string{j.program + ".jsh", "--"}, j.args)
}

// withFlags times jishi with flags before the program's name.
func (l *lab) withFlags(name string, flags ...string) contender {
	return contender{name, func(ctx context.Context, j job) (sample, error) {
		f, err := l.execute(ctx, l.jishi, jishiArgs(j, flags...))
		return sample{wallTime(f), f.stdout}, err
	}}
}

// withCommands times a session that is given commands from its entry stop on, and then runs to the
// end. It must pause as often as stated, the entry stop included.
func (l *lab) withCommands(name string, pauses int, commands ...string) contender {
	session := l.withFlags(name, "调试", "--命令", strings.Join(commands, "；")+"；继续")
	return contender{name, func(ctx context.Context, j job) (sample, error) {
		s, err := session.run(ctx, j)
		if err == nil {
			s.output, err = outputAfterLastCommand(s.output, pauses)
		}
		return s, err
	}}
}

// outputAfterLastCommand takes the program's output from the transcript of a session that went well.
func outputAfterLastCommand(transcript string, pauses int) (string, error) {
	const lastCommand = prompt + "继续\n"
	rest, ended := strings.CutSuffix(transcript, fmt.Sprintf("（程序正常结束，本次共暂停 %d 次）\n", pauses))
	i := strings.LastIndex(rest, lastCommand)
	// A refused command leaves nothing armed, which would look like a fast debugger.
	if !ended || i < 0 || strings.Contains(rest, "\n错误：") || !strings.Contains(rest, "\n已设断点") {
		return "", fmt.Errorf("unexpected transcript:\n%s", transcript)
	}
	// The debugger's own remarks, such as that a watch has ended, are lines in brackets.
	lines := slices.Collect(strings.Lines(rest[i+len(lastCommand):]))
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "（") })
	return strings.Join(lines, ""), nil
}
