package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

const longRun = "debugger/long_run"

func historySuite(l *lab) []table {
	short := job{name: "2 s in", program: longRun, args: []string{"2", "0"}}
	long := job{name: "20 s in", program: longRun, args: []string{"20", "0"}}
	heavy := job{name: "2 s in, a million lists", program: longRun, args: []string{"2", "1000000"}}
	breakEarly := fmt.Sprintf("断点 %d", markedLine(longRun, "early"))
	const heldDown = 20
	return []table{{
		title:  "Stepping back",
		goal:   "within 200 ms; with much data the first step may take longer",
		format: milliseconds,
		jobs:   []job{short, long, heavy},
		contenders: []contender{
			l.timeCommands("first", []string{"继续"}, "后退"),
			l.timeCommands("held down", []string{"继续", "后退"}, slices.Repeat([]string{"后退"}, heldDown)...),
		},
		runs: 1,
	}, {
		title:  "Searching the whole run backwards",
		goal:   "at most 5 times the run forward",
		format: milliseconds,
		jobs:   []job{short, heavy},
		contenders: []contender{
			l.timeCommands("forward", nil, "继续"),
			l.timeCommands("reverse", []string{"继续", breakEarly}, "反向继续"),
			l.timeCommands("origin", []string{"继续"}, "来源 截止"),
		},
		runs: 1,
	}}
}

// timeCommands starts a session with a breakpoint on the program's last line and gives it the
// commands of setup. Its cost is then the mean time of the timed commands, each of which must pause.
func (l *lab) timeCommands(name string, setup []string, timed ...string) contender {
	return contender{name, func(ctx context.Context, j job) (s sample, err error) {
		lastLine := strconv.Itoa(markedLine(j.program, "last"))
		c, err := startConsole(l.command(ctx, l.jishi, jishiArgs(j, "调试", "-b", lastLine)))
		if err != nil {
			return sample{}, err
		}
		defer func() { err = errors.Join(err, c.close()) }()
		for _, command := range setup {
			if _, err := c.send(command); err != nil {
				return sample{}, err
			}
		}
		for _, command := range timed {
			elapsed, err := c.timeToPause(command)
			if err != nil {
				return sample{}, err
			}
			s.cost += elapsed.Seconds() / float64(len(timed))
		}
		return s, nil
	}}
}
