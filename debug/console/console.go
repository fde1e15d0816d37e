// Package console is the debugger's command line. It turns typed commands into
// requests and events into text, and decides nothing about the program.
//
// It talks to a [debug.Debugger], so it is the same for a local session and for one in
// another process. [Launch] debugs a program in this one. A command is one row, in
// the file of its topic, of the table that commands.go joins. 帮助 and the manual are
// made from that table.
package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"jishi/debug"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// Config describes the user's side of a console.
type Config struct {
	Input Input
	// Stdout takes the whole session. Stderr takes what the program writes there.
	Stdout, Stderr io.Writer
	Colour         bool
	// Interruptible, if set, derives a context that the next Ctrl-C ends.
	Interruptible func(context.Context) (context.Context, context.CancelFunc)
	// Attached says that the program was running before the console came, and
	// should run on when the user leaves.
	Attached bool
}

// Launch debugs a program with breakpoints on some lines of its main file. The
// program writes to the console's streams. The error is one for [engine.Report].
func Launch(ctx context.Context, config Config, program debug.Config, lines []int) (err error) {
	program.World.Stdout, program.World.Stderr, program.Messages = config.Stdout, config.Stderr, config.Stdout
	session, err := debug.New(program)
	if err != nil {
		return err
	}
	defer func() {
		if closeErr := session.Close(); err == nil {
			err = closeErr
		}
	}()
	if err := SetLines(ctx, session, lines, config.Stderr); err != nil {
		return err
	}
	if err := session.Start(ctx); err != nil {
		return err
	}
	return Run(ctx, config, session)
}

// SetLines sets the breakpoints of a command line, and warns of those that cannot stop.
func SetLines(ctx context.Context, d debug.Debugger, lines []int, warnings io.Writer) error {
	specs := make([]debug.Spec, len(lines))
	for i, line := range lines {
		specs[i].Line = line
	}
	added, err := d.Add(ctx, specs...)
	if _, dead := splitDead(added); len(dead) > 0 {
		fmt.Fprintf(warnings, "%s，这几个断点不会触发\n", deadHint(dead))
	}
	return err
}

// A console is one conversation with the user.
type console struct {
	Config
	debugger debug.Debugger
	commands []command
	screen   *screen

	// ctx ends at Ctrl-C, and is then renewed from base.
	base, ctx context.Context
	release   context.CancelFunc

	stop        *debug.Stop // nil while the program runs
	frame       debug.Frame // the selected one
	last        func() error
	greeted     bool
	sceneOpen   bool // the error scene still lacks its last line
	untilEnd    bool // the user has asked for a stop at the end
	quitting    bool // the user has ended the program
	interrupted bool // Ctrl-C has ended the session
	detached    bool // the user has left an attached program
}

// Run converses with the user until the program, which must have been started,
// has ended or the user has detached. The error is one for [engine.Report].
func Run(ctx context.Context, config Config, d debug.Debugger) error {
	c := &console{Config: config, debugger: d, commands: commands(), screen: newScreen(config), base: ctx, release: func() {}}
	if c.Attached {
		c.commands = attachedCommands()
	}
	c.renew()
	defer func() { c.release() }()
	c.Input.prepare(c)
	for {
		event, err := d.Next(c.ctx)
		switch {
		case err != nil && c.wasInterrupted():
			err = c.interruptRun()
		case err != nil:
		case event.Output != nil:
			c.screen.relay(*event.Output)
		case event.Scene != nil:
			c.showScene(event.Scene)
		case event.Stop != nil:
			err = c.converse(event.Stop)
		case event.Exit != nil && event.Exit.Reopenable && c.wantsEnd():
			err = d.Reopen(ctx)
		case event.Exit != nil:
			return c.finish(event.Exit)
		}
		if err = cmp.Or(err, c.screen.flush()); err != nil || c.detached {
			return err
		}
	}
}

// renew listens for the next Ctrl-C, with no gap in which one could kill the process.
func (c *console) renew() {
	defer c.release()
	if c.ctx = c.base; c.Interruptible != nil {
		c.ctx, c.release = c.Interruptible(c.base)
	}
}

// wasInterrupted reports whether the user has pressed Ctrl-C since the last call.
func (c *console) wasInterrupted() bool {
	if c.ctx.Err() == nil || c.base.Err() != nil {
		return false
	}
	c.renew()
	return true
}

// interruptRun pauses the program, or ends it if no command could follow.
func (c *console) interruptRun() error {
	if c.interrupted || !c.Input.spent() {
		return c.debugger.Pause(c.base)
	}
	c.interrupted = true
	return c.leave("")
}

// converse shows a stop, and takes commands until one lets the program go.
func (c *console) converse(stop *debug.Stop) error {
	c.stop, c.frame = stop, stop.Frame
	failed := stop.Reason == debug.Uncaught
	if !failed {
		c.showStop(stop)
	}
	for c.stop != nil {
		if err := c.screen.flush(); err != nil {
			return err
		}
		c.wasInterrupted() // a Ctrl-C that came too late to matter
		if failed && !c.Input.remains(c.ctx) {
			return c.resume(debug.Continue)
		}
		if c.sceneOpen {
			c.sceneOpen = false
			c.screen.println(plain, "（"+stop.Error.Chain()+" —— 现场还在，可以用 变量、查看、来源、后退 等命令检查；「继续」或「退出」结束）")
		}
		line, err := c.Input.read(c)
		switch {
		case err == nil:
			c.execute(line)
		case errors.Is(err, errSpent):
			c.screen.println(plain, "（命令用完了，自动继续）")
			if c.Attached {
				return c.leave("")
			}
			return c.resume(debug.Continue)
		case errors.Is(err, io.EOF):
			c.screen.println(plain, "（输入结束了）")
			return c.leave("")
		case c.wasInterrupted():
			c.interrupted = true
			return c.leave("")
		default:
			return fmt.Errorf("读不了命令：%s", world.Reason(err))
		}
	}
	return nil
}

func (c *console) showStop(stop *debug.Stop) {
	c.screen.println(plain, "")
	c.screen.println(heading, stop.Header())
	c.screen.println(current, stop.SourceRow())
	c.screen.println(plain, stop.Details()...)
	if stop.Reason == debug.SteppedOnce {
		listing, err := c.debugger.Instructions(c.base, 0)
		if c.complain(err); err == nil {
			c.showListing(listing, 0)
		}
	}
	if !c.greeted {
		c.greeted = true
		c.screen.println(faint, "（输入「帮助」看命令）")
	}
}

func (c *console) showScene(scene *debug.Scene) {
	lines := scene.Lines()
	c.screen.println(plain, "")
	c.screen.println(failure, lines[0])
	c.screen.println(plain, lines[1:]...)
	c.sceneOpen = len(scene.Stack) > 0
}

func (c *console) finish(exit *debug.Exit) error {
	if c.interrupted {
		return engine.Exitf(engine.StatusInterrupted, "\n调试会话被中断")
	}
	if c.untilEnd && !exit.Reopenable && !exit.Quit && exit.Error == nil {
		c.screen.println(plain, "（没有历史可回，所以没停在结尾；只有「--执行器 vm」记录历史）")
	}
	if c.sceneOpen {
		c.screen.println(plain, debug.SceneEnding)
	}
	if ending := exit.Ending(); ending != "" {
		c.screen.println(plain, ending)
	}
	return cmp.Or(c.screen.flush(), exit.Err())
}
