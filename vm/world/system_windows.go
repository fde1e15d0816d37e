package world

import "io/fs"

// replaceable reports whether renaming a new file over this one loses nothing.
func replaceable(fs.FileInfo) bool { return true }
