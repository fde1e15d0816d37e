package tables

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

const (
	// otherDelimiters are what spreadsheets and people put between cells in place of a comma.
	otherDelimiters = ";\t|，；"
	// declaration starts a first line such as sep=; which Excel takes to name the delimiter.
	declaration = "sep="
)

// A scanner reads CSV as spreadsheets and people write it. To encoding/csv it adds
// lines that end in CR alone, line breaks in cells kept as they are, a quote in
// the middle of an unquoted cell, and text after a cell's closing quote.
type scanner struct {
	text      string
	plain     string // text with LF for each lone CR, and so of the same length
	comma     rune
	declared  bool // the file names its delimiter
	buffer    *bufio.Reader
	reader    *csv.Reader
	base      int            // the offset at which reader started
	start     int            // the offset at which the last record was looked for
	looseCell *regexp.Regexp // nil until needed
	width     int            // of the first record
}

func newScanner(text string) *scanner {
	s := &scanner{text: text, plain: text, comma: ',', buffer: bufio.NewReader(nil)}
	if strings.Count(text, "\r") != strings.Count(text, "\r\n") {
		s.plain = strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
	}
	first, _, _ := strings.Cut(s.plain, "\n")
	if mark, ok := strings.CutPrefix(strings.TrimSuffix(first, "\r"), declaration); ok && utf8.RuneCountInString(mark) == 1 && strings.Contains(","+otherDelimiters, mark) {
		s.comma, s.declared, s.start = []rune(mark)[0], true, len(first)
	}
	s.restart()
	return s
}

// fork returns a scanner that reads the same text from its start, with that delimiter.
func (s *scanner) fork(comma rune) *scanner {
	forked := &scanner{text: s.text, plain: s.plain, comma: comma, buffer: bufio.NewReader(nil)}
	forked.restart()
	return forked
}

func (s *scanner) restart() {
	s.base = s.start
	s.buffer.Reset(strings.NewReader(s.plain[s.base:]))
	s.reader = csv.NewReader(s.buffer)
	s.reader.Comma, s.reader.FieldsPerRecord, s.reader.ReuseRecord = s.comma, -1, true
}

func (s *scanner) offset() int { return s.base + int(s.reader.InputOffset()) }

// next returns a record, which the next call reuses. Blank lines are skipped. The
// error is io.EOF at the end; any other says that its quotes do not pair up.
func (s *scanner) next() ([]string, error) {
	for {
		record, err := s.read()
		// In a file of one column, a line of spaces is a cell.
		if err != nil || len(record) > 1 || s.width == 1 || strings.TrimSpace(s.text[s.start:s.offset()]) != "" {
			s.width = cmp.Or(s.width, len(record))
			return record, err
		}
	}
}

func (s *scanner) read() ([]string, error) {
	s.start = s.offset()
	record, err := s.reader.Read()
	if err != nil && errors.Is(err, csv.ErrBareQuote) {
		// Always lazy, the reader would let one stray quote swallow the following rows.
		s.restart()
		s.reader.LazyQuotes = true
		record, err = s.reader.Read()
		s.reader.LazyQuotes = false
	}
	if raw := strings.Trim(s.text[s.start:s.offset()], "\r\n"); err == nil && strings.Contains(raw, "\r") {
		restoreBreaks(record, raw)
	} else if err != nil && errors.Is(err, csv.ErrQuote) && !strings.ContainsAny(raw, "\r\n") {
		return s.splitLoosely(raw)
	}
	return record, err
}

// splitLoosely reads a line in which text follows a closing quote, as in "a"b. If
// that text has quotes too, there is no telling which of them belong together.
func (s *scanner) splitLoosely(line string) (record []string, err error) {
	if s.looseCell == nil {
		s.looseCell = regexp.MustCompile(fmt.Sprintf(`^(?:"((?:[^"]|"")*)"([^"%c]*)|((?:[^"%[1]c][^%[1]c]*)?))[%[1]c]`, s.comma))
	}
	for line += string(s.comma); line != ""; {
		match := s.looseCell.FindStringSubmatch(line)
		if match == nil {
			return nil, csv.ErrQuote
		}
		record, line = append(record, strings.ReplaceAll(match[1], `""`, `"`)+match[2]+match[3]), line[len(match[0]):]
	}
	return record, nil
}

// line returns the number of the line on which the last record starts.
func (s *scanner) line() int {
	rest := strings.TrimLeft(s.plain[s.start:], "\r\n")
	return 1 + strings.Count(s.plain[:len(s.plain)-len(rest)], "\n")
}

// restoreBreaks gives each LF in record the form that it has in raw, the record's source.
func restoreBreaks(record []string, raw string) {
	for i, field := range record {
		lines := strings.Split(field, "\n")
		for j := range lines[1:] {
			at := strings.IndexAny(raw, "\r\n")
			if at < 0 {
				lines[j] += "\n" // the end of a file whose last quote is open
				continue
			}
			end := at + 1
			if strings.HasPrefix(raw[at:], "\r\n") {
				end++
			}
			lines[j], raw = lines[j]+raw[at:end], raw[end:]
		}
		record[i] = strings.Join(lines, "")
	}
}

// appendField writes one cell of a record. csv.Writer will not do: where records
// end in CRLF it also rewrites the line breaks inside cells.
func appendField(out []byte, field string) []byte {
	for i := range len(field) {
		if c := field[i]; c == ',' || c == '"' || c == '\r' || c == '\n' {
			return appendQuoted(out, field)
		}
	}
	return append(out, field...)
}

func appendQuoted(out []byte, field string) []byte {
	out = append(append(out, '"'), strings.ReplaceAll(field, `"`, `""`)...)
	return append(out, '"')
}
