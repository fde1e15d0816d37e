package debug

import (
	"slices"

	"jishi/compiler/syntax"
	"jishi/vm/value"
)

// A subject is a value whose changes are sought: that of a watch or, if the watch
// is on a variable, what a path leads to from there.
type subject struct {
	*watch
	path    []access
	asked   syntax.Expr // as the user wrote it
	mutable bool        // the value can be written in place
}

// An access is one step of a path. It holds no object, so it means the same in each replay.
type access struct {
	field    string
	key      value.Value // of an element
	captured int         // else the number of a function's captured variable
}

// from returns an unset value if x has no such part.
func (a access) from(x value.Value) (v value.Value) {
	switch kind := x.Kind(); {
	case a.field != "" && x.HasFields():
		if v = x.Instance().Field(a.field); !v.IsSet() {
			v = x.Instance().Class().Var(a.field)
		}
	case a.field != "" && kind == value.KindClass:
		v = x.Class().Var(a.field)
	case a.key.IsSet() && kind == value.KindDict:
		v = x.Table().Get(a.key)
	case a.key.IsInt() && kind == value.KindList:
		if items, i := x.List().Items(), a.key.Int(); i >= 0 && i < int64(len(items)) {
			v = items[i]
		}
	case a.field == "" && !a.key.IsSet() && kind == value.KindFunction:
		if cells := x.Function().Env; a.captured < len(cells) && cells[a.captured].Cell().Content.IsSet() {
			v = cells[a.captured].Cell().Content
		}
	}
	return v
}

// isPlainKey reports whether v can be the key of an access.
func isPlainKey(v value.Value) bool {
	return slices.Contains([]value.Kind{value.KindNone, value.KindBool, value.KindInt, value.KindFloat, value.KindText}, v.Kind())
}

func follow(v value.Value, path []access) value.Value {
	for _, a := range path {
		v = a.from(v)
	}
	return v
}

// valueOf returns the subject's value or, if there is none, why.
func (s *Session) valueOf(sub subject) (v value.Value, otherwise string) {
	v, otherwise = s.watchedValue(sub.watch)
	return follow(v, sub.path), otherwise
}

// subjectOf turns a question into a subject. In 表[i] it means the element that i names now.
func (s *Session) subjectOf(q Query) (subject, error) {
	depth, err := s.depthOf(q.Frame)
	if err != nil {
		return subject{}, err
	}
	e, err := s.parseExpression(q.Expr)
	if err != nil {
		return subject{}, err
	}
	v, err := s.evaluateReadOnly(e, depth)
	if err != nil {
		return subject{}, err
	}
	sub := subject{asked: e.tree, mutable: isMutable(v)}
	if root, path, ok := s.pin(e, e.tree, depth); ok {
		sub.watch, sub.path = s.watchOn(root, depth), path
	} else {
		sub.watch = s.newWatch(&breakpoint{subject: e}, depth)
	}
	return sub, nil
}

// pin returns a part of e as a variable and a path, if it is one.
func (s *Session) pin(e *expression, part syntax.Expr, depth int) (root string, path []access, ok bool) {
	var last access
	switch n := part.(type) {
	case *syntax.Name:
		return n.Name, nil, true
	case *syntax.Attr:
		part, last.field = n.X, n.Name
	case *syntax.Index:
		key, err := s.evaluateReadOnly(&expression{e.file, n.Index, e.passive}, depth)
		if err != nil || !isPlainKey(key) {
			return "", nil, false
		}
		part, last.key = n.X, key
	default:
		return "", nil, false
	}
	if root, path, ok = s.pin(e, part, depth); !ok {
		return "", nil, false
	}
	holder := follow(s.target.Ref(depth, root).Get(), path)
	if holder.Is(value.KindList) && last.key.IsInt() && last.key.Int() < 0 {
		last.key = value.Int(last.key.Int() + int64(len(holder.List().Items())))
	}
	return root, append(path, last), last.from(holder).IsSet()
}

// watchOn returns a watch on a variable that belongs to no breakpoint of the user's.
func (s *Session) watchOn(name string, depth int) *watch {
	b := &breakpoint{subject: &expression{tree: &syntax.Name{Name: name}, passive: true}}
	b.Name = name
	return s.newWatch(b, depth)
}

func (s *Session) newWatch(b *breakpoint, depth int) *watch {
	b.watch = &watch{owner: b}
	s.bindWatch(b, depth)
	s.findWriters(b.watch)
	return b.watch
}
