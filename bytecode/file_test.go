package bytecode

import (
	"bytes"
	"encoding/json"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"jishi/bytecode/source"
)

func encoded(t *testing.T, u *Unit) []byte {
	t.Helper()
	data, err := Encode(u, "一")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestFileKeepsAUnitHoweverItIsLaidOut(t *testing.T) {
	want := sample()
	want.Constants = append(want.Constants, nil, true, math.Inf(-1), 0.1, "<文>\x00", "", []any{int64(math.MinInt64), "甲"},
		new(big.Int).Lsh(big.NewInt(-1), 100))
	var indented bytes.Buffer
	if err := json.Indent(&indented, encoded(t, want), "", "\t"); err != nil {
		t.Fatal(err)
	}
	_, got, err := Decode(indented.Bytes(), "一")
	if err != nil {
		t.Fatal(err)
	}
	want.Foreign = true
	sameInt := cmp.Comparer(func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
	if diff := cmp.Diff(want, got, sameInt, cmpopts.IgnoreUnexported(source.File{})); diff != "" {
		t.Errorf("unit (-want +got):\n%s", diff)
	}
}

func TestDecodeRefuses(t *testing.T) {
	invalid := sample()
	invalid.Functions[0].Code[0].N = 99
	for _, c := range []struct {
		name string
		data []byte
		want string
	}{
		{"code that fails the verifier", encoded(t, invalid), "跳转目标越界"},
		{"a changed constant", bytes.Replace(encoded(t, sample()), []byte(`"text":"1"`), []byte(`"text":"2"`), 1), "已损坏"},
		{"a changed source", bytes.Replace(encoded(t, sample()), []byte("1 + 1"), []byte("1 + 2"), 1), "已损坏"},
	} {
		if _, _, err := Decode(c.data, "一"); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got error %v, want one with %q", c.name, err, c.want)
		}
	}
}

func TestVersionFollowsThePredefinedNames(t *testing.T) {
	version := Version([]string{"打印", "长度"})
	if Version([]string{"长度", "打印"}) != version {
		t.Error("their order changes the version")
	}
	if Version([]string{"打印"}) == version {
		t.Error("dropping one leaves the version as it is")
	}
}
