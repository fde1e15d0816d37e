package markup

import (
	stdhtml "html"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/value"
)

// A scraper holds the patterns that scraping needs. The tokenizer's own decoding
// of entities goes unused: programs expect only a few to be decoded, and its table
// of all would be built at every start of the process.
type scraper struct {
	entity, strayTag, href *regexp.Regexp
}

func newScraper() scraper {
	return scraper{
		entity:   regexp.MustCompile(`&(?:amp|lt|gt|quot|apos|nbsp|#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,7});`),
		strayTag: regexp.MustCompile(`<[^>]*>`),
		href:     regexp.MustCompile(`(?i)[^-\w:.]href\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*))`),
	}
}

// A scrape is one pass over a page.
type scrape struct {
	scraper
	rt     *value.Runtime
	tokens *html.Tokenizer
	tag    string          // the source of the last start tag
	text   strings.Builder // since the last call of takeText
	meter  limit.Meter
	err    error
}

func (s scraper) function(collect func(*scrape) value.Value) value.BuiltinFunc {
	return arg.OnText(func(rt *value.Runtime, page string, _ []value.Value) (value.Value, error) {
		pass := &scrape{scraper: s, rt: rt, tokens: html.NewTokenizer(strings.NewReader(page))}
		result := collect(pass)
		return result, pass.err
	})
}

// nextTag gathers text up to the next tag, and returns its name, with a slash in
// front for an end tag. It returns "" at the end of the page.
func (s *scrape) nextTag() string {
	for hidden := false; s.err == nil; {
		kind := s.tokens.Next()
		raw := s.tokens.Raw()
		s.err = s.meter.Add(s.rt, len(raw))
		switch kind {
		case html.ErrorToken:
			s.text.Write(raw) // a tag that is never closed
			return ""
		case html.TextToken:
			if !hidden {
				s.text.Write(s.strayTag.ReplaceAll(raw, nil))
			}
		case html.EndTagToken:
			name, _ := s.tokens.TagName()
			return "/" + string(name)
		case html.StartTagToken, html.SelfClosingTagToken:
			name, _ := s.tokens.TagName()
			if hidden = string(name) == "script" || string(name) == "style"; !hidden {
				s.tokens.NextIsNotRawText()
				s.tag = string(raw)
				return string(name)
			}
		}
	}
	return ""
}

// skipTo gathers text up to a tag, and reports whether there was one.
func (s *scrape) skipTo(wanted string) bool {
	for {
		if tag := s.nextTag(); tag == wanted || tag == "" {
			return tag == wanted
		}
	}
}

// takeText returns the text that was gathered, decoded and with single spaces.
func (s *scrape) takeText() value.Value {
	words := strings.FieldsFunc(s.decode(s.text.String()), func(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' })
	s.text.Reset()
	return value.Str(strings.Join(words, " "))
}

func (s *scrape) decode(text string) string {
	return s.entity.ReplaceAllStringFunc(text, func(entity string) string {
		digits, numeric := strings.CutPrefix(strings.ToLower(entity[:len(entity)-1]), "&#")
		if entity == "&nbsp;" {
			return " "
		} else if !numeric {
			return stdhtml.UnescapeString(entity)
		}
		base := 10
		if digits[0] == 'x' {
			digits, base = digits[1:], 16
		}
		if code, err := strconv.ParseInt(digits, base, 32); err == nil && utf8.ValidRune(rune(code)) {
			return string(rune(code))
		}
		return entity
	})
}

func (s *scrape) allText() value.Value {
	s.skipTo("")
	return s.takeText()
}

func (s *scrape) links() value.Value {
	var links []value.Value
	for s.skipTo("a") {
		if match := s.href.FindStringSubmatch(s.tag); match != nil {
			s.text.Reset()
			s.skipTo("/a")
			links = append(links, value.ListOf(s.takeText(), value.Str(s.decode(strings.Join(match[1:], "")))))
		}
	}
	return value.NewList(links)
}

func (s *scrape) table() value.Value {
	var rows, cells []value.Value
	var inRow, inCell bool
	for inTable := s.skipTo("table"); inTable; {
		switch s.nextTag() {
		case "", "/table":
			inTable = false
		case "tr":
			cells, inRow, inCell = nil, true, false
		case "/tr":
			if len(cells) > 0 {
				rows = append(rows, value.NewList(cells))
			}
			cells, inRow, inCell = nil, false, false
		case "td", "th":
			s.text.Reset()
			inCell = inRow
		case "/td", "/th":
			if inCell {
				cells = append(cells, s.takeText())
			}
			inCell = false
		}
	}
	return value.NewList(rows)
}
