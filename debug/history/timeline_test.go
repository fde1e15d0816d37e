package history

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"jishi/bytecode/source"
	"jishi/vm/engine"
	"jishi/vm/probe"
	"jishi/vm/value"
	"jishi/vm/world"
)

// counting prints in each of its rounds, on line 3.
const counting = "令 表 = []\n遍历 号 在 范围(300)：\n    打印(号)\n"

// finished returns the history of a run of counting that has ended, and what it has printed.
func finished(t *testing.T, policy Policy) (*Timeline, *strings.Builder) {
	t.Helper()
	printed := new(strings.Builder)
	p := engine.New(world.New(world.Config{Stdout: printed}), engine.NewVM)
	topLevel, err := p.Load(source.NewFile("main.jsh", counting))
	equal(t, nil, err)
	timeline := New(p, Config{Policy: policy, Repeating: func(repeat func()) { repeat() }, OnPresent: func() {}})
	_, err = timeline.Run(topLevel)
	equal(t, nil, errors.Join(err, p.World.Flush()))
	timeline.End()
	_ = timeline.Leave() // nothing is left to unwind
	t.Cleanup(timeline.End)
	return timeline, printed
}

func equal(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// A roundFinder looks for the round in which 号 has a value.
type roundFinder struct {
	Indifferent
	timeline *Timeline
	wanted   int64
	at       probe.Moment
	seen     []int64
}

func (f *roundFinder) Begin()      { f.timeline.Arm(probe.AllDepths) }
func (f *roundFinder) Found() bool { return f.at != probe.Moment{} }

func (f *roundFinder) Statement(site probe.Site, _ int) error {
	if site.Line == 3 {
		round := f.timeline.Ref(0, "号").Get().Int()
		if f.seen = append(f.seen, round); round == f.wanted {
			f.at = f.timeline.Now()
		}
	}
	return nil
}

func findRound(t *testing.T, timeline *Timeline, round int64) *roundFinder {
	t.Helper()
	finder := &roundFinder{timeline: timeline, wanted: round}
	equal(t, nil, timeline.Search(Span{Until: timeline.AfterEnd()}, finder, func() error { return nil }))
	return finder
}

// visit calls look at a moment, and leaves the run there.
func visit(t *testing.T, timeline *Timeline, at probe.Moment, look func()) {
	t.Helper()
	err := timeline.Go(Appointment{At: at, Arrive: func(*value.Exception) error {
		look()
		return timeline.Leave()
	}})
	equal(t, true, errors.Is(err, errLeft))
}

func TestASearchSeesEachStatementOnceAndRepeatsNoOutput(t *testing.T) {
	t.Parallel()
	for _, every := range []int64{0, 1, 7, 100} {
		timeline, printed := finished(t, Policy{Every: every})
		before := printed.String()
		want, got := map[int64]int{}, map[int64]int{}
		for round := range int64(300) {
			want[round] = 1
		}
		for _, round := range findRound(t, timeline, -1).seen {
			got[round]++
		}
		equal(t, want, got)
		equal(t, nil, timeline.world.Flush())
		equal(t, before, printed.String())
	}
}

func TestASearchStartsNearby(t *testing.T) {
	t.Parallel()
	timeline, _ := finished(t, Policy{})
	if seen := findRound(t, timeline, 290).seen; len(seen) > nearby {
		t.Errorf("it has watched %d rounds to go back 10", len(seen))
	}
}

func TestASearchCanBeGivenUp(t *testing.T) {
	t.Parallel()
	timeline, _ := finished(t, Policy{})
	enough := errors.New("够了")
	err := timeline.Search(Span{Until: timeline.AfterEnd()}, &roundFinder{timeline: timeline}, func() error { return enough })
	equal(t, []bool{true, true}, []bool{errors.Is(err, enough), findRound(t, timeline, 5).Found()})
}

func TestAMomentIsTheSameInEachReplay(t *testing.T) {
	t.Parallel()
	timeline, _ := finished(t, Policy{Every: 7})
	for _, round := range []int64{150, 0, 299, 149} {
		at := findRound(t, timeline, round).at
		visit(t, timeline, at, func() {
			equal(t, []any{at, round, true}, []any{timeline.Now(), timeline.Ref(0, "号").Get().Int(), timeline.Past()})
		})
	}
}

func TestThinningKeepsTheFirstCheckpointAndTheNearOnesDense(t *testing.T) {
	t.Parallel()
	timeline := new(Timeline)
	for step := range time.Duration(10_000) {
		timeline.pace.worked = step
		if timeline.checkpoints = append(timeline.checkpoints, checkpoint{worked: step}); len(timeline.checkpoints) > maxCheckpoints {
			timeline.thin()
		}
	}
	equal(t, time.Duration(0), timeline.checkpoints[0].worked)
	for i, c := range timeline.checkpoints[1:] {
		if gap, distance := c.worked-timeline.checkpoints[i].worked, timeline.pace.worked-c.worked; gap > max(2, distance/2) {
			t.Errorf("a gap of %d at a distance of %d", gap, distance)
		}
	}
}

func TestTheReadingBuiltinsExist(t *testing.T) {
	t.Parallel()
	rt := engine.New(world.New(world.Config{}), engine.NewVM).Runtime
	for name := range strings.FieldsSeq(readingFunctions) {
		if !rt.Builtin(name).Is(value.KindBuiltin) {
			t.Errorf("%s is no built-in", name)
		}
	}
	methods := map[string]bool{}
	for _, ofKind := range rt.Library.Methods {
		for _, method := range ofKind {
			methods[method.Name] = true
		}
	}
	for name := range strings.FieldsSeq(readingMethods) {
		equal(t, []any{name, true, false}, []any{name, methods[name], IsWritingMethod(rt, name)})
	}
	equal(t, true, IsWritingMethod(rt, "追加"))
}
