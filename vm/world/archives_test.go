package world

import (
	"archive/zip"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// archiveOf returns a zip archive whose entries all hold "new", whatever their headers say.
func archiveOf(t *testing.T, headers ...zip.FileHeader) string {
	var content strings.Builder
	archive := zip.NewWriter(&content)
	for _, header := range headers {
		header.CRC32, header.CompressedSize64 = crc32.ChecksumIEEE([]byte("new")), 3
		must(io.WriteString(must(archive.CreateRaw(&header)), "new"))
	}
	succeed(t, archive.Close())
	return content.String()
}

func honest(name string) zip.FileHeader { return zip.FileHeader{Name: name, UncompressedSize64: 3} }

func TestUnpackingRefusesBadEntries(t *testing.T) {
	const advice = "（先用「压缩.列出内容」看看有哪些，再用「压缩.解压成员」只取需要的）"
	for reason, entries := range map[string][]zip.FileHeader{
		"条目「」不合法（条目名是空的）":                       {honest("old"), honest("")},
		"条目「a\x00」不合法（条目名里有 NUL 字符）":            {honest("old"), honest("a\x00")},
		`条目「\a」不合法（条目名以「/」开头（绝对路径））`:            {honest("old"), honest(`\a`)},
		"条目「c:a」不合法（条目名带盘符（如「C:」））":             {honest("old"), honest("c:a")},
		`条目「a\../b」不合法（条目名里有「..」（会往上跳到目标目录之外））`: {honest("old"), honest(`a\../b`)},
		"解开需要 513.0 MB，超过上限 512 MB" + advice:    {honest("old"), {Name: "a", UncompressedSize64: 513 << 20}},
		"条目「old」已损坏":                            {{Name: "old", UncompressedSize64: 1}},
		"条目「old」有密码":                            {{Name: "old", UncompressedSize64: 3, Flags: 1}},
	} {
		dir := tree(t, map[string]string{"a.zip": archiveOf(t, entries...), "out/old": "old"})
		before := contents(t, dir)
		expect(t, "reason", reason, Reason(New(Config{Dir: dir}).Unpack("a.zip", "out")))
		expect(t, "files after "+reason, before, contents(t, dir))
	}
}

func TestUnpackingFollowsNoLinkOutside(t *testing.T) {
	dir := tree(t, map[string]string{"a.zip": archiveOf(t, honest("file"), honest("dir/old")), "out/x": "", "beside/old": "old"})
	if err := os.Symlink("../beside", filepath.Join(dir, "out", "dir")); err != nil {
		t.Skip("no symbolic links:", err)
	}
	succeed(t, os.Symlink("../beside/old", filepath.Join(dir, "out", "file")))
	w := New(Config{Dir: dir})
	expect(t, "reason", "条目「dir/old」会经过符号链接落到目标目录之外", Reason(w.Unpack("a.zip", "out")))
	expect(t, "outside", map[string]string{"old": "old"}, contents(t, filepath.Join(dir, "beside")))
	expect(t, "in place of the link", "new", must(w.ReadFile("out/file")))
}

func TestReadingAnArchive(t *testing.T) {
	huge := zip.FileHeader{Name: "huge", UncompressedSize64: 513 << 20}
	w := New(Config{Dir: tree(t, map[string]string{"a.zip": archiveOf(t, honest("\x82"), huge)})})
	expect(t, "names", []string{"é", "huge"}, must(w.ListArchive("a.zip")))
	expect(t, "content", "new", must(w.ReadArchived("a.zip", "é")))
	expect(t, "huge entry", Rejected, KindOf(errorOf(w.ReadArchived("a.zip", "huge"))))
}
