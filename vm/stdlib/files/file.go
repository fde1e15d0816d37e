package files

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/value"
	"jishi/vm/world"
)

// A file is the state of an open file. The World has the real one; position and
// buffer are here, so that going back in time restores them.
type file struct {
	path, mode string
	flags      world.OpenMode
	handle     world.Handle // 0 once closed

	at     position
	buffer string // the bytes from at on that have been fetched
	size   int64  // in bytes, as far as this file has seen
	// landmarks are positions that 定位 has passed, in order. They spare it reading
	// from the start each time.
	landmarks []position
}

// A position is counted in characters for the program and in bytes for the system.
type position struct{ characters, bytes int64 }

// Save implements [value.Saver].
func (f *file) Save(s *value.Snapshot) {
	value.Keep(s, f)
	value.KeepSlice(s, &f.landmarks)
	s.AddSize(len(f.buffer))
}

func (f *file) String() string {
	state := f.mode
	if f.handle == 0 {
		state = "已关闭"
	}
	return "<文件 " + f.path + "（" + state + "）>"
}

// Next implements [value.Stream].
func (f *file) Next(rt *value.Runtime) (value.Value, error) {
	if err := f.check("读行", world.Read); err != nil {
		return value.Value{}, err
	}
	return f.nextLine(rt)
}

// check returns why method, which needs the given flags, cannot be used now.
func (f *file) check(method string, needs world.OpenMode) error {
	switch {
	case f.handle == 0:
		return value.ValueErrorf("文件「%s」已经关闭了，不能再「%s」", f.path, method)
	case f.flags&needs == needs:
		return nil
	case needs == world.Read:
		return value.ValueErrorf("文件「%s」是以「%s」模式打开的，不能读", f.path, f.mode)
	}
	return value.ValueErrorf("文件「%s」是以「%s」模式打开的，不能写", f.path, f.mode)
}

// nextLine returns an unset value at the end of the file.
func (f *file) nextLine(rt *value.Runtime) (value.Value, error) {
	line, err := f.read(rt, func(buffer string) (int, bool) {
		if i := strings.IndexByte(buffer, '\n'); i >= 0 {
			return i + 1, true
		}
		return len(buffer), false
	})
	if line == "" {
		return value.Value{}, err
	}
	return value.Str(strings.TrimRight(strings.TrimSuffix(line, "\n"), "\r")), err
}

// read takes text from the file. Of each buffer, extent says how many bytes to
// take and whether they are the last.
func (f *file) read(rt *value.Runtime, extent func(buffer string) (n int, done bool)) (string, error) {
	n, done := extent(f.buffer)
	text := f.take(n)
	if !done {
		parts, size := []string{text}, n
		var meter limit.Meter
		for !done {
			if err := f.fetch(rt); err != nil {
				return "", err
			} else if f.buffer == "" {
				break
			}
			n, done = extent(f.buffer)
			parts, size = append(parts, f.take(n)), size+n
			if err := meter.Text(rt, size); err != nil {
				return "", err
			}
		}
		text = strings.Join(parts, "")
	}
	if !utf8.ValidString(text) {
		return "", outside.FileErrorf("文件内容不是 UTF-8 文本，读不出来")
	}
	f.at.characters += int64(countCharacters(text))
	return text, nil
}

// fetch fills the buffer, which stays empty at the end of the file.
func (f *file) fetch(rt *value.Runtime) (err error) {
	f.buffer, err = rt.World.ReadAt(f.handle, f.at.bytes)
	return outside.Error(err)
}

func (f *file) take(n int) (taken string) {
	taken, f.buffer = f.buffer[:n], f.buffer[n:]
	f.at.bytes += int64(n)
	return taken
}

// write writes text and its ending, which together have that many characters.
func (f *file) write(rt *value.Runtime, text, ending string, characters int) error {
	if f.flags&world.Append != 0 {
		f.at.bytes = f.size
	}
	if err := rt.World.WriteAt(f.handle, f.at.bytes, text, ending); err != nil {
		return outside.Error(err)
	}
	f.at.characters += int64(characters)
	f.at.bytes += int64(len(text) + len(ending))
	f.size, f.buffer, f.landmarks = max(f.size, f.at.bytes), "", nil
	return nil
}

// seek moves to a character. Past the end of the file, each counts as one byte.
func (f *file) seek(rt *value.Runtime, target int64) error {
	passed, _ := slices.BinarySearchFunc(f.landmarks, target, func(p position, target int64) int {
		return cmp.Compare(p.characters, target)
	})
	f.at, f.buffer = position{}, ""
	if passed > 0 {
		f.at = f.landmarks[passed-1]
	}
	for target > 0 && f.buffer == "" {
		if err := cmp.Or(f.fetch(rt), rt.Poll()); err != nil {
			return err
		}
		if f.buffer == "" {
			f.at = position{target, f.at.bytes + target - f.at.characters}
			break
		}
		n, characters := skipCharacters(f.buffer, int(target-f.at.characters))
		f.take(n)
		f.at.characters += int64(characters)
		if f.buffer == "" && (len(f.landmarks) == 0 || f.landmarks[len(f.landmarks)-1].bytes < f.at.bytes) {
			f.landmarks = append(f.landmarks, f.at)
		}
	}
	return nil
}

// skipCharacters returns how many bytes of s come before character number most,
// and how many characters start in them. s may start or end inside a character.
func skipCharacters(s string, most int) (bytes, characters int) {
	if most >= len(s) {
		return len(s), countCharacters(s)
	}
	for i := range len(s) {
		if utf8.RuneStart(s[i]) {
			if characters == most {
				return i, characters
			}
			characters++
		}
	}
	return len(s), characters
}

// countCharacters counts the characters that start in s, eight bytes at a time.
func countCharacters(s string) int {
	const highBits = 0x8080808080808080
	count := len(s)
	for ; len(s) >= 8; s = s[8:] {
		word := binary.LittleEndian.Uint64([]byte(s[:8]))
		count -= bits.OnesCount64(word &^ (word << 1) & highBits)
	}
	for i := range len(s) {
		if !utf8.RuneStart(s[i]) {
			count--
		}
	}
	return count
}

func endsWithWholeCharacter(s string) bool {
	r, size := utf8.DecodeLastRuneInString(s)
	return r != utf8.RuneError || size > 1
}
