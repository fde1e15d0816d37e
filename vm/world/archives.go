package world

import (
	"archive/zip"
	"cmp"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// MaxUnpacked is the most bytes that one act of unpacking may produce.
const MaxUnpacked = 512 << 20

// A PackedFile is a file and the name that it gets in an archive.
type PackedFile struct{ Name, Path string }

// Pack replaces the file at path by a zip archive of files, leaving out that file
// itself. A reproducible archive holds no times or permissions.
func (w *World) Pack(path string, files []PackedFile, reproducible bool) error {
	target, zone, files := w.locate(path), w.zone, slices.Clone(files)
	var spelled []string
	for i, file := range files {
		spelled = append(spelled, file.Name, file.Path)
		files[i].Path = w.locate(file.Path)
	}
	describe := func(name string, info fs.FileInfo) *zip.FileHeader {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if reproducible {
			const firstOfJanuary1980 = 1<<5 | 1
			//lint:ignore SA1019 Setting Modified would add a time stamp that readers shift by their zone.
			header.ModifiedDate, header.ExternalAttrs = firstOfJanuary1980, 0o600<<16
		} else {
			header.Modified = inZipEra(info.ModTime().In(zone))
			header.SetMode(info.Mode())
		}
		return header
	}
	return await(w, w.writing("写压缩包", path, spelled, reproducible), func(ctx context.Context) error {
		old, _ := os.Stat(target)
		return replaceWhenComplete(target, func(f *os.File) error {
			archive := zip.NewWriter(f)
			for _, file := range files {
				if err := packFile(ctx, archive, file, old, describe); err != nil {
					return failure("「" + file.Name + "」：" + Reason(err))
				}
			}
			return archive.Close()
		})
	})
}

// inZipEra moves a time that the format cannot hold up to the earliest that it can.
func inZipEra(t time.Time) time.Time {
	if t.Year() < 1980 {
		return time.Date(1980, time.January, 1, 0, 0, 0, 0, t.Location())
	}
	return t
}

func packFile(ctx context.Context, archive *zip.Writer, file PackedFile, skipped fs.FileInfo, describe func(string, fs.FileInfo) *zip.FileHeader) error {
	f, _, err := openRegular(file.Path)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil || os.SameFile(info, skipped) {
		return err
	}
	entry, err := archive.CreateHeader(describe(file.Name, info))
	if err == nil {
		_, err = io.Copy(entry, cancellable{ctx, f})
	}
	return err
}

// withArchive opens a zip archive for use, with the names of its entries in UTF-8.
func withArchive(name string, use func(entries []*zip.File) error) error {
	f, size, err := openRegular(name)
	if errors.Is(err, fs.ErrNotExist) {
		return &Error{Kind: NotFile, Detail: Reason(err)}
	} else if err != nil {
		return err
	}
	defer f.Close()
	archive, err := zip.NewReader(f, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return failure("这不是 zip 文件，或者它不完整")
	}
	for _, entry := range archive.File {
		if !utf8.ValidString(entry.Name) {
			entry.Name, _ = charmap.CodePage437.NewDecoder().String(entry.Name) // every byte has a meaning
		}
	}
	return use(archive.File)
}

// ListArchive returns the names in a zip archive. Like the other effects that read
// one, it fails with [NotFile] if path leads to no regular file.
func (w *World) ListArchive(path string) ([]string, error) {
	return do(w, w.reading("列出压缩包", path), func() (names []string, err error) {
		err = withArchive(w.locate(path), func(entries []*zip.File) error {
			for _, entry := range entries {
				names = append(names, entry.Name)
			}
			return nil
		})
		return names, err
	})
}

// ReadArchived returns the content of the last entry of that name in a zip archive.
// It fails with [NotFound] if there is none, and with [Rejected] if it is too large.
func (w *World) ReadArchived(path, member string) (string, error) {
	name, limit := w.locate(path), w.readLimit(MaxUnpacked)
	return wait(w, w.reading("读压缩包", path, member), func(ctx context.Context) (string, error) {
		var content strings.Builder
		err := withArchive(name, func(entries []*zip.File) error {
			for _, entry := range slices.Backward(entries) {
				if entry.Name != member {
					continue
				}
				if size := float64(entry.UncompressedSize64); size > float64(limit) {
					return rejection("%s", describeExcess(size, limit))
				}
				return extract(ctx, entry, &content)
			}
			return fs.ErrNotExist
		})
		return content.String(), err
	})
}

func describeExcess(size float64, limit int64) string {
	return fmt.Sprintf("解开需要 %.1f MB，超过上限 %d MB", size/(1<<20), limit>>20)
}

// extract copies out an entry. Package zip fails it as soon as it yields more than
// its declared size, so a limit on declared sizes holds for the real ones.
func extract(ctx context.Context, entry *zip.File, to io.Writer) error {
	const encryptedFlag = 1
	if entry.Flags&encryptedFlag != 0 {
		return failure("条目「" + entry.Name + "」有密码")
	}
	content, err := entry.Open()
	if err == nil {
		defer content.Close()
		_, err = io.Copy(to, cancellable{ctx, content})
	}
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		return failure("条目「" + entry.Name + "」用了不支持的压缩方法")
	case corrupt, errors.Is(err, zip.ErrFormat), errors.Is(err, zip.ErrChecksum), errors.Is(err, io.ErrUnexpectedEOF):
		return failure("条目「" + entry.Name + "」已损坏")
	}
	return err
}

