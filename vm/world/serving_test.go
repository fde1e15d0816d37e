package world

import (
	"bufio"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/iotest"
)

func FuzzReadRequest(f *testing.F) {
	for _, seed := range []string{
		"GET /甲?a=1 HTTP/1.1\r\nHost: a\r\n\r\nGET / HTTP/1.1\r\n\r\n",
		"POST / HTTP/1.1\r\nHost: a\r\ncontent-LENGTH:  3 \r\nExpect: 100-continue\r\n\r\n甲乙",
		"POST / HTTP/1.0\r\nContent-Length: 9\r\n\r\n甲",
		"POST / HTTP/1.1\r\nContent-Length: 99999999999999999999\r\n\r\n",
		"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n",
		"GET /\nHost: a",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, sent string) {
		visit := readRequest(bufio.NewReader(strings.NewReader(sent)), io.Discard)
		dripped := bufio.NewReaderSize(iotest.OneByteReader(strings.NewReader(sent)), 16)
		expect(t, "byte by byte", visit, readRequest(dripped, io.Discard))
		expect(t, "a refusal has a reason", visit.Status != 0, visit.Reason != "")
		if !strings.HasPrefix(sent, visit.Request) {
			t.Errorf("read %q, which was not sent", visit.Request)
		}
		if want, ok := plainRequest(sent); ok && visit.Status != http.StatusNotImplemented {
			expect(t, "request", Visit{Request: want}, visit)
		}
	})
}

// plainRequest returns the first request in sent, as net/http delimits it. ok is
// false if there is none, or if its head has a line that does not end in CRLF.
func plainRequest(sent string) (request string, ok bool) {
	in := bufio.NewReader(strings.NewReader(sent))
	parsed, err := http.ReadRequest(in)
	if err != nil {
		return "", false
	}
	if _, err := io.Copy(io.Discard, parsed.Body); err != nil {
		return "", false
	}
	rest, _ := io.ReadAll(in) // a text can always be read
	head, _, ended := strings.Cut(sent, "\r\n\r\n")
	return sent[:len(sent)-len(rest)], ended && strings.Count(head, "\n") == strings.Count(head, "\r\n")
}
