// Package testrun finds the test files in a directory, runs them and sums up.
package testrun

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"jishi/bytecode/source"
	"jishi/vm/engine"
	"jishi/vm/world"
)

const (
	suffix     = "_test.jsh"
	ruleLength = 48
)

// Run gives each test file under dir to execute, which runs it as a new program, and
// reports through println. The error is an [*engine.ExitError] if a file did not
// pass, or else what cut the whole run short.
func Run(dir string, println func(line string) error, execute func(*source.File) error) error {
	names, err := find(dir)
	if err != nil {
		return err
	}
	var failed, crashed int
	for _, name := range names {
		if err := println("\n" + name); err != nil {
			return err
		}
		file, err := engine.ReadFile(filepath.Join(dir, name))
		if err == nil {
			err = execute(file)
		}
		if err == nil {
			continue
		}
		fault := engine.Describe(err)
		if fault.Code == source.Interrupted || world.IsFatal(err) {
			return err
		}
		note := "  ✗ 断言没通过：" + fault.Message
		if fault.Code == source.AssertionError {
			failed++
		} else {
			note = "  ✗ 程序出错：" + fault.Error()
			crashed++
		}
		if err := println(strings.TrimSuffix(note, "：") + place(fault, file)); err != nil {
			return err
		}
	}
	if err := println(summary(len(names), failed, crashed)); err != nil || failed+crashed == 0 {
		return err
	}
	return &engine.ExitError{Status: engine.StatusFailed}
}

// find returns the test files under dir, relative to it and sorted.
func find(dir string) ([]string, error) {
	switch info, err := os.Stat(dir); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, engine.Exitf(engine.StatusUsage, "找不到目录「%s」", dir)
	case err == nil && !info.IsDir():
		return nil, engine.Exitf(engine.StatusUsage, "「%s」不是目录。要运行单个文件，直接写 jishi %[1]s", dir)
	}
	var names []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return engine.Exitf(engine.StatusUsage, "读不了目录「%s」：%s", filepath.Join(dir, name), world.Reason(err))
		case entry.IsDir() && entry.Name() == ".jishi":
			return fs.SkipDir
		case !entry.IsDir() && strings.HasSuffix(name, suffix):
			names = append(names, name)
		}
		return nil
	})
	if err == nil && names == nil {
		err = engine.Exitf(engine.StatusUsage, "「%s」里没有测试文件（文件名要以 %s 结尾）", dir, suffix)
	}
	return names, err
}

// place says where fault happened, naming the file only if it is not the test.
func place(fault *source.Error, test *source.File) string {
	switch {
	case !fault.Pos.IsValid():
		return ""
	case fault.File != nil && fault.File != test:
		return fmt.Sprintf("，在 %s 第 %d 行", fault.File.Name, fault.Pos.Line)
	}
	return fmt.Sprintf("，在第 %d 行", fault.Pos.Line)
}

func summary(total, failed, crashed int) string {
	text := fmt.Sprintf("\n%s\n汇总：%d/%d 个测试文件通过", strings.Repeat("=", ruleLength), total-failed-crashed, total)
	if failed > 0 {
		text += fmt.Sprintf("，%d 个有断言没通过", failed)
	}
	if crashed > 0 {
		text += fmt.Sprintf("，%d 个程序出错", crashed)
	}
	return text
}
