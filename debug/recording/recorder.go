package recording

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"

	"jishi/bytecode/source"
	"jishi/vm/engine"
	"jishi/vm/probe"
	"jishi/vm/world"
)

// A recorder saves one run.
type recorder struct {
	name    string
	program *engine.Program
	main    *source.File
	saved   bool
	failure error
}

// Start records the run of main that p is about to begin. finish, called once p is
// closed, writes it to the named file, which only its owner can read. A run that
// is cancelled is written at once, and ends there. Errors are [*engine.ExitError]s.
func Start(name string, p *engine.Program, main *source.File) (finish func() error, err error) {
	r := &recorder{name: name, program: p, main: main}
	if err := r.checkDestination(); err != nil {
		return nil, engine.Exitf(engine.StatusUsage, "不能录制到「%s」：%v", name, err)
	}
	p.World.Record()
	p.OnCancel = func() {
		var lastTick int64
		if clock, ok := p.Executor.(probe.Clock); ok {
			lastTick = clock.Ticks()
		}
		r.save(lastTick)
	}
	return func() error {
		r.save(0)
		return r.failure
	}, nil
}

// checkDestination fails before the run rather than after it, and protects a file
// that is named by mistake, as the program is in `jishi --录制 程序.jsh`.
func (r *recorder) checkDestination() error {
	if info, err := os.Stat(r.name); err == nil && (!info.Mode().IsRegular() || info.Size() > 0 && !IsFile(r.name)) {
		return errors.New("它已经存在，而且不是录制文件")
	}
	draft, err := r.newDraft()
	if err != nil {
		return errors.New(world.Reason(err))
	}
	return cmp.Or(draft.Close(), os.Remove(draft.Name()))
}

// IsFile reports whether the named file starts as a recording does.
func IsFile(name string) bool {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return false // a look into a pipe would take its first bytes
	}
	f, err := os.Open(name)
	if err != nil {
		return false
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, int64(len(magic))))
	return string(start) == magic
}

// newDraft makes a file that only its owner can read, beside the destination.
func (r *recorder) newDraft() (*os.File, error) {
	return os.CreateTemp(filepath.Dir(r.name), ".jishi-rec-*")
}

func (r *recorder) save(lastTick int64) {
	if r.saved {
		return
	}
	r.saved = true
	if err := r.write(lastTick); err != nil {
		r.failure = engine.Exitf(engine.StatusFailed, "录制没能存到「%s」：%v", r.name, err)
	}
}

func (r *recorder) write(lastTick int64) error {
	log, err := r.program.World.ExportLog()
	if err != nil {
		return err
	}
	data, err := (&Recording{r.main, r.program.Imported(), lastTick, log}).encode()
	if err != nil {
		return err
	}
	if err := r.replace(data); err != nil {
		return errors.New(world.Reason(err))
	}
	return nil
}

// replace leaves an earlier recording whole until the new one is.
func (r *recorder) replace(data []byte) error {
	draft, err := r.newDraft()
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(data)
	if err := cmp.Or(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), r.name)
}
