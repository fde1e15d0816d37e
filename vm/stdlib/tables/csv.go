package tables

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"strings"
)

// A scanner reads CSV as spreadsheets and people write it. To encoding/csv it adds
// lines that end in CR alone, line breaks in cells kept as they are, and a quote
// in the middle of an unquoted cell.
type scanner struct {
	text   string
	plain  string // text with LF for each lone CR, and so of the same length
	comma  rune
	buffer *bufio.Reader
	reader *csv.Reader
	base   int // the offset at which reader started
	start  int // the offset at which the last record was looked for
	width  int // of the first record
}

func newScanner(text string) *scanner {
	s := &scanner{text: text, plain: text, comma: ',', buffer: bufio.NewReader(nil)}
	if strings.Count(text, "\r") != strings.Count(text, "\r\n") {
		s.plain = strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
	}
	// Excel takes a first line such as sep=; to name the delimiter.
	first, _, _ := strings.Cut(s.plain, "\n")
	if mark, ok := strings.CutPrefix(strings.TrimSuffix(first, "\r"), "sep="); ok && len(mark) == 1 && strings.Contains(",;|\t", mark) {
		s.comma, s.start = rune(mark[0]), len(first)
	}
	s.restart()
	return s
}

func (s *scanner) restart() {
	s.base = s.start
	s.buffer.Reset(strings.NewReader(s.plain[s.base:]))
	s.reader = csv.NewReader(s.buffer)
	s.reader.Comma, s.reader.FieldsPerRecord, s.reader.ReuseRecord = s.comma, -1, true
}

func (s *scanner) offset() int { return s.base + int(s.reader.InputOffset()) }

// next returns a record, which the next call reuses. Blank lines are skipped. The
// error is io.EOF at the end; any other says that a quoted cell is not closed,
// or goes on after its closing quote.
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
	}
	return record, err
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
			out = append(append(out, '"'), strings.ReplaceAll(field, `"`, `""`)...)
			return append(out, '"')
		}
	}
	return append(out, field...)
}
