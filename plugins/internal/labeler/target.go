package labeler

import (
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Target is a predicate to label, in its sentence.
type Target struct {
	*syntax.View
	Predicate *syntax.Predicate
	// Partner is a noun predicate that this one may be the light verb of, as in "make a call", or -1.
	Partner int

	lexicon   *lexicon
	lemmas    []feature.Key // of each token that is a target, else zero
	particle  feature.Key   // "up", if the lemma is "give_up"
	traits    []uint32      // of its role set, if that is known
	forbidden uint8         // a bit for each core role that it does not take
}

func (t *Target) reset(s *srl.Sentence) {
	t.Reset(s)
	t.lemmas = slices.Grow(t.lemmas[:0], s.Length)[:s.Length]
	clear(t.lemmas)
	for i := range s.Frames {
		token := s.Frames[i].Predicate
		t.lemmas[token] = t.View.Predicate(token).Lemma
	}
}

func (t *Target) aim(frame *srl.Frame) {
	t.Predicate = t.View.Predicate(frame.Predicate)
	_, particle, _ := strings.Cut(frame.Lemma, "_")
	t.particle = syntax.WordKey(particle)
	t.traits, t.forbidden = t.lexicon.Rolesets.find(t.Predicate.Lemma)
	t.Partner = t.partner()
}

func (t *Target) partner() int {
	const nearby = 6
	if !t.Predicate.Tag.Is(syntax.Verb) {
		return -1
	}
	for _, side := range [...]int{1, -1} {
		for n := 1; n <= nearby; n++ {
			token := t.Predicate.Token + side*n
			if token < 0 || token >= len(t.Tags) || side > 0 && t.Tags[token].Is(syntax.Verb|syntax.Opener) {
				break
			}
			if t.lemmas[token] != 0 && t.Tags[token].Is(syntax.Noun) && t.lexicon.LightVerbs.Find(t.Predicate.Lemma) >= 0 {
				return token
			}
		}
	}
	return -1
}

// Lemma returns that of a token. A target's is used where there is one, since
// a corpus may have no others.
func (t *Target) Lemma(token int) feature.Key {
	if t.lemmas[token] != 0 {
		return t.lemmas[token]
	}
	return t.Lemmas[token]
}
