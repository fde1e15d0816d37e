package world

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// sealedPackages reach the world, but for the names listed.
var sealedPackages = map[string][]string{
	"crypto/rand": nil, "crypto/tls": nil, "io/ioutil": nil, "log": nil, "log/slog": nil, "os/exec": nil,
	"os/signal": nil, "os/user": nil, "syscall": nil, "math/rand": nil, "golang.org/x/term": nil,
	"golang.org/x/sys/unix": nil, "golang.org/x/sys/windows": nil,
	"os":           {"PathSeparator", "IsPathSeparator"},
	"net":          {"ParseIP", "SplitHostPort", "JoinHostPort"},
	"net/http":     {"Header", "CanonicalHeaderKey", "StatusText"},
	"math/rand/v2": {"New", "NewChaCha8", "NewPCG", "ChaCha8", "PCG", "Rand", "Source"},
}

// leakyNames reach the world from packages that are otherwise pure.
var leakyNames = map[string][]string{
	"time":                   {"Now", "Since", "Until", "Sleep", "Local", "LoadLocation", "Tick"},
	"fmt":                    {"Print", "Printf", "Println", "Scan", "Scanf", "Scanln"},
	"path/filepath":          {"Abs", "EvalSymlinks", "Glob", "Walk", "WalkDir"},
	"runtime":                {"NumCPU"},
	"archive/zip":            {"OpenReader"},
	"github.com/google/uuid": {"New", "NewString", "NewRandom", "NewUUID", "NewV6", "NewV7"},
}

// hostUses are the engine's dealings on behalf of whoever runs a program: opening the
// file that they name, and timing limits. The program learns nothing from them.
var hostUses = map[string][]string{
	"../engine/files.go":       {"os.Open", "os.File", "path/filepath.Abs", "path/filepath.EvalSymlinks"},
	"../engine/memorylimit.go": {"time.Now", "time.Since"},
	"../engine/timelimit.go":   {"time.Now", "time.Since"},
	"../engine/sandbox.go":     {"time.Now", "time.Since"},
}

// leaks lists the uses in a Go file of the names above.
func leaks(name string, source any) []string {
	files := token.NewFileSet()
	file := must(parser.ParseFile(files, name, source, parser.SkipObjectResolution))
	imported := map[string]string{}
	for _, spec := range file.Imports {
		pkg := must(strconv.Unquote(spec.Path.Value))
		if spec.Name != nil {
			imported[spec.Name.Name] = pkg
		} else {
			imported[path.Base(strings.TrimSuffix(pkg, "/v2"))] = pkg
		}
	}
	var found []string
	for node := range ast.Preorder(file) {
		if use, ok := node.(*ast.SelectorExpr); ok {
			pkg := imported[fmt.Sprint(use.X)]
			pure, sealed := sealedPackages[pkg]
			leaky := sealed && !slices.Contains(pure, use.Sel.Name) || slices.Contains(leakyNames[pkg], use.Sel.Name)
			if leaky && !slices.Contains(hostUses[filepath.ToSlash(name)], pkg+"."+use.Sel.Name) {
				found = append(found, fmt.Sprintf("%s: %s.%s", files.Position(use.Pos()), pkg, use.Sel.Name))
			}
		}
	}
	return found
}

func TestLeaksAreFound(t *testing.T) {
	const source = `package p
import (clock "time"; "math/rand/v2"; "os")
var _, _, _, _, _ = clock.Now, clock.Hour, rand.IntN, rand.New, os.Open`
	expect(t, "leaks", []string{"p.go:3:21: time.Now", "p.go:3:44: math/rand/v2.IntN", "p.go:3:65: os.Open"}, leaks("p.go", source))
}

func TestOnlyThisPackageReachesTheWorld(t *testing.T) {
	succeed(t, filepath.WalkDir("..", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "world" || entry.Name() == "testdata" || strings.HasSuffix(name, "test")):
			return fs.SkipDir
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			for _, leak := range leaks(name, nil) {
				t.Errorf("%s reaches the world past the seam", leak)
			}
		}
		return nil
	}))
}
