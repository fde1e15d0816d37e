package source

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func checkEqual[T any](t *testing.T, name string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

func TestDecode(t *testing.T) {
	const notUTF8 = "文件「甲.jsh」不是 UTF-8 编码，无法读取"
	for _, c := range []struct{ name, data, want string }{
		{"empty", "", ""},
		{"line breaks", "一\r\n二\r三\n", "一\n二\n三\n"},
		{"UTF-8 mark", "\ufeff一", "一"},
		{"only one mark is dropped", "\ufeff\ufeff一", "\ufeff一"},
		{"UTF-16LE", "\xff\xfe\x00\x4e\r\x00\n\x00", "一\n"},
		{"UTF-16BE", "\xfe\xff\x4e\x00", "一"},
		{"GBK", "\xb4\xf2\xd3\xa1", notUTF8},
		{"GBK after a UTF-8 mark", "\ufeff\xb4\xf2", notUTF8},
		{"too large", string(make([]byte, MaxFileSize+1)), "文件「甲.jsh」太大了：源文件最多 64 MiB"},
	} {
		if file, err := Decode("甲.jsh", []byte(c.data)); err != nil {
			checkEqual(t, c.name, c.want, err.Error())
		} else {
			checkEqual(t, c.name, c.want, file.Text)
		}
	}
}

func TestLines(t *testing.T) {
	for text, want := range map[string][]string{
		"":             nil,
		"\n":           {""},
		"\ufeff一\r\n二": {"一", "二"},
		"一\n\n":        {"一", ""},
	} {
		file := NewFile("", text)
		var got []string
		for n := 1; n <= file.LineCount(); n++ {
			got = append(got, file.Line(n))
		}
		checkEqual(t, text, want, got)
		checkEqual(t, "lines out of range", "", file.Line(0)+file.Line(len(want)+1))
	}
}
