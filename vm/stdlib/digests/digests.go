// Package digests is the module 加密: hashes, HMAC, password digests and secure random bytes.
package digests

import (
	"crypto"
	"crypto/hmac"
	_ "crypto/md5" // registers the algorithm, as do the next three
	_ "crypto/sha1"
	_ "crypto/sha256"
	_ "crypto/sha512"
	"encoding/hex"
	"hash"
	"io"
	"strings"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

var algorithms = [...]struct {
	name string
	hash crypto.Hash
}{{"md5", crypto.MD5}, {"sha1", crypto.SHA1}, {"sha256", crypto.SHA256}, {"sha512", crypto.SHA512}}

// Module declares 加密.
func Module() module.Def {
	funcs := []*value.Builtin{value.Func(`摘要(文本, 算法="sha256")`, "文本或字节的摘要，写成十六进制", digest)}
	for _, a := range algorithms {
		funcs = append(funcs, value.Func(a.name+"(文本)", "文本或字节的 "+a.name+" 摘要",
			func(rt *value.Runtime, args []value.Value) (value.Value, error) {
				return sum(rt, a.hash.New(), args[0])
			}))
	}
	return module.Def{Help: "摘要、HMAC、口令摘要和安全的随机字节", Funcs: append(funcs,
		value.Func(`文件摘要(文件路径, 算法="sha256")`, "一个文件的摘要，文件多大都可以", digestFile),
		value.Func("支持的算法()", "能用的摘要算法的名字", listAlgorithms),
		value.Func(`HMAC(键, 文本, 算法="sha256")`, "带密钥的摘要，用来给内容签名", sign),
		value.Func(`口令摘要(口令, 盐, 迭代=100000, 算法="sha256")`, "用 PBKDF2 算出的摘要，适合保存口令", digestPassword),
		value.Func("安全随机字节(长度)", "来自操作系统的随机字节，可以当盐或密钥", randomBytes),
	)}
}

// Algorithm returns the hash that name stands for, however it is spelled.
func Algorithm(rt *value.Runtime, name value.Value) (crypto.Hash, error) {
	return algorithm(rt, name, "不支持的摘要算法")
}

func algorithm(rt *value.Runtime, name value.Value, complaint string) (crypto.Hash, error) {
	given, err := arg.Text(rt, name)
	if err != nil {
		return 0, err
	}
	plain := strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(given), "-", ""), "_", "")
	var names []string
	for _, a := range algorithms {
		if a.name == plain {
			return a.hash, nil
		}
		names = append(names, a.name)
	}
	return 0, value.ValueErrorf("%s「%s」，可选：%s", complaint, rt.Show(name), strings.Join(names, "/"))
}

func listAlgorithms(*value.Runtime, []value.Value) (value.Value, error) {
	var names []value.Value
	for _, a := range algorithms {
		names = append(names, value.Str(a.name))
	}
	return value.NewList(names), nil
}

// sum feeds v to h, in pieces between which the program can be interrupted.
func sum(rt *value.Runtime, h hash.Hash, v value.Value) (value.Value, error) {
	const pieceSize = 1 << 20
	rest, err := arg.Raw(rt, v)
	for ; rest != "" && err == nil; err = rt.Poll() {
		n, _ := io.WriteString(h, rest[:min(len(rest), pieceSize)]) // a hash takes everything
		rest = rest[n:]
	}
	return value.Str(hex.EncodeToString(h.Sum(nil))), err
}

func digest(rt *value.Runtime, args []value.Value) (value.Value, error) {
	h, err := Algorithm(rt, args[1])
	if err != nil {
		return value.Value{}, err
	}
	return sum(rt, h.New(), args[0])
}

func sign(rt *value.Runtime, args []value.Value) (value.Value, error) {
	h, err := algorithm(rt, args[2], "HMAC 不支持的算法")
	if err != nil {
		return value.Value{}, err
	}
	key, err := arg.Raw(rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	return sum(rt, hmac.New(h.New, []byte(key)), args[1])
}

func digestFile(rt *value.Runtime, args []value.Value) (value.Value, error) {
	h, err := Algorithm(rt, args[1])
	if err != nil {
		return value.Value{}, err
	}
	path, err := arg.Text(rt, args[0])
	if err != nil {
		return value.Value{}, err
	}
	digests, err := OfFiles(rt, []string{path}, h, 1)
	if err != nil {
		return value.Value{}, err
	}
	return digests[0], nil
}

// OfFiles returns what 文件摘要 gives for each of paths, working on atOnce at a time.
func OfFiles(rt *value.Runtime, paths []string, h crypto.Hash, atOnce int) ([]value.Value, error) {
	batch, err := rt.World.DigestFiles(paths, h, atOnce)
	return outside.BatchReply(rt, batch, err, value.Str, func(i int, err error) error {
		return outside.Failure(err, source.ValueError, "读文件「"+paths[i]+"」失败")
	})
}

// positive takes v as an integer of at least 1, which the error calls what.
func positive(rt *value.Runtime, v value.Value, what string) (int, error) {
	n, err := arg.Int(rt, v)
	if err == nil && n < 1 {
		err = value.ValueErrorf("%s要是正整数，现在是 %s", what, rt.Show(v))
	}
	return n, err
}

func randomBytes(rt *value.Runtime, args []value.Value) (value.Value, error) {
	n, err := positive(rt, args[0], "长度")
	if err == nil {
		err = rt.ReserveText(int64(n))
	}
	if err != nil {
		return value.Value{}, err
	}
	entropy, err := rt.World.Entropy(n)
	return value.Bytes(entropy), outside.Failure(err, source.RuntimeError, "取不到系统随机源")
}
