package stdlib_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"jishi/bytecode/source"
	"jishi/vm/engine"
	"jishi/vm/value"
	"jishi/vm/world"
)

// A parser is something that reads a user's text, and what must be true of it.
// Its code is in 基石 and sees two texts, 甲 and 乙.
type parser struct {
	name    string
	imports string // module names, with spaces between them
	file    string // if set, this file holds 甲 as it came, valid UTF-8 or not
	once    bool   // the program remembers what it read, so each input needs a new one
	// read assigns 果, or refuses the input with an error in Chinese.
	read string
	// holds runs after read has succeeded, sees 果, and must raise nothing.
	holds string
	seeds [][2]string
}

func FuzzPatterns(f *testing.F) { fuzz(f, patternParsers()) }
func FuzzTexts(f *testing.F)    { fuzz(f, textParsers()) }
func FuzzFiles(f *testing.F)    { fuzz(f, fileParsers(f)) }

func fuzz(f *testing.F, parsers []parser) {
	for i, p := range parsers {
		for _, seed := range p.seeds {
			f.Add(uint8(i), seed[0], seed[1])
		}
	}
	dir := f.TempDir()
	loaded := make([]*trial, len(parsers))
	f.Fuzz(func(t *testing.T, row uint8, first, second string) {
		i := int(row) % len(parsers)
		if loaded[i] == nil || parsers[i].once {
			loaded[i] = newTrial(t, parsers[i], dir)
		}
		described := fmt.Sprintf("%s of %q, %q", parsers[i].name, first, second)
		defer time.AfterFunc(hang, func() { panic(described + " does not end") }).Stop()
		if fault, _ := loaded[i].run(t, first, second); fault != "" {
			t.Fatalf("%s: %s", described, fault)
		}
	})
}

// A mistake in a row could have it refuse everything, and so check nothing.
func TestEachParserAcceptsItsFirstSeed(t *testing.T) {
	for _, group := range [][]parser{patternParsers(), textParsers(), fileParsers(t)} {
		for _, p := range group {
			if _, refusal := newTrial(t, p, t.TempDir()).run(t, p.seeds[0][0], p.seeds[0][1]); refusal != nil {
				t.Errorf("%s: %v", p.name, refusal)
			}
		}
	}
}

// A trial is a parser whose code has been loaded.
type trial struct {
	program     *engine.Program
	file        string
	read, holds value.Value
}

func newTrial(t *testing.T, p parser, dir string) *trial {
	var code strings.Builder
	for name := range strings.FieldsSeq(p.imports) {
		fmt.Fprintf(&code, "导入 %s\n", name)
	}
	// The rows are indented as Go code is, which a second line shows.
	body := func(lines string) string {
		return "\n\t" + strings.ReplaceAll(strings.TrimSpace(lines), "\n\t\t\t\t", "\n\t")
	}
	fmt.Fprintf(&code, "函数 读(甲, 乙)：%s\n\t返回 果\n函数 验(甲, 乙, 果)：%s\n\t返回\n[读, 验]", body(p.read), body(p.holds))
	program := engine.New(world.New(world.Config{Dir: dir, Zone: time.UTC}), engine.NewVM)
	functions, err := program.Exec(t.Context(), source.NewFile(p.name, code.String()))
	if err != nil {
		t.Fatal(engine.Report(err))
	}
	program.Runtime.Charge = chargeLikeSmallMachine
	loaded := &trial{program: program, read: functions.List().Items()[0], holds: functions.List().Items()[1]}
	if p.file != "" {
		loaded.file = filepath.Join(dir, p.file)
	}
	return loaded
}

// run returns what is wrong, or "", and the error with which the input was refused, if any.
func (tr *trial) run(t *testing.T, first, second string) (fault string, refusal error) {
	if tr.file != "" {
		if err := errors.Join(os.MkdirAll(filepath.Dir(tr.file), 0o700), os.WriteFile(tr.file, []byte(first), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	a, b := value.Str(strings.ToValidUTF8(first, "字")), value.Str(strings.ToValidUTF8(second, "字"))
	result, refusal := invoke(t.Context(), tr.program, tr.read, a, b)
	if e, ok := errors.AsType[*value.Exception](refusal); ok {
		return judgeWording(e.Text+"\n"+e.Hint, first+second), refusal
	}
	if fault := judge(result, refusal); fault != "" {
		return fault, refusal
	}
	if _, err := invoke(t.Context(), tr.program, tr.holds, a, b, result); err != nil && !strings.Contains(err.Error(), outOfMemory) {
		report, _ := engine.Report(err)
		return fmt.Sprintf("gave %s\n%s", value.Preview(result, 500), report), nil
	}
	return "", nil
}

var (
	chinese = regexp.MustCompile(`\p{Han}`)
	// english matches what Go's errors and fmt's complaints look like.
	english = regexp.MustCompile(`\b[a-z]{3,}:? [a-z]{3,}\b|%!\w\(|\bEOF\b`)
	quoted  = regexp.MustCompile(`(?s)「.*」`)
)

// judgeWording returns what is wrong with a message about input, or "".
func judgeWording(message, input string) string {
	if !utf8.ValidString(message) || !chinese.MatchString(message) {
		return fmt.Sprintf("malformed message %q", message)
	}
	for _, phrase := range english.FindAllString(quoted.ReplaceAllString(message, "「」"), -1) {
		// What the message repeats of the input may have been escaped, so its start is left out.
		if !strings.Contains(input, phrase[len(phrase)-3:]) {
			return fmt.Sprintf("English in %q", message)
		}
	}
	return ""
}
