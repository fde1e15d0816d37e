package syntax

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"jishi/bytecode/source"
)

// Parse returns the tree of a whole program.
func Parse(file *source.File) (*Program, error) {
	return ParseMore(file, func(string) bool { return false })
}

// ParseMore is Parse for text that shares its globals with other text, as in a
// REPL. A name for which defined is true is never taken for one of Python's
// built-ins, so a sum defined elsewhere can be called.
func ParseMore(file *source.File, defined func(name string) bool) (*Program, error) {
	p := &parser{scanner: newScanner(file.Text)}
	prog := &Program{File: file}
	checker := newChecker()
	var misuse *source.Error
	err := catch(func() {
		p.load(p.scanner.scanLine())
		for p.peek().Type != tokEOF {
			// Each statement is checked while it is still in the cache.
			stmt := p.statement()
			if prog.Body = append(prog.Body, stmt); misuse == nil {
				misuse = checker.check(stmt)
			}
		}
	})
	if err != nil && !p.scanner.failed {
		// A bad character or indent is the likelier cause, wherever it is.
		if lexical := catch(p.skipRest); lexical != nil {
			err = lexical
		}
	}
	if call := p.foreignCalls.undefinedCall(defined); call != nil && !p.scanner.failed {
		err = call
	}
	return conclude(file, prog, cmp.Or(err, misuse))
}

// skipRest scans the lines after a fault, noting only the functions they define.
func (p *parser) skipRest() {
	for p.scanner.ch != endOfText {
		line := p.scanner.scanLine()
		if i := slices.IndexFunc(line, func(t token) bool { return t.Value == "函数" }); i >= 0 {
			p.foreignCalls.bind(line[i+1].Value)
		}
	}
}

// ParseExpr returns the tree of a text that is one expression, however indented.
func ParseExpr(file *source.File) (Expr, error) {
	return parseFragment(file, (*parser).expr)
}

// ParseAssign returns the tree of a text that is one assignment to one target:
// an *Assign or an *AugAssign.
func ParseAssign(file *source.File) (Stmt, error) {
	return parseFragment(file, func(p *parser) Stmt {
		at := p.here()
		p.accept("令")
		fromName := p.peek().Type == tokName
		stmt := p.mustAssign(fromName, p.expr())
		*stmt.place() = StmtPos{at, p.here().Line}
		return stmt
	})
}

// ParseTemplate returns the tree of interpolated text that is written without
// its backticks, such as the message of a log point.
func ParseTemplate(file *source.File) (*Interp, error) {
	p := &parser{scanner: newScanner(file.Text)}
	var interp *Interp
	err := catch(func() {
		p.load(p.scanner.scanTemplate())
		interp = p.interp()
	})
	return finish(file, interp, err)
}

const trailingMessage = "表达式后面还有多余的内容"

// IsTrailing reports whether err is the complaint of ParseExpr or ParseAssign
// that more text follows what they were to parse.
func IsTrailing(err error) bool {
	fault, ok := errors.AsType[*source.Error](err)
	return ok && fault.Message == trailingMessage
}

func parseFragment[N Node](file *source.File, parse func(*parser) N) (N, error) {
	p := &parser{scanner: newScanner(file.Text)}
	p.scanner.fragment = true
	var node N
	err := catch(func() {
		p.load(p.scanner.scanLine())
		node = parse(p)
		if p.peek().Type != tokNewline {
			panic(p.surplus(trailingMessage))
		}
	})
	return finish(file, node, err)
}

// finish checks the tree that a parse has built, unless that ended in err.
func finish[N Node](file *source.File, tree N, err *source.Error) (N, error) {
	if err == nil {
		err = newChecker().check(tree)
	}
	return conclude(file, tree, err)
}

func conclude[N Node](file *source.File, tree N, err *source.Error) (N, error) {
	if err != nil {
		var none N
		err.File = file
		return none, err
	}
	return tree, nil
}

// Incomplete reports whether a REPL should read another line before it runs
// text: a bracket, a comment or a triple-quoted text is open, or a block has
// begun and the last line is not blank. Each line of text ends in a line break.
func Incomplete(text string) bool {
	file := source.NewFile("", text)
	s := newScanner(file.Text)
	hasBlock := false
	err := catch(func() {
		for s.ch != endOfText {
			if isHeader(s.scanLine()) {
				hasBlock = true
			}
		}
	})
	if err != nil {
		return s.wantsMore
	}
	return len(s.brackets) > 0 || hasBlock && strings.TrimSpace(file.Line(file.LineCount())) != ""
}
