package conformance

import (
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"context"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/bytecode/source"
	"jishi/conformance/script"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// testSite serves what the scripts in testdata/network.txt ask for.
func testSite() http.Handler {
	site := http.NewServeMux()
	site.HandleFunc("/echo/", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, "%s %s %q", r.Method, r.RequestURI, body)
		for name := range strings.FieldsSeq(r.Header.Get("Show") + " Content-Type X-Token") {
			if content := r.Header.Get(name); content != "" {
				fmt.Fprintf(w, " %s=%q", name, content)
			}
		}
	})
	site.HandleFunc("/status/{code}", func(w http.ResponseWriter, r *http.Request) {
		code, _ := strconv.Atoi(r.PathValue("code"))
		w.Header().Set("Location", r.FormValue("to"))
		w.WriteHeader(code)
		fmt.Fprint(w, r.FormValue("body"))
	})
	site.HandleFunc("/loop", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/loop", http.StatusFound) })
	site.HandleFunc("/packed/{format}", func(w http.ResponseWriter, r *http.Request) {
		raw, _ := flate.NewWriter(w, flate.BestSpeed)
		format := r.PathValue("format")
		packer := map[string]io.WriteCloser{"gzip": gzip.NewWriter(w), "zlib": zlib.NewWriter(w), "raw": raw}[format]
		if w.Header().Set("Content-Encoding", "deflate"); format == "gzip" {
			w.Header().Set("Content-Encoding", "gzip")
		}
		fmt.Fprint(packer, strings.Repeat("字", 1000))
		packer.Close()
	})
	// The raw reply is the query's "say", and then, if it has "hold", silence.
	site.HandleFunc("/raw", func(w http.ResponseWriter, r *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		defer conn.Close()
		if fmt.Fprint(conn, r.FormValue("say")); r.Form.Has("hold") {
			_, _ = io.Copy(io.Discard, conn)
		}
	})
	return site
}

// tunnelTo makes site a proxy as well, for the one address given.
func tunnelTo(address string, site http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect {
			site.ServeHTTP(w, r)
		} else if far, err := net.Dial("tcp", address); err == nil {
			defer far.Close()
			near, _, _ := http.NewResponseController(w).Hijack()
			defer near.Close()
			fmt.Fprint(near, "HTTP/1.1 200 OK\r\nVia: tunnel\r\n\r\n")
			go func() { _, _ = io.Copy(far, near) }()
			_, _ = io.Copy(near, far)
		}
	})
}

// TestNetwork runs each script against servers of its own, and then replays it with
// the servers gone and no directory. A script finds them as 站, 别站 and 密站.
func TestNetwork(t *testing.T) {
	t.Parallel()
	const prelude = `导入 网络
导入 编码
令 站, 别站, 密站 = %q, %q, %q
函数 试(调)：
    尝试：
        打印(调())
    捕获 异常 为 e：
        打印(e.类型, e.消息)
函数 原话(文)：
    返回 站 + "/raw?say=" + 编码.url编码(文)
`
	for _, c := range script.Load(t, "testdata/network.txt") {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			dir := c.Dir(t)
			plain, secure := httptest.NewServer(testSite()), httptest.NewUnstartedServer(testSite())
			other := httptest.NewServer(tunnelTo(secure.Listener.Addr().String(), testSite()))
			secure.Config.ErrorLog = log.New(io.Discard, "", 0)
			secure.StartTLS()
			certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw})
			if err := os.WriteFile(filepath.Join(dir, "根.pem"), certificate, 0o600); err != nil {
				t.Fatal(err)
			}
			code := fmt.Sprintf(prelude, plain.URL, other.URL, secure.URL) + script.ReadFile(t, filepath.Join(dir, script.MainFile))
			var live strings.Builder
			recording := record(t, world.Config{Dir: dir, Stdout: &live}, code)
			for _, server := range []*httptest.Server{plain, other, secure} {
				server.Close()
			}
			names := strings.NewReplacer(plain.URL, "站", other.URL, "别站", secure.URL, "密站")
			if diff := cmp.Diff(c.Output, names.Replace(live.String())); diff != "" {
				t.Errorf("line %d (-want +got):\n%s", c.Line, diff)
			}
			checkReplay(t, recording, code, live.String())
		})
	}
}

// record runs code to its end, and returns the log of its effects.
func record(t *testing.T, c world.Config, code string) []byte {
	w := world.New(c)
	w.Record()
	finish(t, w, code)
	recording, err := w.ExportLog()
	if err != nil {
		t.Error(err)
	}
	return recording
}

func finish(t *testing.T, w *world.World, code string) {
	ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
	defer cancel()
	program := engine.New(w, reference.new)
	_, err := program.Exec(ctx, source.NewFile(script.MainFile, code))
	if report, _ := engine.Report(errors.Join(err, program.Close())); report != "" {
		t.Error(report)
	}
}

func checkReplay(t *testing.T, recording []byte, code, want string) {
	var output strings.Builder
	w, err := world.Replay(world.Config{Stdout: &output}, recording)
	if err != nil {
		t.Fatal(err)
	}
	finish(t, w, code)
	if diff := cmp.Diff(want, output.String()); diff != "" || w.Replaying() {
		t.Errorf("replay, unfinished: %t (-live +replayed):\n%s", w.Replaying(), diff)
	}
}