// Unpack extracts a zip archive into dir, which no entry can leave. It checks all
// names and sizes before it writes anything.
func (w *World) Unpack(archive, dir string) error {
	name, target := w.locate(archive), w.locate(dir)
	return await(w, w.writing("解压文件", archive, dir), func(ctx context.Context) error {
		return withArchive(name, func(entries []*zip.File) error {
			if err := checkEntries(entries); err != nil {
				return err
			}
			if err := os.MkdirAll(target, 0o777); err != nil {
				return err
			}
			root, err := os.OpenRoot(target)
			if err != nil {
				return err
			}
			defer root.Close()
			for _, entry := range entries {
				if err := cmp.Or(ctx.Err(), unpackEntry(ctx, root, entry)); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

func checkEntries(entries []*zip.File) error {
	var total float64 // declared sizes can overflow any integer
	for _, entry := range entries {
		if reason := objectionTo(entry.Name); reason != "" {
			return failure("条目「" + entry.Name + "」不合法（" + reason + "）")
		}
		total += float64(entry.UncompressedSize64)
	}
	if total > MaxUnpacked {
		return failure(describeExcess(total, MaxUnpacked) + "（先用「压缩.列出内容」看看有哪些，再用「压缩.解压成员」只取需要的）")
	}
	return nil
}

// objectionTo returns why an entry's name is unsafe on some system, or "".
func objectionTo(name string) string {
	segments := strings.Split(strings.ReplaceAll(name, `\`, "/"), "/")
	switch {
	case name == "":
		return "条目名是空的"
	case strings.ContainsRune(name, 0):
		return "条目名里有 NUL 字符"
	case segments[0] == "":
		return "条目名以「/」开头（绝对路径）"
	case len(name) > 1 && name[1] == ':' && 'a' <= name[0]|0x20 && name[0]|0x20 <= 'z':
		return "条目名带盘符（如「C:」）"
	case slices.Contains(segments, ".."):
		return "条目名里有「..」（会往上跳到目标目录之外）"
	}
	return ""
}

// unpackEntry writes under a temporary name, so that a damaged entry spares the
// old file, and a symbolic link in its place is replaced rather than followed.
func unpackEntry(ctx context.Context, root *os.Root, entry *zip.File) error {
	dir, base := path.Split(entry.Name)
	if err := root.MkdirAll(path.Clean(dir), 0o777); err != nil {
		if _, fromSystem := errors.AsType[syscall.Errno](err); !fromSystem {
			return failure("条目「" + entry.Name + "」会经过符号链接落到目标目录之外")
		}
		return err
	} else if base == "" {
		return nil
	}
	mode := fs.FileMode(0o666)
	if old, err := root.Lstat(entry.Name); err == nil && old.Mode().IsRegular() {
		mode = old.Mode().Perm()
	}
	temp := dir + randomName() + ".tmp"
	f, err := root.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if err = cmp.Or(extract(ctx, entry, f), f.Close()); err == nil {
		err = root.Rename(temp, entry.Name)
	}
	if err != nil {
		_ = root.Remove(temp) // the first failure is the one to report
	}
	return err
}
