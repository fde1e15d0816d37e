package world

import (
	"errors"
	"math"
	"sync"

	"github.com/fxamacker/cbor/v2"
)

// A log is stored as CBOR (RFC 8949) with every text as a byte string. JSON
// would damage file contents and names that are not UTF-8.
type storedLog struct {
	End     Mark
	Entries []storedEntry
}

type storedEntry struct {
	_      struct{} `cbor:",toarray"`
	Digest uint32
	Reply  cbor.RawMessage
	Error  *Error
}

// An encodedReply waits to be decoded until an effect tells its type.
type encodedReply []byte

func (r encodedReply) decode(into any) error {
	mode, err := logDecoding()
	if err != nil {
		return err
	}
	return mode.Unmarshal(r, into)
}

var logDecoding = sync.OnceValues(func() (cbor.DecMode, error) {
	return cbor.DecOptions{
		MaxArrayElements:    math.MaxInt32,
		ByteStringToString:  cbor.ByteStringToStringAllowed,
		FieldNameByteString: cbor.FieldNameByteStringAllowed,
	}.DecMode()
})

// ExportLog encodes all that was recorded, for [Replay]. The encoding does not
// depend on the machine or the version of Go.
func (w *World) ExportLog() ([]byte, error) {
	if w.log == nil || w.log.forgotten > 0 {
		return nil, errors.New("运行记录不完整，没法保存")
	}
	mode, err := cbor.EncOptions{String: cbor.StringToByteString}.EncMode()
	if err != nil {
		return nil, err
	}
	stored := storedLog{End: w.log.end, Entries: make([]storedEntry, len(w.log.entries))}
	for i, e := range w.log.entries {
		s := &stored.Entries[i]
		s.Digest = e.digest
		switch outcome := e.outcome.(type) {
		case *Error:
			s.Error = outcome
		case encodedReply:
			s.Reply = cbor.RawMessage(outcome)
		default:
			if s.Reply, err = mode.Marshal(outcome); err != nil {
				return nil, err
			}
		}
	}
	return mode.Marshal(stored)
}

// Replay returns a World that answers from an exported log. It shows the
// program's output once more, on c's Stdout and Stderr, and touches nothing else.
func Replay(c Config, log []byte) (*World, error) {
	var stored storedLog
	if encodedReply(log).decode(&stored) != nil || stored.End.Effects != int64(len(stored.Entries)) {
		return nil, errors.New("运行记录已损坏")
	}
	h := newHistory()
	for _, s := range stored.Entries {
		if s.Error != nil {
			h.add(s.Digest, s.Error)
		} else {
			h.add(s.Digest, encodedReply(s.Reply))
		}
	}
	h.at, h.end, h.sealed = Mark{}, stored.End, true
	w := New(Config{Stdout: c.Stdout, Stderr: c.Stderr})
	w.log = h
	return w, nil
}
