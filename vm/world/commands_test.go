package world

import (
	"strings"
	"testing"
	"time"
)

func TestCommands(t *testing.T) {
	dir := tree(t, nil)
	got, err := New(Config{Dir: dir, Env: []string{"A=1"}}).Run([]Command{
		{Line: "pwd; echo $A$HOME >&2; exit 3"},
		{Words: []string{"echo", "$A;", "*"}},
		{Line: "kill -TERM $$"},
		{Line: "cat"},
		{Line: "yes | head -n 100000 >&2; echo done"},
	}, CommandOptions{Timeout: time.Minute, AtOnce: 2})
	succeed(t, err)
	expect(t, "results", []CommandResult{
		{Stdout: dir + "\n", Stderr: "1\n", Status: 3},
		{Stdout: "$A; *\n"},
		{Status: -15},
		{},
		{Stdout: "done\n", Stderr: strings.Repeat("y\n", 100000)},
	}, got)
}

func TestEarliestFailureWins(t *testing.T) {
	_, err := New(Config{}).Run([]Command{{Line: "sleep 60"}, {Words: []string{"没有这个程序"}}},
		CommandOptions{Timeout: 50 * time.Millisecond, AtOnce: 2})
	expect(t, "kind", TimedOut, KindOf(err))
}

func TestTimeoutKillsWhatTheCommandStarted(t *testing.T) {
	dir := tree(t, nil)
	w := New(Config{Dir: dir})
	// The survivor would answer the file "go" with the file "alive".
	survivor := Command{Line: "(until [ -e go ]; do sleep 0.01; done; echo > alive) & wait"}
	expect(t, "kind", TimedOut, KindOf(errorOf(w.Run([]Command{survivor}, CommandOptions{Timeout: 50 * time.Millisecond}))))
	succeed(t, w.WriteFile("go", ""), w.Sleep(100*time.Millisecond))
	expect(t, "files", map[string]string{"go": ""}, contents(t, dir))
}
