package lineedit

import (
	"os"

	"github.com/peterh/liner"

	"jishi/vm/world"
)

// A keyboard reads the program's lines. On Windows liner takes key events from
// the console one at a time, so it needs no relay.
type keyboard struct{ *world.Lines }

func openKeyboard() (*liner.State, *keyboard, error) {
	return liner.NewLiner(), &keyboard{world.NewLines(os.Stdin)}, nil
}

func (*keyboard) relayLine() (stop func()) { return func() {} }

func (*keyboard) close() error { return nil }
