package main

import (
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/text/width"

	"jishi/bytecode/source"
	"jishi/vm/engine"
)

// A flagSet is a pflag.FlagSet whose flags have several spellings and whose errors
// are in Chinese. In a flag's usage, a word in backquotes names its value.
type flagSet struct {
	*pflag.FlagSet
	aliases   map[string][]string // the other spellings of each flag
	wantsHelp bool
}

func newFlagSet() *flagSet {
	f := &flagSet{FlagSet: pflag.NewFlagSet("jishi", pflag.ContinueOnError), aliases: map[string][]string{}}
	f.SortFlags = false
	f.SetOutput(io.Discard)
	f.SetNormalizeFunc(func(_ *pflag.FlagSet, spelling string) pflag.NormalizedName {
		for name, aliases := range f.aliases {
			if slices.Contains(aliases, spelling) {
				return pflag.NormalizedName(name)
			}
		}
		return pflag.NormalizedName(spelling)
	})
	return f
}

// alias gives the flag name other spellings.
func (f *flagSet) alias(name string, spellings ...string) {
	f.aliases[name] = append(f.aliases[name], spellings...)
}

// plain returns a flag's value without the spaces and full-width forms that an input method leaves.
func plain(text string) string { return width.Fold.String(strings.TrimSpace(text)) }

// file declares a flag that names a file. An empty name, as from a shell variable that
// is not set, is refused rather than taken for no flag.
func (f *flagSet) file(path *string, name, usage string) {
	f.Func(name, usage, func(text string) error {
		if *path = text; text == "" {
			return usagef("--%s 后面要跟一个文件名", name)
		}
		return nil
	})
}

// duration declares a flag whose value is a positive number of units.
func (f *flagSet) duration(d *time.Duration, name string, unit time.Duration, unitName, usage string) {
	f.Func(name, usage, func(text string) error {
		count, err := strconv.ParseFloat(plain(text), 64)
		if err != nil || !(count > 0) {
			return usagef("--%s 后面要跟一个大于 0 的%s数，不能是「%s」", name, unitName, text)
		}
		const longest = math.MaxInt64 / 2 // keeps the conversion in range
		*d = time.Duration(min(math.Ceil(count*float64(unit)), longest))
		return nil
	})
}

// spellings returns all ways to write flag, with their dashes.
func (f *flagSet) spellings(flag *pflag.Flag) []string {
	var all []string
	if flag.Shorthand != "" {
		all = append(all, "-"+flag.Shorthand)
	}
	all = append(all, "--"+flag.Name)
	for _, alias := range f.aliases[flag.Name] {
		all = append(all, "--"+alias)
	}
	return all
}

// firstGiven returns the first of the flags that the command line sets, or "".
func (f *flagSet) firstGiven(names ...string) string {
	if i := slices.IndexFunc(names, f.Changed); i >= 0 {
		return names[i]
	}
	return ""
}

// only refuses every flag that was given, other than name and its companions.
func (f *flagSet) only(name string, companions ...string) (err error) {
	f.Visit(func(flag *pflag.Flag) {
		if flag.Name != name && !slices.Contains(companions, flag.Name) {
			err = conflict(name, flag.Name)
		}
	})
	return err
}

// conflict refuses two flags that exclude each other.
func conflict(name, other string) error { return usagef("--%s 不能和 --%s 一起用", name, other) }

// visible returns the flags that the help page shows.
func (f *flagSet) visible() []*pflag.Flag {
	var flags []*pflag.Flag
	f.VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			flags = append(flags, flag)
		}
	})
	return flags
}

// parse sets the flags, wherever they stand before "--", and leaves the other
// arguments in in. It sorts them itself, since pflag would take a script's
// -verbose for our -v and more.
func (f *flagSet) parse(args []string, runsScript bool, in *invocation) error {
	var ours []string
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		name, _, _ := strings.Cut(arg, "=")
		switch known, wantsValue := f.recognize(arg); {
		case arg == "--":
			in.rest, args = args, nil
		case wantsValue && len(args) == 0:
			return usagef("选项 %s 后面要跟一个值", arg)
		case wantsValue:
			ours, args = append(ours, arg, args[0]), args[1:]
		case known:
			ours = append(ours, arg)
		case isLackingFlag(name):
			return lacking("选项", name)
		case len(arg) < 2 || arg[0] != '-' || runsScript && len(in.words) > 0:
			in.words = append(in.words, arg)
		default:
			return f.unknown(name)
		}
	}
	return flagError(f.Parse(ours))
}

// recognize reports whether arg is one of the flags, and whether its value is the
// next argument.
func (f *flagSet) recognize(arg string) (known, wantsValue bool) {
	if long, ok := strings.CutPrefix(arg, "--"); ok {
		name, _, hasValue := strings.Cut(long, "=")
		flag := f.Lookup(name)
		return flag != nil, flag != nil && takesValue(flag) && !hasValue
	}
	if len(arg) < 2 || arg[0] != '-' {
		return false, false
	}
	flag := f.ShorthandLookup(arg[1:2])
	if flag == nil {
		return false, false
	}
	return len(arg) == 2 || takesValue(flag), len(arg) == 2 && takesValue(flag)
}

// recognizesAll reports whether args are nothing but flags, each with its value.
func (f *flagSet) recognizesAll(args []string) bool {
	for i := 0; i < len(args); i++ {
		known, wantsValue := f.recognize(args[i])
		if wantsValue {
			i++
		}
		if !known || i == len(args) {
			return false
		}
	}
	return true
}

func takesValue(flag *pflag.Flag) bool { return flag.NoOptDefVal == "" }

func (f *flagSet) unknown(name string) error {
	var known []string
	for _, flag := range f.visible() {
		for _, spelling := range f.spellings(flag) {
			known = append(known, strings.TrimLeft(spelling, "-"))
		}
	}
	if guesses := source.Suggest(strings.TrimLeft(name, "-"), known); len(guesses) > 0 && len(guesses[0]) > 1 {
		return usagef("不认识的选项「%s」。你是不是想写「--%s」？加上 --help 可以看用法。", name, guesses[0])
	}
	return usagef("不认识的选项「%s」。加上 --help 可以看用法。", name)
}

// flagError words an error of pflag. A flag's Set method words its own by
// returning one from usagef.
func flagError(err error) error {
	if own, ok := errors.AsType[*engine.ExitError](err); ok {
		return own
	}
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return usagef("选项 --%s 的值不能是「%s」。加上 --help 可以看用法。", bad.GetFlag().Name, bad.GetValue())
	}
	if err != nil {
		return usagef("看不懂这些选项。加上 --help 可以看用法。")
	}
	return nil
}
