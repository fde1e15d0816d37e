package world

import (
	"bufio"
	"cmp"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Field is one line of a header.
type Field struct{ Name, Value string }

// A Request is an HTTP request and the rules for its reply. It fails with
// [Rejected] if a rule is broken, and with [BadStatus] as AnyStatus says.
type Request struct {
	Method, URL, Body string
	// Defaults go to every host that the request is sent on to. Header overrides
	// them, but may hold secrets and so stays with the origin of URL.
	Defaults, Header []Field

	Timeout        time.Duration // for connecting, and for each read; 0 for no limit on reads
	MaxSize        int64         // of the body, as sent and as inflated; 0 for no limit
	MaxRedirects   int
	AllowDowngrade bool   // follow a redirect from https to http
	Inflate        bool   // undo gzip and deflate
	AnyStatus      bool   // take a status outside 2xx for a reply
	Proxy          string // empty for the one that the environment names
	Direct         bool   // use no proxy at all
}

// spelled returns r as an effect's argument. Request holds nothing but plain data.
func (r Request) spelled() string { return fmt.Sprint(r) }

// A Response is the reply to a [Request].
type Response struct {
	Status int
	Header []Field // in the server's order and spelling
	Body   string
}

// Fetch makes a request and reads the whole reply.
func (w *World) Fetch(r Request) (Response, error) {
	route := w.route()
	return wait(w, w.guarded("访问网络", r.spelled()), func(ctx context.Context) (Response, error) {
		return route.fetch(ctx, r)
	})
}

// FetchAll makes requests, atOnce at a time, and gives their bodies.
func (w *World) FetchAll(requests []Request, atOnce int) (Batch, error) {
	var spelled []string
	for _, r := range requests {
		spelled = append(spelled, r.spelled())
	}
	route, room := w.route(), quota{limit: maxBatchSize}
	return wait(w, w.guarded("访问网络", spelled), func(ctx context.Context) (Batch, error) {
		return runBatch(ctx, len(requests), atOnce, func(i int) (string, error) {
			response, err := route.fetch(ctx, requests[i])
			if err = cmp.Or(err, room.take(int64(len(response.Body)))); err != nil {
				return "", err
			}
			return response.Body, nil
		})
	})
}

// Download stores the body of a reply at path, creating missing parents, and returns
// its size. The old file stays until the new one is complete. Only an error that
// concerns the file has a Path.
func (w *World) Download(r Request, path string) (int64, error) {
	route, name := w.route(), w.locate(path)
	return wait(w, w.guarded("访问网络", r.spelled(), path), func(ctx context.Context) (size int64, err error) {
		x, err := route.send(ctx, r)
		if err != nil {
			return 0, err
		}
		defer x.Close()
		if err = os.MkdirAll(filepath.Dir(name), 0o777); err == nil {
			err = replaceWhenComplete(name, func(f *os.File) error {
				size, err = x.copyBody(f)
				return err
			})
		}
		if err != nil && KindOf(err) == "" {
			err = classify(err, cmp.Or(path, "."))
		}
		return size, err
	})
}

func (ro route) fetch(ctx context.Context, r Request) (Response, error) {
	r.MaxSize = min(cmp.Or(r.MaxSize, maxFileSize), maxFileSize)
	x, err := ro.send(ctx, r)
	if err != nil {
		return Response{}, err
	}
	defer x.Close()
	var body strings.Builder
	_, err = x.copyBody(&body)
	return Response{x.response.StatusCode, x.header, body.String()}, err
}

// An exchange is a request whose reply has arrived up to its body.
type exchange struct {
	request  Request
	response *http.Response
	header   []Field
	line     *line
}

func (x *exchange) Close() error { return x.response.Body.Close() }

// send makes a request and follows its redirects.
func (ro route) send(ctx context.Context, r Request) (*exchange, error) {
	request, err := http.NewRequestWithContext(ctx, r.Method, r.URL, strings.NewReader(r.Body))
	if err != nil || request.URL.Hostname() == "" {
		return nil, failure("网址的写法不对")
	}
	request.Header = newHeader(r.Defaults, r.Header)
	line := &line{route: ro, request: r}
	client := http.Client{Transport: line, CheckRedirect: r.redirect}
	response, err := client.Do(request)
	if err != nil {
		return nil, networkFailure(err)
	}
	x := &exchange{r, response, line.header(response), line}
	if !r.AnyStatus && response.StatusCode/100 != 2 {
		_ = x.Close() // nothing more is wanted from it
		return nil, &Error{Kind: BadStatus, Detail: fmt.Sprintf("HTTP %d", response.StatusCode)}
	}
	return x, nil
}

func newHeader(fields ...[]Field) http.Header {
	header := http.Header{}
	for _, field := range slices.Concat(fields...) {
		header.Set(field.Name, field.Value)
	}
	return header
}

// redirect judges and prepares the next request of a chain.
func (r Request) redirect(next *http.Request, earlier []*http.Request) error {
	from, to := earlier[len(earlier)-1].URL, next.URL
	switch {
	case len(earlier) > r.MaxRedirects:
		return rejection("%s 跳转超过 %d 次（可能是重定向环）", from.Redacted(), r.MaxRedirects)
	case to.Scheme != "http" && to.Scheme != "https":
		return rejection("网址要以 http:// 或 https:// 开头，现在是「%s」", to.Redacted())
	case from.Scheme == "https" && to.Scheme == "http" && !r.AllowDowngrade:
		return rejection("「%s」想从 https 跳到 http（%s）—— 明文降级不安全，已拦下", from.Redacted(), to.Redacted())
	}
	to.RawQuery = strings.ReplaceAll(to.RawQuery, " ", "%20")
	if slices.ContainsFunc(earlier, func(e *http.Request) bool { return origin(e.URL) != origin(to) }) {
		r.Header = nil
	}
	if next.Header = newHeader(r.Defaults, r.Header); next.Method == http.MethodGet {
		next.Header.Del("Content-Type")
	}
	return nil
}

func origin(u *url.URL) string {
	port := "80"
	if u.Scheme == "https" {
		port = "443"
	}
	return u.Scheme + " " + strings.ToLower(u.Hostname()) + " " + cmp.Or(u.Port(), port)
}

// copyBody writes the body, inflated if the request asks for that. Of its errors,
// only those of the writer are not yet an [*Error].
func (x *exchange) copyBody(to io.Writer) (int64, error) {
	sent := bufio.NewReader(&measured{source: x.response.Body, limit: x.request.MaxSize, stage: "已经", explain: networkFailure})
	coding := strings.ToLower(x.response.Header.Get("Content-Encoding"))
	if !x.request.Inflate || !slices.Contains([]string{"gzip", "x-gzip", "deflate"}, coding) {
		return io.Copy(to, sent)
	}
	if _, err := sent.Peek(1); err == io.EOF {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	explain := func(err error) *Error {
		if e, ok := errors.AsType[*Error](err); ok {
			return e
		}
		return rejection("「%s」的响应解压失败：数据已损坏或不完整", x.response.Request.URL.Redacted())
	}
	inflated, err := inflate(sent, coding)
	if err != nil {
		return 0, explain(err)
	}
	return io.Copy(to, &measured{source: inflated, limit: x.request.MaxSize, stage: "解压后", explain: explain})
}

// inflate undoes a coding. "deflate" means the zlib format, but some servers leave
// out its wrapping, whose first two bytes RFC 1950 describes.
func inflate(body *bufio.Reader, coding string) (io.Reader, error) {
	if coding != "deflate" {
		return gzip.NewReader(body)
	}
	if b, err := body.Peek(2); err == nil && b[0]&0x0F == 8 && (int(b[0])<<8|int(b[1]))%31 == 0 {
		return zlib.NewReader(body)
	}
	return flate.NewReader(body), nil
}

// A measured reader fails once its source has given more than a limit, unless that is 0.
type measured struct {
	source      io.Reader
	size, limit int64
	stage       string // in the message
	explain     func(error) *Error
}

func (m *measured) Read(p []byte) (int, error) {
	n, err := m.source.Read(p)
	switch m.size += int64(n); {
	case m.limit > 0 && m.size > m.limit:
		return 0, rejection("响应太大（%s %d 字节，上限 %d 字节）", m.stage, m.size, m.limit)
	case err != nil && err != io.EOF:
		return n, m.explain(err)
	}
	return n, err
}
