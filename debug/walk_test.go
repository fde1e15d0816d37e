package debug_test

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/conformance/randprog"
	"jishi/debug"
	"jishi/debug/history"
	"jishi/vm/world"
)

var walks = flag.Int("walks", 60, "how many random programs to walk back and forth in")

// TestThePastIsWhatHappened steps through random programs, with input, clock and
// chance, and then walks back and forth at random. Each stop must be the same again.
func TestThePastIsWhatHappened(t *testing.T) {
	t.Parallel()
	for seed := range *walks {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			code := randprog.Programs(randprog.Options{Effects: true}).Example(seed)
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			var input strings.Builder
			for range 200 {
				fmt.Fprintln(&input, random.IntN(100))
			}
			w := &walker{random: random, code: code, driver: open(t, debug.Config{
				StopAtEntry: true, Messages: io.Discard, World: world.Config{Stdin: strings.NewReader(input.String())},
				History: history.Policy{Every: int64(seed % 4 * 3)},
			}, code+"断点()\n")}
			w.explore()
			printed := w.printed()
			for range 40 {
				w.move()
			}
			w.equal(printed, w.printed())
		})
	}
}

// A sight is all that a user can see at a stop.
type sight struct {
	Stack     []debug.Frame
	Variables [][]string
	Globals   map[string]string
}

type walker struct {
	*driver
	random *rand.Rand
	code   string
	sights []sight
	at     int // the present stop, or len(sights) at the scene of an error
}

func (w *walker) look() sight {
	s := sight{Stack: must(w.Stack(w.ctx, debug.Range{})).Items, Globals: map[string]string{}}
	for frame := range s.Stack {
		var rows []string
		for _, v := range must(w.Variables(w.ctx, debug.View{Frame: frame})) {
			rows = append(rows, v.Row())
		}
		s.Variables = append(s.Variables, rows)
	}
	for _, v := range must(w.Variables(w.ctx, debug.View{Scope: debug.Globals})) {
		s.Globals[v.Name] = v.Value
	}
	return s
}

// meddle evaluates something that changes the program, and may fail.
func (w *walker) meddle() {
	expressions := []string{"随机.随机整数(1, 9)", "改()", "列.追加(时间.时间戳() % 2 > 5)", "长度(列)"}
	_, _ = w.Evaluate(w.ctx, debug.Query{Expr: expressions[w.random.IntN(len(expressions))]})
}

// explore steps forward, edits the program now and then, and notes each sight.
func (w *walker) explore() {
	const most = 250
	lastLine := strings.Count(w.code, "\n") + 1
	for stop := w.start().stop(); stop.Reason != debug.Uncaught; stop = w.resume(debug.StepIn).stop() {
		if w.random.IntN(20) == 0 {
			w.meddle()
			must(w.Assign(w.ctx, debug.Assignment{Text: fmt.Sprint("丙 = ", w.random.IntN(9))}))
		}
		w.sights = append(w.sights, w.look())
		if stop.Frame.Line == lastLine || len(w.sights) == most {
			w.at = len(w.sights) - 1
			return
		}
	}
	w.at = len(w.sights)
	w.goTo(debug.ReverseContinue, 0)
}

func (w *walker) goTo(mode debug.Mode, want int) {
	w.t.Helper()
	w.resume(mode).stop()
	if diff := cmp.Diff(w.sights[want], w.look()); diff != "" {
		w.t.Fatalf("%s from stop %d should reach stop %d (-want +got):\n%s\n%s", mode, w.at, want, diff, w.code)
	}
	w.at = want
}

// nearest returns the next stop in a direction that matches, or -1.
func (w *walker) nearest(direction int, match func(sight) bool) int {
	for i := w.at + direction; i >= 0 && i < len(w.sights); i += direction {
		if match(w.sights[i]) {
			return i
		}
	}
	return -1
}

func (w *walker) move() {
	if w.at < len(w.sights)-1 && w.random.IntN(4) == 0 {
		w.meddle()
	}
	depth := len(w.sights[w.at].Stack)
	matches, modes := func(sight) bool { return true }, [2]debug.Mode{debug.StepBack, debug.StepIn}
	switch w.random.IntN(7) {
	case 0:
		w.askWhy()
		return
	case 1, 2:
		matches, modes = func(s sight) bool { return len(s.Stack) <= depth }, [2]debug.Mode{debug.StepBackOver, debug.StepOver}
	case 3, 4, 5:
		place := w.sights[w.random.IntN(len(w.sights))].Stack[0]
		if place.Function == "匿名函数" {
			return // the breakpoint might bind to the statement around it
		}
		b := must(w.Add(w.ctx, debug.Spec{Line: place.Line}))[0]
		defer w.Remove(w.ctx, debug.Selector{ID: b.ID})
		matches = func(s sight) bool { return s.Stack[0].Line == place.Line && s.Stack[0].Function != "匿名函数" }
		modes = [2]debug.Mode{debug.ReverseContinue, debug.Continue}
	}
	if next := w.nearest(1, matches); next >= 0 && w.random.IntN(3) > 0 {
		w.goTo(modes[1], next)
	} else {
		w.goTo(modes[0], max(0, w.nearest(-1, matches)))
	}
}

// askWhy checks the old and the new value of a global against what was seen going forward.
func (w *walker) askWhy() {
	name := []string{"甲", "乙", "文", "列", "表"}[w.random.IntN(5)]
	now, earlier := w.sights[w.at].Globals[name], w.sights[:w.at]
	before := w.nearest(-1, func(s sight) bool { return s.Globals[name] != now })
	if now == "" || before < 0 || earlier[before].Globals[name] == "" || strings.Contains(now, "…") {
		return
	}
	w.ok(w.Why(w.ctx, debug.Query{Frame: len(w.sights[w.at].Stack) - 1, Expr: name}))
	origin := w.stop().Origin
	// One step may hide several changes, of which the last is the origin.
	seenOld := origin != nil && slices.ContainsFunc(earlier[before:], func(s sight) bool { return s.Globals[name] == origin.Old })
	if origin == nil || origin.New != now || !seenOld && name == "文" {
		w.t.Fatalf("来源 %s at stop %d gave %v, but it went from %s to %s\n%s", name, w.at, origin, earlier[before].Globals[name], now, w.code)
	}
	w.goTo(debug.ReverseContinue, 0)
}

// TestTheEndIsWhereTheRunLeftOff reopens random programs, and steps back to their last statement.
func TestTheEndIsWhereTheRunLeftOff(t *testing.T) {
	t.Parallel()
	for seed := range *walks / 2 {
		code := randprog.Programs(randprog.Options{}).Example(seed)
		config := debug.Config{StopAtEntry: true, History: history.Policy{Every: int64(seed % 4 * 3)}}
		w := &walker{code: code, driver: open(t, config, code).start()}
		event := w.next()
		for ; event.Stop != nil && len(w.sights) < 500; event = w.resume(debug.StepIn).next() {
			w.sights = append(w.sights, w.look())
		}
		if event.Exit != nil && event.Exit.Error == nil {
			w.ok(w.Reopen(w.ctx))
			w.equal(debug.AtEnd, w.stop().Reason)
			w.goTo(debug.StepBack, len(w.sights)-1)
		}
	}
}
