package main

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// scripted returns a contender whose runs print output and cost what costs say, in order.
func scripted(name, output string, costs ...float64) contender {
	return contender{name, func(context.Context, job) (sample, error) {
		if len(costs) == 0 {
			return sample{}, errors.New("crashed")
		}
		s := sample{costs[0], output}
		costs = costs[1:]
		return s, nil
	}}
}

func TestReport(t *testing.T) {
	tests := []struct {
		name       string
		jobs       []job
		contenders []contender
		want       []string // lines, with their padding reduced to one space
		failures   string
	}{{
		name:       "the best run counts and the mean is geometric",
		jobs:       []job{{name: "small"}, {name: "large", tenfold: true}},
		contenders: []contender{scripted("a", "x", 2, 1, 10, 11), scripted("b", "x", 2, 3, 90, 80)},
		want: []string{
			"a b b/a a growth b growth",
			"small 1000 ms 2000 ms 2.00x",
			"large 10000 ms 80000 ms 8.00x 10.00x 40.00x",
			"geometric mean 4.00x",
		},
	}, {
		name:       "a wrong output gets no figure",
		jobs:       []job{{name: "job", want: "right"}},
		contenders: []contender{scripted("a", "wrong", 1, 1), scripted("b", "right", 2, 2)},
		want:       []string{"a b b/a", "job failed 2000 ms -"},
		failures:   `Title, job, a: printed "wrong", want "right"`,
	}, {
		name:       "without an expected output the contenders must agree",
		jobs:       []job{{name: "job"}},
		contenders: []contender{scripted("a", "x", 1, 1), scripted("b", "y", 2, 2)},
		want:       []string{"a b b/a", "job 1000 ms failed -"},
		failures:   `Title, job, b: printed "y", want "x"`,
	}, {
		name:       "one failed run voids its cell and the mean",
		jobs:       []job{{name: "one"}, {name: "two"}},
		contenders: []contender{scripted("a", "x", 1, 1, 1, 1), scripted("b", "x", 2, 2, 2)},
		want:       []string{"a b b/a", "one 1000 ms 2000 ms 2.00x", "two 1000 ms failed -", "geometric mean -"},
		failures:   "Title, two, b: crashed",
	}}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			tab := table{title: "Title", goal: "speed", format: milliseconds, jobs: tt.jobs, contenders: tt.contenders}
			r, err := tab.measure(t.Context(), t.TempDir(), 2)
			if err != nil {
				t.Fatal(err)
			}
			var out strings.Builder
			if err := r.print(&out); err != nil {
				t.Fatal(err)
			}
			var got []string
			for line := range strings.Lines(out.String()) {
				got = append(got, strings.Join(strings.Fields(line), " "))
			}
			want := append([]string{"", "Title, best of 2", "Goal: speed"}, tt.want...)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("report (-want +got):\n%s", diff)
			}
			var failures string
			if err := r.failures(); err != nil {
				failures = err.Error()
			}
			if diff := cmp.Diff(tt.failures, failures); diff != "" {
				t.Errorf("failures (-want +got):\n%s", diff)
			}
		})
	}
}

func TestContendersTakeTurns(t *testing.T) {
	var got []string
	noting := func(name string) contender {
		return contender{name, func(_ context.Context, j job) (sample, error) {
			got = append(got, name+j.name)
			return sample{}, nil
		}}
	}
	tab := table{jobs: []job{{name: "1"}, {name: "2"}}, contenders: []contender{noting("a"), noting("b")}}
	if _, err := tab.measure(t.Context(), t.TempDir(), 2); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Fields("a1 b1 a1 b1 a2 b2 a2 b2"), got); diff != "" {
		t.Errorf("order (-want +got):\n%s", diff)
	}
}

func TestMissingPeerIsLeftOutWithAdvice(t *testing.T) {
	t.Setenv("LUA", "no-such-lua")
	var out strings.Builder
	missing := lua().find(t.Context(), &out)
	if !strings.Contains(out.String(), "apt-get install lua5.4") {
		t.Errorf("no advice in %q", out.String())
	}
	if got := new(lab).contenders(wallTime, missing); len(got) != 0 {
		t.Errorf("got %d contenders, want none", len(got))
	}
}

func TestEveryJobHasItsProgram(t *testing.T) {
	for _, s := range suites() {
		for _, tab := range s.tables(new(lab)) {
			for _, j := range tab.jobs {
				file := j.program + ".jsh"
				if _, err := fs.Stat(programs, file); err != nil && (j.files == nil || j.files()[file] == "") {
					t.Errorf("%s, %s: %v", tab.title, j.name, err)
				}
			}
		}
	}
}

func TestOutputAfterLastCommand(t *testing.T) {
	const (
		set    = "\n调试 > 断点 2\n已设断点：第 2 行\n"
		resume = "调试 > 继续\n校验 7\n"
		ending = "（程序正常结束，本次共暂停 1 次）\n"
	)
	tests := []struct{ name, transcript, want string }{
		{"a session that went well", set + resume + ending, "校验 7\n"},
		{"a remark", set + resume + "（监视 甲 到此结束）\n" + ending, "校验 7\n"},
		{"a pause too many", set + resume + "（程序正常结束，本次共暂停 2 次）\n", ""},
		{"a dead line", "\n调试 > 断点 2\n提示：第 2 行 上没有可停的语句\n" + resume + ending, ""},
		{"a refused watch", set + "调试 > 监视 甲\n错误：找不到这个名字\n" + resume + ending, ""},
	}
	for _, tt := range tests {
		got, err := outputAfterLastCommand(tt.transcript, 1)
		if got != tt.want || (err != nil) != (tt.want == "") {
			t.Errorf("%s: got %q, %v; want %q", tt.name, got, err, tt.want)
		}
	}
}
