package value

import (
	"slices"
	"testing"
)

// Texts are built on one another, so that they share buffers and cached offsets.
func TestTextBehavesAsCodePoints(t *testing.T) {
	r, rt := seeded(), &Runtime{}
	rt.OpenPool()
	for _, alphabet := range []string{"ab", "甲乙", "é😀", "aé甲😀"} {
		letters := []rune(alphabet)
		texts, models := []*Text{Str("").Text()}, [][]rune{nil}
		for range 400 {
			base := len(texts) - 1 - r.IntN(min(len(texts), 3))
			more := make([]rune, r.IntN(6))
			for i := range more {
				more[i] = letters[r.IntN(len(letters))]
			}
			sum, err := rt.Concat(texts[base], Str(string(more)).Text())
			if err != nil {
				t.Fatal(err)
			}
			texts, models = append(texts, sum.Text()), append(models, slices.Concat(models[base], more))

			which := r.IntN(len(texts))
			text, model := texts[which], models[which]
			j := r.IntN(len(model) + 1)
			i := r.IntN(j + 1)
			if got, want := text.IndexAt(len(string(model[:i]))), i; got != want {
				t.Fatalf("%q: IndexAt = %d, want %d", text, got, want)
			}
			if text.String() != string(model) || text.Len() != len(model) {
				t.Fatalf("got %q of length %d, want %q", text, text.Len(), string(model))
			}
			if part := rt.Substring(text, i, j).Text(); part.String() != string(model[i:j]) || part.Len() != j-i {
				t.Fatalf("%q[%d:%d] = %q of length %d", text, i, j, part, part.Len())
			}
			if i < len(model) && rt.CharAt(text, i).Str() != string(model[i]) {
				t.Fatalf("%q[%d] = %q", text, i, rt.CharAt(text, i).Str())
			}
			if word := rt.Word(string(model[i:j])).Text(); !word.Equal(Str(string(model[i:j])).Text()) || word.Hash() != Str(word.String()).Text().Hash() {
				t.Fatalf("the word %q is %q", string(model[i:j]), word)
			}
			if text.Hash() != Str(string(model)).Text().Hash() {
				t.Fatalf("%q hashes unlike an equal text", text)
			}
		}
	}
}
