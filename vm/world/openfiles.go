package world

import (
	"cmp"
	"context"
	"io"
	"os"
	"syscall"
	"time"
)

const (
	fileBufferSize = 64 << 10
	// neverWait keeps the opening of a named pipe from blocking, beyond interruption.
	neverWait = syscall.O_NONBLOCK
)

// An OpenMode is a set of flags for [World.OpenFile].
type OpenMode int

// The flags of an OpenMode.
const (
	Read OpenMode = 1 << iota
	Write
	Create
	Truncate
	Append // every write goes to the end
)

func (m OpenMode) systemFlags() int {
	flags := neverWait
	switch m & (Read | Write) {
	case Read | Write:
		flags |= os.O_RDWR
	case Write:
		flags |= os.O_WRONLY
	}
	if m&Create != 0 {
		flags |= os.O_CREATE
	}
	if m&Truncate != 0 {
		flags |= os.O_TRUNC
	}
	if m&Append != 0 {
		flags |= os.O_APPEND
	}
	return flags
}

// An openFile has no position: that is the program's state, and comes with each
// request. Pipes and devices ignore it.
type openFile struct {
	file      *os.File
	regular   bool
	appends   bool
	pending   []byte // written by the program, not yet by the system
	pendingAt int64
	unsettled bool  // listed in World.unsettled
	failure   error // of a flush that nobody asked for; the next one reports it
}

// An OpenedFile is the reply to [World.OpenFile].
type OpenedFile struct {
	Handle Handle
	Size   int64
}

// OpenFile opens a file until [World.Release]. What is written to it arrives by [World.Close].
func (w *World) OpenFile(path string, mode OpenMode) (OpenedFile, error) {
	if h := standardHandle(path); h != 0 {
		return OpenedFile{Handle: h}, nil
	}
	e := w.reading("读文件", path, int(mode))
	if mode != Read {
		e = w.writing("写文件", path, int(mode))
	}
	return do(w, e, func() (OpenedFile, error) {
		f, err := openReadable(w.locate(path), mode)
		if err != nil {
			return OpenedFile{}, err
		}
		info, err := f.Stat()
		if err == nil && info.IsDir() {
			err = syscall.EISDIR
		}
		if err != nil {
			return OpenedFile{}, cmp.Or(err, f.Close())
		}
		h := w.hold(&openFile{file: f, regular: info.Mode().IsRegular(), appends: mode&Append != 0})
		return OpenedFile{h, info.Size()}, nil
	})
}

// openReadable opens a regular file for reading too, if it may: to find a
// character's place, even a writer has to read.
func openReadable(name string, mode OpenMode) (*os.File, error) {
	if info, err := os.Stat(name); err != nil || info.Mode().IsRegular() {
		if f, err := os.OpenFile(name, (mode | Read).systemFlags(), 0o666); err == nil {
			return f, nil
		}
	}
	return os.OpenFile(name, mode.systemFlags(), 0o666)
}

// ReadAt returns some of the bytes from offset on, and none at the end of the file.
func (w *World) ReadAt(h Handle, offset int64) (string, error) {
	if h == inputHandle {
		return w.readInput()
	}
	e := w.harmless("读打开的文件", h, offset)
	f, closed := held[*openFile](w, h)
	if closed == nil && !f.regular {
		return wait(w, e, f.readStream)
	}
	return do(w, e, func() (string, error) {
		if closed != nil {
			return "", closed
		}
		w.settleFiles()
		if err := f.flush(); err != nil {
			return "", err
		}
		var chunk [fileBufferSize]byte
		n, err := f.file.ReadAt(chunk[:], offset)
		return string(chunk[:n]), ignoreEOF(err)
	})
}

func (f *openFile) readStream(ctx context.Context) (string, error) {
	// A device that has no deadlines does not block either.
	_ = f.file.SetReadDeadline(time.Time{})
	defer context.AfterFunc(ctx, func() { _ = f.file.SetReadDeadline(time.Now()) })()
	var chunk [fileBufferSize]byte
	n, err := f.file.Read(chunk[:])
	return string(chunk[:n]), ignoreEOF(err)
}

func ignoreEOF(err error) error {
	if err == io.EOF {
		return nil
	}
	return err
}

// WriteAt writes text and then its ending at offset, through a buffer.
func (w *World) WriteAt(h Handle, offset int64, text, ending string) error {
	if to, ok := h.stream(); ok {
		return w.print(to, []byte(text+ending))
	}
	return w.withFile(w.guarded("写打开的文件", h, offset, text, ending), h, func(f *openFile) error {
		if len(f.pending) >= fileBufferSize || offset != f.pendingAt+int64(len(f.pending)) {
			if err := f.flush(); err != nil {
				return err
			}
			f.pendingAt = offset
		}
		f.pending = append(append(f.pending, text...), ending...)
		if !f.unsettled {
			f.unsettled, w.unsettled = true, append(w.unsettled, f)
		}
		return nil
	})
}

// settleFiles flushes open files before anyone could look at them. Programs count
// on it when they write to a file that they never close.
func (w *World) settleFiles() {
	for _, f := range w.unsettled {
		f.unsettled, f.failure = false, f.flush()
	}
	w.unsettled = nil
}

// FlushFile hands what has been written to the system.
func (w *World) FlushFile(h Handle) error {
	if h < 0 {
		return w.Flush()
	}
	return w.withFile(w.harmless("刷新文件", h), h, (*openFile).flush)
}

func (w *World) withFile(e effect, h Handle, act func(*openFile) error) error {
	return w.perform(e, func() error {
		f, err := held[*openFile](w, h)
		if err != nil {
			return err
		}
		return act(f)
	})
}

func (f *openFile) flush() (err error) {
	switch {
	case f.failure != nil:
		err, f.failure = f.failure, nil
	case len(f.pending) == 0:
	case f.regular && !f.appends:
		_, err = f.file.WriteAt(f.pending, f.pendingAt)
	default:
		_, err = f.file.Write(f.pending)
	}
	f.pendingAt += int64(len(f.pending))
	f.pending = f.pending[:0]
	return err
}

func (f *openFile) Close() error { return cmp.Or(f.flush(), f.file.Close()) }
