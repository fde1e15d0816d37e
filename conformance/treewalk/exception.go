package treewalk

import (
	"errors"

	"jishi/compiler/syntax"
	"jishi/vm/value"
)

// A raise is an exception on its way to a handler.
type raise struct {
	exception *value.Exception
}

func (r *raise) Error() string { return r.exception.Error() }

// raised returns err as a raise if it is an exception, and otherwise unchanged.
func (f *frame) raised(err error) error {
	e, ok := errors.AsType[*value.Exception](err)
	if !ok {
		return err
	}
	if r := f.passing; r != nil && r.exception == e {
		f.passing = nil
		return r
	}
	return f.raise(e)
}

// raise starts e on its way from the present operation. An exception keeps the
// place of its first raise.
func (f *frame) raise(e *value.Exception) error {
	if f.handled != nil && f.handled.exception == e {
		return f.handled
	}
	if e.File == nil {
		e.File, e.Pos, e.Chain = f.file, f.at, f.chain
	}
	if f.reporting() {
		if f.handled == nil {
			clear(f.scenes) // no handler is left that could pass an earlier exception on
		}
		f.scenes[e] = f.captureScene()
		if err := f.hook.Raise(e); err != nil {
			return err
		}
	}
	return &raise{e}
}

func (f *frame) throw(s *syntax.Throw) error {
	var thrown value.Value
	if s.Value != nil {
		var err error
		if thrown, err = f.evalFor(s, s.Value); err != nil {
			return err
		}
	}
	var handled *value.Exception
	if f.handled != nil {
		handled = f.handled.exception
	}
	err := f.rt.Throw(thrown, handled)
	if thrown.Is(value.KindException) {
		return f.raise(thrown.Exception()) // even if a built-in has swallowed it before
	}
	return err
}

func (f *frame) try(s *syntax.Try) error {
	outer := f.handled
	defer func() { f.handled = outer }()

	err := f.block(s.Body)
	if r, ok := err.(*raise); ok {
		f.handled = r
		err = f.raised(f.catch(s, r))
	}
	return f.cleanUp(err, func() error { return f.block(s.Finally) })
}

// catch runs the first clause that takes r, or else returns r.
func (f *frame) catch(s *syntax.Try, r *raise) error {
	for _, clause := range s.Catches {
		if clause.Type != nil {
			f.resume(s)
			errorType, err := f.eval(clause.Type)
			if err != nil {
				return err
			}
			f.at = clause.At
			if matches, err := r.exception.Matches(errorType); err != nil {
				return err
			} else if !matches {
				continue
			}
		}
		if clause.Name != nil {
			f.write(clause.Name.Name, r.exception.Value())
		}
		return f.block(clause.Body)
	}
	return r
}

func (f *frame) with(s *syntax.With) error {
	object, err := f.evalFor(s, s.Value)
	if err != nil {
		return err
	}
	enter, exit, err := f.rt.ContextMethods(object)
	if err != nil {
		return err
	}
	entered := object
	if enter.IsSet() {
		if entered, err = f.rt.Call(enter, object); err != nil {
			return err
		}
	}
	f.write(s.Name.Name, entered)
	return f.cleanUp(f.block(s.Body), func() error {
		if !exit.IsSet() {
			return nil
		}
		f.resume(s)
		_, err := f.rt.Call(exit, object)
		return f.raised(err)
	})
}

// cleanUp runs cleanup while pending, which may be nil, waits. Whatever leaves the
// cleanup replaces what was pending, unless that is a Stop.
func (f *frame) cleanUp(pending error, cleanup func() error) error {
	if isFatal(pending) {
		return pending
	}
	if r, ok := pending.(*raise); ok {
		outer := f.handled
		defer func() { f.handled = outer }()
		f.handled = r
	}
	err := cleanup()
	if err == nil || value.Pending(pending).Stop() != nil && !isFatal(err) {
		return pending
	}
	return err
}

// isFatal reports whether err ends the program at once, without any cleanup.
func isFatal(err error) bool {
	switch err.(type) {
	case nil, jump, *raise:
		return false
	}
	return !value.Pending(err).IsSet()
}
