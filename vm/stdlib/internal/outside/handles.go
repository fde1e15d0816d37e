package outside

import (
	"errors"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/value"
	"jishi/vm/world"
)

// Release closes h after work that ended with err, and returns the first failure.
// If the program is not going on or ending in good order, h stays open: a debugger
// may be about to go back to a moment that needs it.
func Release(rt *value.Runtime, h world.Handle, err error) error {
	if _, stopping := errors.AsType[*value.Stop](err); err != nil && !stopping && arg.Catchable(err) == nil {
		return err
	}
	if failed := rt.World.Release(h); err == nil {
		return Error(failed)
	}
	return err
}

// Close serves the method 关闭 of an object that holds *h, which it sets to 0. The
// result says whether the object was still open.
func Close(rt *value.Runtime, h *world.Handle) (value.Value, error) {
	if *h == 0 {
		return value.False, nil
	}
	err := Release(rt, *h, nil)
	if err == nil {
		*h = 0
	}
	return value.True, err
}
