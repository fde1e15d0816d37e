package world

import (
	"crypto"
	_ "crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"
)

// stallingSite sends the head of a reply for /head, and otherwise nothing. It tells of each request.
func stallingSite(t *testing.T, onRequest func()) string {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/head" {
			succeed(t, http.NewResponseController(w).Flush())
		} else {
			onRequest()
		}
		<-r.Context().Done()
	}))
	t.Cleanup(site.Close)
	return site.URL
}

func TestWaitsForTheNetworkCanBeInterrupted(t *testing.T) {
	w := New(Config{Dir: t.TempDir()})
	defer w.Close()
	interrupt := func() { w.Interrupt(errors.New("stop")) }
	r := Request{Method: "GET", URL: stallingSite(t, interrupt)}
	stream, listener := must(w.OpenStream(Request{Method: "GET", URL: r.URL + "/head"})), must(w.Listen(0))
	for name, effect := range map[string]func() error{
		"fetch":    func() error { return errorOf(w.Fetch(r)) },
		"batch":    func() error { return errorOf(w.FetchAll([]Request{r}, 2)) },
		"download": func() error { return errorOf(w.Download(r, "file")) },
		"open":     func() error { return errorOf(w.OpenStream(r)) },
		"read":     func() error { go interrupt(); return errorOf(w.ReadStream(stream.Handle, 0)) },
		"serve":    func() error { go interrupt(); return errorOf(w.AwaitVisit(listener.Handle)) },
	} {
		expect(t, name, Interrupted, KindOf(effect()))
		w.ClearInterrupt()
	}
}

func TestClosedPortRefuses(t *testing.T) {
	w := New(Config{})
	listener := must(w.Listen(0))
	succeed(t, w.Release(listener.Handle))
	_, err := w.Fetch(Request{Method: "GET", URL: fmt.Sprint("http://127.0.0.1:", listener.Port)})
	expect(t, "reason", "连不上服务器（对方拒绝）", Reason(err))
}

func TestSandboxRefusesNetworkAndArchives(t *testing.T) {
	dir := t.TempDir()
	w := New(Config{Dir: dir, Sandbox: &Sandbox{Dir: dir}})
	r := Request{Method: "GET", URL: stallingSite(t, func() { t.Error("a request got out") }), Timeout: 1}
	for i, err := range []error{
		errorOf(w.Fetch(r)), errorOf(w.FetchAll([]Request{r}, 1)), errorOf(w.Download(r, "file")), errorOf(w.OpenStream(r)),
		errorOf(w.Listen(0)), w.Pack("a.zip", nil, false), w.Unpack("a.zip", "."),
	} {
		expect(t, fmt.Sprint("effect ", i), Refused, KindOf(err))
	}
}

func TestSandboxJudgesEachFileOfABatch(t *testing.T) {
	dir := filepath.Join(tree(t, map[string]string{"in/a": "abc", "beside": "secret"}), "in")
	w := New(Config{Dir: dir, Sandbox: &Sandbox{Dir: dir, MaxFile: 7}})
	batch := must(w.ReadFiles([]string{"a", "../beside", "a"}, 2))
	expect(t, "results", []string{"abc"}, batch.Results)
	expect(t, "reading", Refused, batch.Failure.Kind)
	expect(t, "digest", Refused, must(w.DigestFiles([]string{"../beside"}, crypto.SHA256, 1)).Failure.Kind)
	expect(t, "too much", "这一批加起来超过了 7 字节，请分几次来读", must(w.ReadFiles([]string{"a", "a", "a"}, 1)).Failure.Detail)
}
