package repl

import (
	"os"
	"path/filepath"
	"strings"
)

const (
	historyName = "repl_history.txt"
	maxHistory  = 1000 // lines that carry over to the next session
)

// A history is the lines that the user has typed, in this session and earlier ones.
// Keeping them is a convenience, so a file that cannot be used is passed over.
type history struct {
	path  string // empty if there is no home directory
	lines []string
}

func openHistory() *history {
	dir := os.Getenv("JISHI_HOME")
	if dir == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return &history{}
		}
		dir = filepath.Join(home, ".jishi")
	}
	h := &history{path: filepath.Join(dir, historyName)}
	content, _ := os.ReadFile(h.path)
	h.lines = strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' || r == '\r' })
	if surplus := len(h.lines) - maxHistory; surplus > 0 {
		h.lines = h.lines[surplus:]
		h.write(os.O_TRUNC, strings.Join(h.lines, "\n"))
	}
	return h
}

// add saves line at once, so that sessions side by side both keep theirs.
func (h *history) add(line string) {
	if strings.TrimSpace(line) != "" {
		h.lines = append(h.lines, line)
		h.write(os.O_APPEND, line)
	}
}

func (h *history) write(mode int, text string) {
	if h.path == "" || os.MkdirAll(filepath.Dir(h.path), 0o755) != nil {
		return
	}
	// People type secrets, so the file is the owner's alone.
	if f, err := os.OpenFile(h.path, os.O_WRONLY|os.O_CREATE|mode, 0o600); err == nil {
		_, _ = f.WriteString(text + "\n")
		_ = f.Close()
	}
}
