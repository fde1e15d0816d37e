package conformance

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"jishi/conformance/script"
	"jishi/conformance/treewalk"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// hangLimit turns a hang into a failure that names its case.
const hangLimit = 2 * time.Minute

type executor struct {
	name string // as --执行器 takes it
	new  engine.NewExecutor
}

var (
	reference = executor{"树遍历", treewalk.New}
	machine   = executor{"vm", engine.NewVM}
	executors = []executor{machine, reference}
)

// An outcome is all that a run shows.
type outcome struct {
	Output, Error string
	Status        int
}

// environment keeps a run in dir away from the user's own packages and history.
func environment(dir string) []string {
	return append(os.Environ(), "HOME="+dir, "JISHI_HOME="+filepath.Join(dir, ".jishi"), "JISHI_PKG_ROOTS=")
}

// runInProcess runs p as the binary would. prepare, unless nil, sees it before the run.
func runInProcess(ctx context.Context, e executor, p program, prepare func(_ *engine.Program, stdout, stderr io.Writer)) outcome {
	ctx, cancel := context.WithTimeout(ctx, hangLimit)
	defer cancel()
	var stdout, stderr strings.Builder
	running := engine.New(world.New(world.Config{
		Stdin: strings.NewReader(p.input), Stdout: &stdout, Stderr: &stderr, Dir: p.dir, Env: environment(p.dir),
	}), e.new)
	if prepare != nil {
		prepare(running, &stdout, &stderr)
	}
	_, err := running.Exec(ctx, p.file)
	status := report(&stderr, errors.Join(err, running.Close()))
	return outcome{stdout.String(), stderr.String(), status}
}

// report words err, which may be nil, as the binary would, and returns the exit status.
func report(stderr io.Writer, err error) int {
	text, status := engine.Report(err)
	if text != "" {
		fmt.Fprintln(stderr, text)
	}
	return status
}

// runBinary runs the built binary in dir.
func runBinary(t *testing.T, dir, input string, args ...string) outcome {
	t.Helper()
	path := binary(t)
	ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir, cmd.Env = dir, environment(dir)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

var built struct {
	once sync.Once
	dir  string
	err  error
}

// binary builds jishi when it is first needed, and returns its path.
func binary(t *testing.T) string {
	t.Helper()
	built.once.Do(func() {
		// go test caches a result by the files that it looked at, and cannot see the build's.
		for _, path := range script.Find(t, script.Root(t), ".go") {
			script.ReadFile(t, path)
		}
		if built.dir, built.err = os.MkdirTemp("", "jishi-conformance"); built.err != nil {
			return
		}
		if log, err := exec.Command("go", "build", "-o", built.dir, "jishi/cmd/jishi").CombinedOutput(); err != nil {
			built.err = fmt.Errorf("go build: %w\n%s", err, log)
		}
	})
	if built.err != nil {
		t.Fatal(built.err)
	}
	if runtime.GOOS == "windows" {
		return filepath.Join(built.dir, "jishi.exe")
	}
	return filepath.Join(built.dir, "jishi")
}

func TestMain(m *testing.M) {
	m.Run()
	os.RemoveAll(built.dir)
}
