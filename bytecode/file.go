package bytecode

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"jishi/bytecode/source"
)

// A bytecode file is one JSON object. Its envelope is the same in every version, so
// that the source can always be taken out and compiled again.
type envelope struct {
	Format   string          `json:"format"`
	Version  any             `json:"version"`
	File     string          `json:"file"`
	Source   *string         `json:"source"`
	Checksum string          `json:"checksum"` // of the source and the unit
	Unit     json.RawMessage `json:"unit"`
}

const formatName = "jishi-vm-bytecode"

type storedUnit struct {
	Functions []storedFunction `json:"functions"`
	Constants []storedConstant `json:"constants"`
	Globals   []string         `json:"globals"`
	Names     []string         `json:"names"`
	Keywords  [][]string       `json:"keywords"`
}

type storedFunction struct {
	Function
	Code    [][7]int32 `json:"code"`    // Op, In, Dst, N, M
	Origins [][5]int32 `json:"origins"` // Pos, Statement, Region
}

type storedConstant struct {
	Type  string           `json:"type"`
	Text  string           `json:"text,omitzero"`
	Items []storedConstant `json:"items,omitzero"`
}

// Version names the instruction set, the layout of a file, and the predefined names,
// which compiled code takes to be set. It changes by itself when any of them does.
func Version(predefined []string) string {
	layout := []any{storedUnit{}, storedFunction{}, storedConstant{}, Instr{}, Origin{}, Region{}, Variable{}}
	numbers := []any{
		LocalMode.At(1), GlobalMode.At(1), ConstantMode.At(1), Discard, CursorSlots,
		Catch, Finally, Handling, ImportPackage, ImportPython, ImportAliased,
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v %#v %v %q", ops, layout, numbers, slices.Sorted(slices.Values(predefined))))
	return fmt.Sprintf("%x", sum[:8])
}

// Encode returns u as a bytecode file of one line.
func Encode(u *Unit, version string) ([]byte, error) {
	stored := storedUnit{Constants: storeConstants(u.Constants), Globals: u.Globals, Names: u.Names, Keywords: u.Keywords}
	for _, f := range u.Functions {
		s := storedFunction{Function: *f}
		for _, in := range f.Code {
			s.Code = append(s.Code, [...]int32{int32(in.Op), int32(in.In[0]), int32(in.In[1]), int32(in.In[2]), int32(in.Dst), in.N, in.M})
		}
		for _, o := range f.Origins {
			s.Origins = append(s.Origins, [...]int32{o.Pos.Line, o.Pos.Col, o.Pos.Len, o.Statement, o.Region})
		}
		stored.Functions = append(stored.Functions, s)
	}
	unit, err := json.Marshal(stored)
	if err != nil {
		return nil, err
	}
	return json.Marshal(envelope{formatName, version, u.File.Name, &u.File.Text, checksum(u.File.Text, unit), unit})
}

func checksum(text string, unit []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(append([]byte(text), unit...)))
}

var errDamaged = errors.New("文件已损坏，可能没有复制完整，或者被改动过")

// Decode returns the source in a bytecode file and, if that is of the version given,
// its verified unit. The text of its error is fit to show to the user.
func Decode(data []byte, version string) (*source.File, *Unit, error) {
	var e envelope
	switch err := json.Unmarshal(data, &e); {
	case e.Format == "jishi-bytecode":
		return nil, nil, errors.New("这是原版基石的字节码，里面没有源码，这个实现读不了。请直接运行源文件。")
	case e.Format != formatName && !strings.Contains(string(data[:min(len(data), 64)]), formatName):
		return nil, nil, errors.New("这不是字节码文件（字节码文件由「jishi --dump-bytecode 程序.jsh」生成）")
	case err != nil || e.Format != formatName || e.Source == nil || len(*e.Source) > source.MaxFileSize:
		return nil, nil, errDamaged
	}
	file := source.NewFile(e.File, *e.Source)
	if e.Version != version {
		return file, nil, nil
	}

	var stored storedUnit
	if json.Unmarshal(e.Unit, &stored) != nil {
		return nil, nil, errDamaged
	}
	// The sum is that of the content, so a file may be laid out anew.
	if compact, err := json.Marshal(stored); err != nil || e.Checksum != checksum(*e.Source, compact) {
		return nil, nil, errDamaged
	}
	u := stored.load(file)
	if _, err := Verify(u); err != nil {
		return nil, nil, err
	}
	return file, u, nil
}

func (s *storedUnit) load(file *source.File) *Unit {
	u := &Unit{File: file, Foreign: true, Constants: loadConstants(s.Constants), Globals: s.Globals, Names: s.Names, Keywords: s.Keywords}
	for _, stored := range s.Functions {
		f := stored.Function
		for _, n := range stored.Code {
			op := Op(min(uint32(n[0]), uint32(OpCount)))
			f.Code = append(f.Code, Instr{op, [...]Operand{Operand(n[1]), Operand(n[2]), Operand(n[3])}, Operand(n[4]), n[5], n[6]})
		}
		for _, n := range stored.Origins {
			f.Origins = append(f.Origins, Origin{source.Pos{Line: n[0], Col: n[1], Len: n[2]}, n[3], n[4]})
		}
		u.Functions = append(u.Functions, &f)
	}
	return u
}

// storeConstants writes numbers as text, since JSON has no infinity and its readers round.
func storeConstants(constants []any) (stored []storedConstant) {
	for _, c := range constants {
		s := storedConstant{Type: "none"}
		switch c := c.(type) {
		case bool:
			s = storedConstant{Type: "bool", Text: strconv.FormatBool(c)}
		case int64:
			s = storedConstant{Type: "int", Text: strconv.FormatInt(c, 10)}
		case *big.Int:
			s = storedConstant{Type: "big", Text: c.Text(16)}
		case float64:
			s = storedConstant{Type: "float", Text: strconv.FormatFloat(c, 'g', -1, 64)}
		case string:
			s = storedConstant{Type: "text", Text: c}
		case []any:
			s = storedConstant{Type: "list", Items: storeConstants(c)}
		}
		stored = append(stored, s)
	}
	return stored
}

// loadConstants gives an error in place of a malformed constant, which the verifier refuses.
func loadConstants(stored []storedConstant) (constants []any) {
	for _, s := range stored {
		var c any
		var err error
		switch s.Type {
		case "none":
		case "bool":
			c, err = strconv.ParseBool(s.Text)
		case "int":
			c, err = strconv.ParseInt(s.Text, 10, 64)
		case "big":
			c, _ = new(big.Int).SetString(s.Text, 16) // nil if malformed
		case "float":
			c, err = strconv.ParseFloat(s.Text, 64)
		case "text":
			c = s.Text
		case "list":
			c = loadConstants(s.Items)
		default:
			err = errDamaged
		}
		if err != nil {
			c = err
		}
		constants = append(constants, c)
	}
	return constants
}
