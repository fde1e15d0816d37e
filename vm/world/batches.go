package world

import (
	"context"
	"crypto"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// maxBatchSize bounds the bytes that the results of one batch hold together.
const maxBatchSize = 4 << 30

// A Batch is the outcome of independent jobs, whatever order they ended in.
type Batch struct {
	Results []string // of the jobs before the earliest that failed
	Failure *Error   // of job number len(Results); nil if none failed
}

// runBatch does count jobs, atOnce at a time. A lone worker stops at the first failure.
func runBatch(ctx context.Context, count, atOnce int, job func(i int) (string, error)) (Batch, error) {
	results, failures := make([]string, count), make([]error, count)
	var next atomic.Int64
	var workers errgroup.Group
	for range min(atOnce, count) {
		workers.Go(func() error {
			for i := int(next.Add(1) - 1); i < count && ctx.Err() == nil; i = int(next.Add(1) - 1) {
				if results[i], failures[i] = job(i); failures[i] != nil && atOnce == 1 {
					break
				}
			}
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return Batch{}, err
	}
	for i, err := range failures {
		if err != nil {
			clear(results[i:])
			return Batch{results[:i], classify(err, "")}, nil
		}
	}
	return Batch{Results: results}, nil
}

// A quota is the room that the jobs of a batch share.
type quota struct {
	limit int64
	used  atomic.Int64
}

func (q *quota) take(bytes int64) error {
	if q.used.Add(bytes) > q.limit {
		return failure(fmt.Sprintf("这一批加起来超过了 %d 字节，请分几次来读", q.limit))
	}
	return nil
}

// eachFile is a batch with a job for each path, which the sandbox judges one by one.
func (w *World) eachFile(e effect, paths []string, atOnce int, job func(ctx context.Context, name string) (string, error)) (Batch, error) {
	// The jobs run on other goroutines, while the debugger may change the World.
	names, refusals := make([]string, len(paths)), make([]error, len(paths))
	for i, path := range paths {
		names[i], refusals[i] = w.locate(path), w.permitReading(path)
	}
	return wait(w, e, func(ctx context.Context) (Batch, error) {
		return runBatch(ctx, len(paths), atOnce, func(i int) (string, error) {
			if refusals[i] != nil {
				return "", refusals[i]
			}
			return job(ctx, names[i])
		})
	})
}

// ReadFiles is [World.ReadFile] for several files, atOnce at a time.
func (w *World) ReadFiles(paths []string, atOnce int) (Batch, error) {
	room := quota{limit: w.readLimit(maxBatchSize)}
	return w.eachFile(w.harmless("批量读文件", paths), paths, atOnce, func(_ context.Context, name string) (string, error) {
		// A file that is too large by itself gets the error that it would get alone.
		if info, err := os.Stat(name); err == nil && info.Size() <= w.readLimit(maxFileSize) {
			if err := room.take(info.Size()); err != nil {
				return "", err
			}
		}
		return w.readFile(name)
	})
}

// DigestFiles returns the digests, in hexadecimal, of regular files of any size.
func (w *World) DigestFiles(paths []string, algorithm crypto.Hash, atOnce int) (Batch, error) {
	e := w.harmless("算文件摘要", paths, int(algorithm))
	return w.eachFile(e, paths, atOnce, func(ctx context.Context, name string) (string, error) {
		f, _, err := openRegular(name)
		if err != nil {
			return "", err
		}
		defer f.Close()
		digest := algorithm.New()
		_, err = io.Copy(digest, cancellable{ctx, f})
		return hex.EncodeToString(digest.Sum(nil)), err
	})
}

// A cancellable reader lets a long copy be interrupted.
type cancellable struct {
	ctx    context.Context
	source io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.source.Read(p)
}
