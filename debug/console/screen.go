package console

import (
	"cmp"

	"jishi/debug"
	"jishi/vm/world"
)

// A style is the parameter of an ANSI "select graphic rendition" sequence.
type style string

const (
	plain   style = ""
	heading style = "1;33"
	current style = "1"
	failure style = "31"
	faint   style = "2"
)

// A screen buffers the console's text. It writes through a World, so that a
// closed pipe or a full disk ends the session the way it ends a program.
type screen struct {
	out    *world.World
	colour bool
	err    error // the first failure
}

func newScreen(config Config) *screen {
	return &screen{out: world.New(world.Config{Stdout: config.Stdout, Stderr: config.Stderr}), colour: config.Colour}
}

func (s *screen) print(text string) { s.err = cmp.Or(s.err, s.out.Print([]byte(text))) }

func (s *screen) println(look style, lines ...string) {
	for _, line := range lines {
		if s.colour && look != plain {
			line = "\x1b[" + string(look) + "m" + line + "\x1b[0m"
		}
		s.print(line + "\n")
	}
}

// relay shows output that came as an event.
func (s *screen) relay(output debug.Output) {
	if output.Stream == debug.Stderr {
		s.err = cmp.Or(s.err, s.out.PrintError([]byte(output.Text)))
	} else {
		s.print(output.Text)
	}
}

// flush must come before anything that lets the program write.
func (s *screen) flush() error {
	s.err = cmp.Or(s.err, s.out.Flush())
	return s.err
}
