package regex

import (
	"errors"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dlclark/regexp2/v2/syntax"

	"jishi/vm/value"
)

const (
	maxCachedPatterns = 512
	// maxBacktracking is the most slots, of 8 bytes, on the matcher's stack.
	maxBacktracking = 1 << 24
)

// A pattern is a regular expression in regexp2's syntax. Its groups are all numbered.
type pattern struct {
	source  string
	groups  int
	names   map[string]int
	greedy  bool          // it has no | and no lazy repeat, so it never matches empty where it could match more
	timeout time.Duration // for finding one match
	engines [modeCount]*regexp2.Regexp
}

// A mode says where a match may lie.
type mode int

const (
	anywhere mode = iota
	atStart
	nonEmptyHere // at the position where the search starts, and not empty
	modeCount
)

// A patternCache is no part of a program's state: nothing can tell a hit from a miss.
type patternCache map[string]*pattern

func (c patternCache) get(source string) (*pattern, error) {
	if p, ok := c[source]; ok {
		return p, nil
	}
	p, err := translate(source)
	if err != nil {
		return nil, err
	}
	if len(c) == maxCachedPatterns {
		clear(c)
	}
	p.timeout, c[source] = quickTimeout, p
	return p, nil
}

// withTimeout returns a copy of p that shares no engine with it.
func (p *pattern) withTimeout(timeout time.Duration) *pattern {
	c := *p
	c.timeout, c.engines = timeout, [modeCount]*regexp2.Regexp{}
	return &c
}

// engine compiles p for a mode at its first use.
func (p *pattern) engine(m mode) (*regexp2.Regexp, error) {
	if p.engines[m] == nil {
		source := [...]string{anywhere: p.source, atStart: `\A(?:` + p.source + `)`, nonEmptyHere: `\G(?:` + p.source + `)(?!\G)`}[m]
		engine, err := regexp2.Compile(source, regexp2.OptionMaxBacktrackingStackSize(maxBacktracking))
		if err != nil {
			return nil, patternError(describe(err))
		}
		engine.MatchTimeout, p.engines[m] = p.timeout, engine
	}
	return p.engines[m], nil
}

func patternError(detail string) error {
	return value.ValueErrorf("正则表达式写错了：%s", detail)
}

// describe words the faults that translate leaves for regexp2 to find.
func describe(err error) string {
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		switch e.Code {
		case syntax.ErrMissingRepeatArgument:
			return "量词前面没有可以重复的东西"
		case syntax.ErrInvalidRepeatOp:
			return "两个量词连在了一起"
		case syntax.ErrInvalidRepeatSize, syntax.ErrCaptureGroupOutOfRange:
			return "重复的次数不对"
		case syntax.ErrTooManyAlternates:
			return "条件分组里最多有一个 `|`"
		}
	}
	return "不认识这种写法"
}
