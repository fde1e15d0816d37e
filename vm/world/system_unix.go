//go:build unix

package world

import (
	"io/fs"
	"os"
	"syscall"
)

// replaceable reports whether renaming a new file over this one loses nothing.
func replaceable(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink == 1 && int(stat.Uid) == os.Geteuid() && int(stat.Gid) == os.Getegid()
}
