package remote

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"jishi/vm/world"
)

// tokenVariable names the environment variable that replaces the token's file.
const tokenVariable = "JISHI_DEBUG_TOKEN"

// A Token is the secret that lets a client attach.
type Token string

// ErrWrongToken is all that a client without the token is told.
var ErrWrongToken = errors.New("令牌不对或者没有给：要用启动程序的同一个用户来附加，或者给两边设同样的 " + tokenVariable)

// IssueToken returns the token for an agent on port, and leaves it where
// [FindToken] looks until revoke is called.
func IssueToken(port int) (token Token, revoke func(), err error) {
	if given := os.Getenv(tokenVariable); given != "" {
		return Token(given), func() {}, nil
	}
	token = Token(rand.Text())
	path, err := tokenPath(port)
	if err != nil {
		return "", nil, err
	}
	if err := writePrivate(path, string(token)); err != nil {
		return "", nil, fmt.Errorf("写不了令牌文件「%s」：%s。可以改用环境变量 %s", path, world.Reason(err), tokenVariable)
	}
	return token, func() { _ = os.Remove(path) }, nil // a token that stays opens nothing
}

// writePrivate never writes into an existing file, which others might have open.
func writePrivate(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	_ = os.Remove(path) // left by a program that was killed; if it stays, the next call says why
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	return errors.Join(err, f.Close())
}

// FindToken returns the token of this user's agent on port.
func FindToken(port int) (Token, error) {
	if given := os.Getenv(tokenVariable); given != "" {
		return Token(given), nil
	}
	path, err := tokenPath(port)
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("读不了令牌文件「%s」：%s。如果程序是带着 %s 启动的，这边也要设同样的值", path, world.Reason(err), tokenVariable)
	}
	return Token(strings.TrimSpace(string(text))), nil
}

func tokenPath(port int) (string, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", errors.New("找不到用户的缓存目录，令牌没有地方放。请设置环境变量 HOME 或 " + tokenVariable)
	}
	return filepath.Join(dir, "jishi", "debug", strconv.Itoa(port)+".token"), nil
}

// Matches takes a time that tells nothing about t, not even its length.
func (t Token) Matches(offered Token) bool {
	a, b := sha256.Sum256([]byte(t)), sha256.Sum256([]byte(offered))
	return subtle.ConstantTimeCompare(a[:], b[:]) == 1
}
