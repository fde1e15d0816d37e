package world

import (
	"context"
	"crypto/rand"
	"time"
)

// Now returns the time of day, in UTC.
func (w *World) Now() (time.Time, error) {
	nanos, err := do(w, w.harmless("读时钟"), func() (int64, error) { return time.Now().UnixNano(), nil })
	return time.Unix(0, nanos).UTC(), err
}

// Local returns t in the World's time zone.
func (w *World) Local(t time.Time) (time.Time, error) {
	offset, err := do(w, w.harmless("读时区", t.Unix()), func() (int, error) {
		_, offset := t.In(w.zone).Zone()
		return offset, nil
	})
	return t.In(time.FixedZone("", offset)), err
}

// LocalNow returns the time of day in the World's time zone.
func (w *World) LocalNow() (time.Time, error) {
	now, err := w.Now()
	if err != nil {
		return now, err
	}
	return w.Local(now)
}

// Elapsed returns the time since the World was made, on a clock that never goes back.
func (w *World) Elapsed() (time.Duration, error) {
	return do(w, w.harmless("计时"), func() (time.Duration, error) { return time.Since(w.started), nil })
}

// Sleep waits for d.
func (w *World) Sleep(d time.Duration) error {
	return w.perform(w.harmless("睡眠", d), func() error {
		timer := time.NewTimer(d)
		defer timer.Stop()
		return w.block(func(ctx context.Context) error {
			select {
			case <-timer.C:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
}

// Entropy returns n bytes from the system's secure random source.
func (w *World) Entropy(n int) (string, error) {
	return do(w, w.harmless("取随机数", n), func() (string, error) {
		b := make([]byte, n)
		_, err := rand.Read(b)
		return string(b), err
	})
}
