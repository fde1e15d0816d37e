package value

import (
	"errors"
	"fmt"
	"unicode/utf8"
)

const (
	// maxShown is the most characters of a value that an error message holds.
	maxShown = 2000
	// maxPreview is the most characters in a whole Preview. Lists that share
	// their parts can stand for far more text than memory holds.
	maxPreview = 16 << 20
)

// Show returns the top form of v for a message, cut if it is very long. If a 文本
// method fails, it gives the [Preview].
func (rt *Runtime) Show(v Value) string {
	p := cuttingPrinter(rt, maxShown)
	var err error
	if v.Is(KindText) {
		p.write(v.Str())
	} else {
		err = p.print(v)
	}
	if err == nil || err == errCut {
		return p.summary(v, maxShown, err)
	}
	if _, catchable := errors.AsType[*Exception](err); !catchable {
		// The program is to end; that must not get lost with the failure.
		rt.overlooked = err
		rt.Post(rt.Overlooked)
	}
	return Preview(v, maxShown)
}

// Overlooked returns, once, the reason to end the program that [Runtime.Show] met and
// could not pass on. If the code ends before the next poll, its caller must ask.
func (rt *Runtime) Overlooked() (err error) {
	err, rt.overlooked = rt.overlooked, nil
	return err
}

// Preview returns v as the debugger shows it: the nested form, with the fields
// of instances, and without running any of the program. After limit characters
// it is cut and states the size of v; the work is bounded alike. A limit of 0
// or less asks for the whole text.
func Preview(v Value, limit int) string {
	if limit <= 0 || limit > maxPreview {
		limit = maxPreview
		if v.Is(KindText) {
			return string(appendQuoted(nil, v.Str()))
		}
	}
	p := cuttingPrinter(nil, limit)
	return p.summary(v, limit, p.print(v))
}

func cuttingPrinter(rt *Runtime, characters int) *printer {
	return &printer{rt: rt, limit: characters * utf8.UTFMax, cuts: true}
}

// summary returns what p printed of v before it ended with err, in at most limit
// characters and a note.
func (p *printer) summary(v Value, limit int, err error) string {
	s := p.String()
	for at := range s {
		if limit--; limit < 0 {
			return s[:at] + "…" + sizeNote(v)
		}
	}
	if err != nil {
		return s + "…" + sizeNote(v)
	}
	return s
}

func sizeNote(v Value) string {
	n, _ := v.Len()
	switch v.Kind() {
	case KindText:
		return fmt.Sprintf("（共 %d 个字符）", n)
	case KindBytes:
		return fmt.Sprintf("（共 %d 个字节）", n)
	case KindList, KindDict, KindSet:
		return fmt.Sprintf("（共 %d 项）", n)
	case KindInstance:
		names, _ := v.Instance().Fields()
		return fmt.Sprintf("（共 %d 个字段）", len(names))
	case KindBigInt:
		return fmt.Sprintf("（约 %d 位）", digitCount(v))
	}
	return ""
}

// inspect prints an instance without asking its class how.
func (p *printer) inspect(v Value) error {
	o := v.Instance()
	if name := o.Field(memberNameField); o.Class().Enum && name.Is(KindText) {
		p.write(o.Class().Name, ".", name.Str())
		return nil
	}
	p.write("<", o.Class().Name, " 实例")
	if names, _ := o.Fields(); len(names) > 0 {
		p.write(" ")
		if err := p.container(v); err != nil {
			return err
		}
	}
	p.write(">")
	return nil
}
