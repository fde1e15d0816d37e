package recording

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/fxamacker/cbor/v2"

	"jishi/bytecode/source"
	"jishi/vm/engine"
)

// A file is the magic, the version and the body's CRC-32 as big-endian uint32s,
// and then the body, in CBOR.
const (
	magic      = "jishi-rec\n"
	version    = 1
	headerSize = len(magic) + 8
)

// maxSize is the most bytes in a recording.
const maxSize = 1 << 30

var (
	errForeign  = errors.New("它不是录制文件（录制文件由「jishi --录制 文件名 程序.jsh」生成）")
	errDamaged  = errors.New("文件已损坏，可能没有复制完整，或者被改动过")
	errTooLarge = fmt.Errorf("录制文件最多 %d GiB", maxSize>>30)
)

type body struct {
	Files    []storedFile // the main one first
	LastTick int64
	Log      []byte
}

// A storedFile has bytes, since a path need not be UTF-8.
type storedFile struct{ Name, Path, Text []byte }

func (r *Recording) encode() ([]byte, error) {
	b := body{LastTick: r.LastTick, Log: r.log}
	for _, f := range append([]*source.File{r.Main}, r.Imports...) {
		b.Files = append(b.Files, storedFile{[]byte(f.Name), []byte(f.Path), []byte(f.Text)})
	}
	data, err := cbor.Marshal(b)
	if err != nil {
		return nil, err
	}
	if headerSize+len(data) > maxSize {
		return nil, errTooLarge
	}
	return seal(data), nil
}

// seal puts the header before an encoded body.
func seal(data []byte) []byte {
	header := binary.BigEndian.AppendUint32([]byte(magic), version)
	return append(binary.BigEndian.AppendUint32(header, crc32.ChecksumIEEE(data)), data...)
}

func decode(data []byte) (*Recording, error) {
	switch {
	case !bytes.HasPrefix(data, []byte(magic)):
		return nil, errForeign
	case len(data) < headerSize:
		return nil, errDamaged
	case len(data) > maxSize:
		return nil, errTooLarge
	}
	numbers, data := data[len(magic):headerSize], data[headerSize:]
	if found := binary.BigEndian.Uint32(numbers); found != version {
		return nil, fmt.Errorf("它的格式是第 %d 版，这个基石只认识第 %d 版", found, version)
	}
	var b body
	if binary.BigEndian.Uint32(numbers[4:]) != crc32.ChecksumIEEE(data) || cbor.Unmarshal(data, &b) != nil || len(b.Files) == 0 {
		return nil, errDamaged
	}
	files := make([]*source.File, len(b.Files))
	for i, stored := range b.Files {
		file, err := source.Decode(string(stored.Name), stored.Text)
		if err != nil {
			return nil, errDamaged
		}
		file.Path, files[i] = string(stored.Path), file
	}
	return &Recording{Main: files[0], Imports: files[1:], LastTick: b.LastTick, log: b.Log}, nil
}

// Load reads the recording in a file. Its error is an [*engine.ExitError].
func Load(name string) (*Recording, error) {
	f, err := engine.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var data bytes.Buffer
	if _, err = data.ReadFrom(io.LimitReader(f, int64(len(magic)))); data.String() == magic {
		_, err = data.ReadFrom(io.LimitReader(f, maxSize))
	}
	if err != nil {
		return nil, engine.Unreadable(name, err)
	}
	r, err := decode(data.Bytes())
	if err != nil {
		return nil, engine.Exitf(engine.StatusFailed, "没法回放「%s」：%v", name, err)
	}
	return r, nil
}
