package mcp

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jishi/conformance/script"
)

// TestDialogues runs the scripts in testdata. The input of each is a dialogue: a line
// with a tool and its arguments, then one with the result as [client.expect] takes it.
// A call gets the case's main file or the latest session unless it names another, and
// DIR stands for the case's folder.
func TestDialogues(t *testing.T) {
	t.Parallel()
	for _, path := range must(filepath.Glob("testdata/*.txt")) {
		for _, c := range script.Load(t, path) {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".txt")+"/"+c.Name, func(t *testing.T) {
				t.Parallel()
				converse(connect(t, patient()), c.Dir(t), c.Input)
			})
		}
	}
}

func converse(c *client, dir, dialogue string) {
	var session any
	dialogue = strings.ReplaceAll(strings.TrimSpace(dialogue), "DIR", filepath.ToSlash(dir))
	for turn := range slices.Chunk(strings.Split(dialogue, "\n"), 2) {
		tool, given, _ := strings.Cut(turn[0], " ")
		args := parse[object](given)
		name, implied := "session_id", session
		if tool == "debug_start" || tool == "run_script" || tool == "check_source" {
			name, implied = "path", filepath.Join(dir, script.MainFile)
		}
		if _, named := args[name]; !named && args["code"] == nil && tool != "describe_language" {
			args[name] = implied
		}
		if result := c.expect(tool, args, turn[1]); tool == "debug_start" {
			session = result["session_id"]
		}
	}
}
