package mcp

import (
	"fmt"
	"strings"
	"sync"
)

// A transcript collects what a program prints between two replies. Beyond maxOutput
// it keeps the start and the end, so the program never has to wait for a reader.
type transcript struct {
	mu         sync.Mutex
	head, tail []byte
	total      int
}

const halfOutput = maxOutput / 2

func (t *transcript) Write(text []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.total += len(text)
	room := min(halfOutput-len(t.head), len(text))
	t.head = append(t.head, text[:room]...)
	t.tail = append(t.tail, lastHalf(text[room:])...)
	if len(t.tail) > maxOutput {
		t.tail = append(t.tail[:0], lastHalf(t.tail)...)
	}
	return len(text), nil
}

func lastHalf(text []byte) []byte { return text[max(0, len(text)-halfOutput):] }

// take returns the text, and starts afresh.
func (t *transcript) take() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	head, tail, total := string(t.head), string(lastHalf(t.tail)), t.total
	t.head, t.tail, t.total = nil, nil, 0
	if total <= maxOutput {
		return head + tail
	}
	// This drops the characters that the cuts have split.
	head, tail = strings.ToValidUTF8(head, ""), strings.ToValidUTF8(tail, "")
	return fmt.Sprintf("%s\n…（输出太长，中间省略了 %d 字节）…\n%s", head, total-len(head)-len(tail), tail)
}
