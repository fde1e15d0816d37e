package value

// A Scratch holds one short-lived big integer after another, such as the product in
// a * b + c. Each overwrites the last. The zero Scratch is ready, and setting one to
// zero again lets its last integer live on.
type Scratch struct {
	h     *header
	words int
}

// room is pool.newBigInt, but uses s unless that is nil.
func (s *Scratch) room(p *pool, words int) *header {
	if s == nil {
		return p.newBigInt(words)
	}
	if words > s.words {
		s.words = words + words/4
		s.h = p.newBigInt(s.words)
	}
	clear(s.h.words(words))
	return s.h
}
