package regex

import (
	"errors"
	"strings"
	"testing"

	"jishi/vm/value"
)

// hopeless is a pattern that backtracks without end on hopelessSubject.
const hopeless = `(?:a|aa)+$`

var hopelessSubject = "!" + strings.Repeat("a", 80) + "!"

func findAllIn(rt *value.Runtime, pattern, subject string) (value.Value, error) {
	return rt.Call(Module().Value("正则").Instance().Field("查找全部"), value.Str(pattern), value.Str(subject))
}

func TestEndlessBacktrackingIsAnError(t *testing.T) {
	t.Parallel()
	_, err := findAllIn(new(value.Runtime), hopeless, hopelessSubject)
	if e, ok := errors.AsType[*value.Exception](err); !ok || !strings.HasPrefix(e.Text, "正则太复杂：") {
		t.Errorf("got %v, want the error for a pattern that is too complex", err)
	}
}

func TestSlowMatchCanBeInterrupted(t *testing.T) {
	t.Parallel()
	rt, stop := new(value.Runtime), errors.New("stop")
	rt.Post(func() error { return stop })
	if _, err := findAllIn(rt, hopeless, hopelessSubject); err != stop {
		t.Errorf("got %v, want the posted error", err)
	}
}
