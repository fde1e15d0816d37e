package digests

import (
	"crypto"
	"errors"
	"math"
	"testing"

	"jishi/vm/value"
)

func TestStretchingCanBeInterrupted(t *testing.T) {
	rt, stop := &value.Runtime{}, errors.New("stop")
	rt.Post(func() error { return stop })
	if _, err := stretch(rt, crypto.SHA256, "password", "salt", math.MaxInt32); err != stop {
		t.Errorf("got %v, want %v", err, stop)
	}
}
