package debug

import (
	"strings"

	"jishi/vm/value"
)

// A baseline is what a watch saw last. Only a preview is kept of a container's
// content, so that the cost does not grow with its size.
type baseline struct {
	value   value.Value // unset if there was none
	version uint8
	text    string // the preview of a value that can change, or why there was no value
}

func baselineOf(v value.Value, otherwise string) baseline {
	switch {
	case !v.IsSet():
		return baseline{text: otherwise}
	case isMutable(v):
		return baseline{v, v.Version(), value.Preview(v, previewLimit)}
	}
	return baseline{value: v}
}

func (b baseline) String() string {
	if b.text == "" {
		return value.Preview(b.value, previewLimit)
	}
	return b.text
}

func isMutable(v value.Value) bool {
	switch v.Kind() {
	case value.KindList, value.KindDict, value.KindSet, value.KindInstance, value.KindModule, value.KindClass:
		return true
	}
	return false
}

// differ reports whether a user would call it a change: writing the same content
// again, or binding an equal value, is none.
func differ(old, now baseline) bool {
	if old.value == now.value {
		return old.text != now.text || isCut(now.text)
	}
	if old.value.Kind() != now.value.Kind() || old.text != now.text {
		return true
	}
	equal, err := value.Equal(old.value, now.value)
	return !equal || err != nil
}

// isCut errs on the side of true.
func isCut(preview string) bool { return strings.Contains(preview, "…") }
