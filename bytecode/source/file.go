// Package source describes program text and what can go wrong in it: files,
// positions, error codes, and the reports that users and tools read.
//
// It is a leaf: the parser, the compiler and both executors all speak of
// places and failures in its terms.
package source

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the largest source file, in bytes, that Decode accepts.
const MaxFileSize = 64 << 20

// A Pos is the place of a token. Lines and columns start at 1, and a column is
// one code point. The zero Pos means no place.
type Pos struct {
	Line, Col int32
	Len       int32 // code points to underline
}

// IsValid reports whether p names a place.
func (p Pos) IsValid() bool { return p.Line > 0 }

// A File is the text of one source file. It is safe for concurrent reads.
type File struct {
	Name string // as the user spelt it
	Path string // canonical absolute path, or "" if the text is not on disk
	Text string // every line break is a single LF

	split sync.Once
	lines []string
}

// NewFile returns a file holding text, less one leading byte-order mark and
// with CRLF and CR turned into LF.
func NewFile(name, text string) *File {
	return newFile(name, strings.TrimPrefix(text, "\ufeff"))
}

func newFile(name, text string) *File {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return &File{Name: name, Text: strings.ReplaceAll(text, "\r", "\n")}
}

// Decode returns the file whose bytes are data: UTF-8, or UTF-16 with a
// byte-order mark. The text of its error is fit to show to the user.
func Decode(name string, data []byte) (*File, error) {
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("文件「%s」太大了：源文件最多 %d MiB", name, MaxFileSize>>20)
	}
	text, ok := DecodeText(string(data))
	if !ok {
		return nil, fmt.Errorf("文件「%s」不是 UTF-8 编码，无法读取", name)
	}
	return newFile(name, text), nil
}

// DecodeText returns the text of a file as editors save it, without its
// byte-order mark. ok is false unless it is UTF-8, or UTF-16 with such a mark.
func DecodeText(content string) (text string, ok bool) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), []byte(content))
	return string(decoded), err == nil && utf8.Valid(decoded)
}

// Line returns line n without its line break, or "" if there is no such line.
func (f *File) Line(n int) string {
	if n < 1 || n > f.LineCount() {
		return ""
	}
	return f.lines[n-1]
}

// LineCount returns the number of lines. A final line break starts no new line.
func (f *File) LineCount() int {
	f.split.Do(func() {
		if f.Text != "" {
			f.lines = strings.Split(strings.TrimSuffix(f.Text, "\n"), "\n")
		}
	})
	return len(f.lines)
}
