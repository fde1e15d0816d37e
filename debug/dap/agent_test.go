package dap_test

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"jishi/debug"
	"jishi/debug/dap/remote"
)

func TestAStrangerLearnsNothing(t *testing.T) {
	t.Parallel()
	h := listen(t, save(t, service))
	c := h.dial(t)
	c.do("initialize", nil)
	for _, token := range []any{nil, "", "猜的", 7} {
		c.equal(remote.ErrWrongToken.Error(), c.refusal("attach", object{"token": token}))
	}
	for _, command := range []string{"launch", "setBreakpoints", "breakpointLocations", "threads", "pause", "terminate", "jishi/Source"} {
		c.equal("要先发带着 token 的 attach 请求", c.refusal(command, object{"program": h.program, "source": object{"path": h.program}}))
	}
	c.do("disconnect", object{"terminateDebuggee": true})
	c.equal(false, c.receive())
	c.contains("令牌不对", adapter(t).refusal("attach", object{"port": h.port, "token": "猜的"}))
	c.equal([]string{"entry 1"}, h.forwarded(t, true).moves("configurationDone"))
}

func TestStrangersStallNobody(t *testing.T) {
	t.Parallel()
	h := listen(t, save(t, service))
	var idle []*client
	for range 100 {
		c := h.dial(t)
		_, _ = io.WriteString(c.socket, "Content-Length: 100\r\n\r\n{") // it may have been driven out already
		idle = append(idle, c)
	}
	c := h.direct(t, true)
	c.equal([]string{"entry 1", "step 2"}, c.moves("configurationDone", "next"))
	for idle[0].receive() {
	}
	c.equal(false, idle[0].receive())
}

func TestAStrangerMaySendOnlySoMuch(t *testing.T) {
	t.Parallel()
	c := listen(t, save(t, service)).dial(t)
	const messages = 100
	_, _ = io.WriteString(c.socket, strings.Repeat(framed(strings.Repeat("a", 4<<10)), messages)) // it is cut off
	for c.receive() {
	}
	if c.lastSeen > messages/4 {
		t.Errorf("%d messages were answered", c.lastSeen)
	}
}

func TestOneClientAtATime(t *testing.T) {
	t.Parallel()
	h := listen(t, save(t, service))
	first := h.direct(t, true)
	first.moves("configurationDone")
	first.equal(debug.ErrAttached.Error(), adapter(t).refusal("attach", object{"port": h.port}))
	first.equal([]string{"step 2"}, first.moves("next"))
}

func TestTheTokenIsPrivateAndGoesWithTheAgent(t *testing.T) {
	t.Parallel()
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	var path string
	t.Run("while listening", func(t *testing.T) {
		path = filepath.Join(cache, "jishi", "debug", strconv.Itoa(listen(t, save(t, service)).port)+".token")
		if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode() != fs.FileMode(0o600) {
			t.Errorf("the token's file: %v, %v", info, err)
		}
	})
	if _, err := os.Stat(path); err == nil {
		t.Error("the token's file stays")
	}
}

func TestTheVariableReplacesTheFile(t *testing.T) {
	t.Setenv("JISHI_DEBUG_TOKEN", "口令")
	h := listen(t, save(t, service))
	h.dial(t).open("attach", h.program, object{"token": "口令"}).do("disconnect", nil)
	h.forwarded(t, true).do("disconnect", nil)
	t.Setenv("JISHI_DEBUG_TOKEN", "")
	c := adapter(t)
	c.contains("读不了令牌文件", c.refusal("attach", object{"port": h.port}))
}
