package world

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"net/textproto"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/net/http/httpproxy"
)

const (
	// maxHeadSize bounds the head of a request or a reply.
	maxHeadSize = 1 << 20
	// connectTimeout applies to a request that sets no limit on its reads.
	connectTimeout = 10 * time.Second
)

// A route is what a World's environment says about reaching the network.
type route struct {
	proxies httpproxy.Config
	roots   string // the file of certificates to trust; empty for the system's
}

func (w *World) route() route {
	either := func(name string) string { return cmp.Or(w.getenv(name), w.getenv(strings.ToUpper(name))) }
	ro := route{proxies: httpproxy.Config{
		HTTPProxy: either("http_proxy"), HTTPSProxy: either("https_proxy"), NoProxy: either("no_proxy"),
		CGI: w.getenv("REQUEST_METHOD") != "",
	}}
	if path := w.getenv("JISHI_TLS_CA"); path != "" {
		ro.roots = w.locate(path)
	}
	return ro
}

// proxy returns the proxy through which r reaches target, or nil.
func (ro route) proxy(r Request, target *url.URL) (proxy *url.URL, err error) {
	switch {
	case r.Direct:
	case r.Proxy == "":
		proxy, err = ro.proxies.ProxyFunc()(target)
	case strings.Contains(r.Proxy, "://"):
		proxy, err = url.Parse(r.Proxy)
	default:
		proxy, err = url.Parse("http://" + r.Proxy)
	}
	if err != nil {
		return nil, failure("代理的地址不能用")
	}
	return proxy, nil
}

// trust returns the TLS settings, which always verify the server.
func (ro route) trust() (*tls.Config, error) {
	if ro.roots == "" {
		return &tls.Config{}, nil
	}
	pem, err := os.ReadFile(ro.roots)
	if err != nil {
		return nil, failure("读不了 JISHI_TLS_CA 指的文件（" + Reason(err) + "）")
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(pem) {
		return nil, failure("JISHI_TLS_CA 指的文件里没有 PEM 格式的证书")
	}
	return &tls.Config{RootCAs: roots}, nil
}

// A line carries one request and its redirects, each on a connection of its own.
type line struct {
	route     route
	request   Request
	current   atomic.Pointer[tappedConn]
	tunnelled bool // the present connection is encrypted above the tap
}

// RoundTrip implements [http.RoundTripper].
func (l *line) RoundTrip(request *http.Request) (*http.Response, error) {
	proxy, err := l.route.proxy(l.request, request.URL)
	if err != nil {
		return nil, err
	}
	secure := request.URL.Scheme == "https"
	l.tunnelled = secure && proxy != nil
	plain := &net.Dialer{Timeout: cmp.Or(l.request.Timeout, connectTimeout)}
	transport := &http.Transport{
		Proxy: http.ProxyURL(proxy), DialContext: l.tap(request.Context(), plain.DialContext),
		DisableKeepAlives: true, DisableCompression: true, MaxResponseHeaderBytes: maxHeadSize,
	}
	if secure || proxy != nil && proxy.Scheme == "https" {
		if transport.TLSClientConfig, err = l.route.trust(); err != nil {
			return nil, err
		}
		dialer := tls.Dialer{NetDialer: plain, Config: transport.TLSClientConfig}
		transport.DialTLSContext = l.tap(request.Context(), dialer.DialContext)
	}
	return transport.RoundTrip(request)
}

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// tap dials under the request's context: the one that a Transport passes outlives it.
func (l *line) tap(ctx context.Context, dial dialFunc) dialFunc {
	return func(_ context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		tapped := &tappedConn{Conn: conn, timeout: l.request.Timeout, copying: true}
		l.current.Store(tapped)
		return tapped, nil
	}
}

// header returns the fields of response as they came over the wire, since package
// http changes their spelling and forgets their order. Through a tunnel, its
// version is all there is.
func (l *line) header(response *http.Response) (fields []Field) {
	head := textproto.NewReader(bufio.NewReader(bytes.NewReader(l.current.Load().endCopy())))
	for interim := !l.tunnelled; interim; {
		status, _ := head.ReadLine()
		_, code, _ := strings.Cut(status, " ")
		interim, fields = strings.HasPrefix(code, "1") && response.StatusCode != http.StatusSwitchingProtocols, nil
		for text, _ := head.ReadContinuedLine(); text != ""; text, _ = head.ReadContinuedLine() {
			name, value, _ := strings.Cut(text, ":")
			fields = append(fields, Field{name, textproto.TrimString(value)})
		}
	}
	if l.tunnelled {
		for _, name := range slices.Sorted(maps.Keys(response.Header)) {
			fields = append(fields, Field{name, strings.Join(response.Header[name], ", ")})
		}
	}
	return fields
}

// A tappedConn fails when it has been idle for too long, and keeps a copy of what
// it reads at first.
type tappedConn struct {
	net.Conn
	mu      sync.Mutex
	timeout time.Duration // 0 for none
	copying bool
	copied  []byte
}

func (c *tappedConn) Read(p []byte) (int, error) {
	c.renew()
	n, err := c.Conn.Read(p)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.copying {
		c.copied = append(c.copied, p[:n]...)
	}
	return n, err
}

// Write also extends the read that waits for the reply to a long upload.
func (c *tappedConn) Write(p []byte) (int, error) {
	c.renew()
	return c.Conn.Write(p)
}

func (c *tappedConn) renew() {
	c.mu.Lock()
	defer c.mu.Unlock()
	var deadline time.Time
	if c.timeout > 0 {
		deadline = time.Now().Add(c.timeout)
	}
	_ = c.SetDeadline(deadline) // it fails only on a closed connection, as the next call will
}

func (c *tappedConn) endTimeout() {
	c.mu.Lock()
	c.timeout = 0
	c.mu.Unlock()
	c.renew()
}

func (c *tappedConn) endCopy() []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	copied := c.copied
	c.copying, c.copied = false, nil
	return copied
}

// networkFailure words what went wrong with a connection.
func networkFailure(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	if e, ok := errors.AsType[*net.DNSError](err); ok {
		return failure("域名解析不了（查不到「" + e.Name + "」的地址）")
	}
	if e, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return failure("证书校验没过（" + describeDistrust(e.Err) + "）")
	}
	timeout, _ := errors.AsType[net.Error](err)
	_, fromSystem := errors.AsType[syscall.Errno](err)
	_, badAddress := errors.AsType[*net.AddrError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded), timeout != nil && timeout.Timeout():
		return &Error{Kind: TimedOut, Detail: "请求超时（服务器迟迟没有回应）"}
	case errors.Is(err, errRefused):
		return failure("连不上服务器（对方拒绝）")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, errReset), errors.Is(err, syscall.EPIPE):
		return failure("连接被服务器断开了（响应还没收完）")
	case errors.Is(err, syscall.ENETUNREACH), errors.Is(err, syscall.EHOSTUNREACH):
		return failure("网络不通")
	case fromSystem:
		return failure(Reason(err))
	case badAddress:
		return failure("网址里的主机或端口不对")
	case notTLS, errors.Is(err, http.ErrSchemeMismatch):
		return failure("对方没有用 https，试试 http://")
	}
	return failure("服务器或代理没有给出有效的 HTTP 响应")
}

func describeDistrust(err error) string {
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return "证书不是发给这个域名的"
	}
	if e, ok := errors.AsType[x509.CertificateInvalidError](err); ok && e.Reason == x509.Expired {
		return "证书已过期或还没生效"
	}
	return "不认识签发它的机构；自己的根证书可以用环境变量 JISHI_TLS_CA 指定"
}
