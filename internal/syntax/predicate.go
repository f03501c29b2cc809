package syntax

import (
	"strings"

	"github.com/rolecall-srl/rolecall/internal/feature"
)

// Voice is the construction that a predicate is in.
type Voice int

// The paper's five voices, and one for nouns and adjectives.
const (
	Active Voice = iota
	Passive
	Copulative
	Infinitive
	Progressive
	Nonverbal
)

// A Predicate is what features need to know of one.
type Predicate struct {
	Token       int
	Word, Lemma feature.Key
	Tag         *Category
	Voice       Voice
	// Form is coarser than Voice, and tells apart what decides where the roles
	// go: active verbs, passive verbs, nouns and adjectives.
	Form feature.Key
}

// Predicate describes the predicate at a token. The result holds until the next call.
func (v *View) Predicate(token int) *Predicate {
	p := &v.predicate
	if p.Token == token {
		return p
	}
	*p = Predicate{Token: token, Word: v.Words[token], Lemma: v.Lemmas[token], Tag: v.Tags[token], Voice: v.voice(token)}
	if frame := v.Sentence.Frame(token); frame != nil && frame.Lemma != "" {
		p.Lemma = WordKey(frame.Lemma)
	}
	switch {
	case p.Voice == Passive:
		p.Form = 1
	case p.Tag.Is(Adjective):
		p.Form = 2
	case p.Voice == Nonverbal:
		p.Form = 3
	}
	return p
}

type auxiliary int

const (
	be auxiliary = iota + 1
	have
)

var auxiliaries = func() map[feature.Key]auxiliary {
	all := map[feature.Key]auxiliary{}
	for verb, forms := range map[auxiliary]string{
		be:   "be am is are was were been being 'm 's 're ’m ’s ’re m s r",
		have: "have has had having 've 'd ’ve ’d ve",
	} {
		for form := range strings.FieldsSeq(forms) {
			all[WordKey(form)] = verb
		}
	}
	return all
}()

func (v *View) voice(token int) Voice {
	tag := v.Tags[token]
	if !tag.Is(Verb) {
		return Nonverbal
	}
	if auxiliaries[v.Words[token]] == be {
		return Copulative
	}
	helper := v.helper(token)
	verb := auxiliaries[v.Word(helper)]
	switch {
	case tag.Name == "VBN" && verb != have, tag.Name == "VBD" && verb == be && helper == token-1:
		return Passive
	case tag.Name == "VBG":
		return Progressive
	case helper >= 0 && v.Tags[helper].Name == "TO":
		return Infinitive
	}
	return Active
}

// helper finds the token that would be a verb's auxiliary. It passes over
// adverbs, the subject of a question and a conjoined verb.
func (v *View) helper(token int) int {
	for i := token - 1; i >= max(0, token-maxSequence); i-- {
		switch tag := v.Tags[i]; {
		case tag.Is(Adverb | Conjunction | Punctuation), tag.Name == "PRP", tag.Name == "DT":
		case tag == v.Tags[token] && v.Tags[i+1].Is(Conjunction|Comma):
		default:
			return i
		}
	}
	return -1
}
