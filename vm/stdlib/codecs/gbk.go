package codecs

import (
	"cmp"
	"encoding/binary"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"

	"jishi/vm/value"
)

// gbk is the two-byte part of the WHATWG gb18030 index. x/text has the ordinary
// characters; it is asked for one at a time, since it replaces what it lacks silently.
type gbk struct {
	supplement func() supplement
}

func newGBK() gbk { return gbk{sync.OnceValue(newSupplement)} }

// A supplement holds the codes that x/text lacks.
type supplement struct {
	characters map[uint16]rune
	codes      map[rune]uint16
}

// A block gives consecutive characters to the codes in a rectangle of lead and trail bytes.
type block struct {
	first, last uint16
	character   rune
}

// privateBlocks are the user-defined areas and the unassigned codes.
var privateBlocks = [...]block{
	{0xAAA1, 0xAFFE, 0xE000}, {0xF8A1, 0xFEFE, 0xE234}, {0xA140, 0xA7A0, 0xE4C6},
	{0xA2AB, 0xA2B0, 0xE766}, {0xA2E4, 0xA2E4, 0xE76D}, {0xA2EF, 0xA2F0, 0xE76E}, {0xA2FD, 0xA2FE, 0xE770},
	{0xA4F4, 0xA4FE, 0xE772}, {0xA5F7, 0xA5FE, 0xE77D}, {0xA6B9, 0xA6C0, 0xE785}, {0xA6D9, 0xA6DF, 0xE78D},
	{0xA6EC, 0xA6ED, 0xE794}, {0xA6F3, 0xA6F3, 0xE796}, {0xA6F6, 0xA6FE, 0xE797}, {0xA7C2, 0xA7D0, 0xE7A0},
	{0xA7F2, 0xA7FE, 0xE7AF}, {0xA896, 0xA8A0, 0xE7BC}, {0xA8C1, 0xA8C4, 0xE7C9}, {0xA8EA, 0xA8FE, 0xE7CD},
	{0xA958, 0xA958, 0xE7E2}, {0xA95B, 0xA95B, 0xE7E3}, {0xA95D, 0xA95F, 0xE7E4}, {0xA997, 0xA9A3, 0xE7F4},
	{0xA9F0, 0xA9FE, 0xE801}, {0xD7FA, 0xD7FE, 0xE810}, {0xFE51, 0xFE53, 0xE816}, {0xFE59, 0xFE59, 0xE81E},
	{0xFE61, 0xFE61, 0xE826}, {0xFE66, 0xFE67, 0xE82B}, {0xFE6C, 0xFE6D, 0xE831}, {0xFE76, 0xFE76, 0xE83B},
	{0xFE7E, 0xFE7E, 0xE843}, {0xFE90, 0xFE91, 0xE854}, {0xFEA0, 0xFEA0, 0xE864},
}

// laterBlocks got standard characters in the editions of 2005 and 2022. The private
// characters that they had before can still be encoded.
var laterBlocks = [...]block{
	{0xA8BC, 0xA8BC, 0x1E3F}, {0xA6D9, 0xA6D9, 0xFE10}, {0xA6DA, 0xA6DA, 0xFE12}, {0xA6DB, 0xA6DB, 0xFE11},
	{0xA6DC, 0xA6DF, 0xFE13}, {0xA6EC, 0xA6ED, 0xFE17}, {0xA6F3, 0xA6F3, 0xFE19}, {0xFE59, 0xFE59, 0x9FB4},
	{0xFE61, 0xFE61, 0x9FB5}, {0xFE66, 0xFE67, 0x9FB6}, {0xFE6D, 0xFE6D, 0x9FB8}, {0xFE7E, 0xFE7E, 0x9FB9},
	{0xFE90, 0xFE90, 0x9FBA}, {0xFEA0, 0xFEA0, 0x9FBB},
}

func newSupplement() supplement {
	s := supplement{map[uint16]rune{}, map[rune]uint16{}}
	for _, b := range append(privateBlocks[:], laterBlocks[:]...) {
		character := b.character
		for code := b.first; code <= b.last; code++ {
			if trail := byte(code); byte(b.first) <= trail && trail <= byte(b.last) && trail != 0x7F {
				s.characters[code], s.codes[character] = character, code
				character++
			}
		}
	}
	delete(s.codes, 0xE5E5) // its code, A3A0, means U+3000
	return s
}

// FromGBK decodes input as GBK文本 does, but with U+FFFD for what is not GBK.
func FromGBK(input string) value.Value {
	text, _ := newGBK().replacing(input)
	return text
}

func (g gbk) decode(input string, _ []value.Value) (value.Value, error) {
	text, valid := g.replacing(input)
	if !valid {
		return value.Value{}, value.ValueErrorf("这些字节不是合法的 GBK 文本（可能有截断，或其实是别的编码）")
	}
	return text, nil
}

// replacing decodes input. It is valid if nothing had to be replaced by U+FFFD.
func (g gbk) replacing(input string) (text value.Value, valid bool) {
	decoder, valid := simplifiedchinese.GBK.NewDecoder(), true
	out, scratch := make([]byte, 0, len(input)*3/2), make([]byte, 2*utf8.UTFMax)
	for rest := []byte(input); len(rest) > 0; {
		size := 1
		if rest[0] > 0x80 {
			size = min(2, len(rest))
		}
		n, _, _ := decoder.Transform(scratch, rest[:size], true) // it has room, and all the input
		character, _ := utf8.DecodeRune(scratch[:n])
		if character == utf8.RuneError && size == 2 {
			character = cmp.Or(g.supplement().characters[binary.BigEndian.Uint16(rest)], utf8.RuneError)
		}
		if character == utf8.RuneError {
			valid, size = false, 1
		}
		out, rest = utf8.AppendRune(out, character), rest[size:]
	}
	return value.StrOf(out), valid
}

func (g gbk) encode(input string, _ []value.Value) (value.Value, error) {
	encoder := simplifiedchinese.GBK.NewEncoder()
	out, written := make([]byte, len(input)), 0 // no character is longer than in UTF-8
	for rest := []byte(input); ; {
		n, read, err := encoder.Transform(out[written:], rest, true)
		if written += n; err == nil {
			return value.Bytes(string(out[:written])), nil
		}
		character, size := utf8.DecodeRune(rest[read:])
		code, known := g.supplement().codes[character]
		if !known {
			return value.Value{}, value.ValueErrorf("这段文本里有 GBK 表示不了的字符（比如表情符号）").
				WithHint("第一个是「" + string(character) + "」")
		}
		binary.BigEndian.PutUint16(out[written:], code)
		written, rest = written+2, rest[read+size:]
	}
}
