package digests

import (
	"crypto"
	"crypto/pbkdf2"
	"encoding"
	"encoding/hex"
	"hash"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/value"
)

func digestPassword(rt *value.Runtime, args []value.Value) (value.Value, error) {
	h, err := algorithm(rt, args[3], "口令摘要 不支持的算法")
	if err != nil {
		return value.Value{}, err
	}
	rounds, err := positive(rt, args[2], "迭代次数")
	if err != nil {
		return value.Value{}, err
	}
	password, err := arg.Raw(rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	salt, err := arg.Raw(rt, args[1])
	if err != nil {
		return value.Value{}, err
	}
	key, err := stretch(rt, h, password, salt, rounds)
	return value.Str(hex.EncodeToString(key)), err
}

// stretch is PBKDF2 that can be interrupted. The library offers no way out of its
// loop, so the hash that it calls polls, and leaves by a panic that ends here.
func stretch(rt *value.Runtime, h crypto.Hash, password, salt string, rounds int) (key []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			left, ours := cause.(interruption)
			if !ours {
				panic(cause)
			}
			err = left.error
		}
	}()
	newHash := func() hash.Hash { return pollingHash{h.New().(resumableHash), rt} }
	return pbkdf2.Key(newHash, password, []byte(salt), rounds, h.Size())
}

type interruption struct{ error }

// A resumableHash saves HMAC half of its work.
type resumableHash interface {
	hash.Hash
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

type pollingHash struct {
	resumableHash
	rt *value.Runtime
}

func (h pollingHash) Sum(prefix []byte) []byte {
	if err := h.rt.Poll(); err != nil {
		panic(interruption{err})
	}
	return h.resumableHash.Sum(prefix)
}
