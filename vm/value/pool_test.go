package value

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestThePoolIsOpenOnlyWhileItWastesLittle(t *testing.T) {
	type cycle struct {
		askedMiB, liveMiB int64
	}
	for name, test := range map[string]struct {
		cycles []cycle
		open   []bool
	}{
		"nothing survives":            {[]cycle{{4, 0}, {30, 1}}, []bool{true, true}},
		"a heap is built, then used":  {[]cycle{{4, 3}, {0, 3}, {30, 20}, {30, 21}}, []bool{false, false, false, true}},
		"survivors pin every chunk":   {[]cycle{{4, 0}, {30, 30}, {30, 31}, {30, 31}}, []bool{true, false, false, false}},
		"the pinned chunks are freed": {[]cycle{{4, 0}, {30, 30}, {30, 1}}, []bool{true, false, true}},
	} {
		p := pool{open: true}
		var open []bool
		for _, c := range test.cycles {
			p.asked += c.askedMiB << 20
			p.review(c.liveMiB << 20)
			open = append(open, p.open)
		}
		if diff := cmp.Diff(test.open, open); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
