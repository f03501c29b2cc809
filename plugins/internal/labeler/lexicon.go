package labeler

import (
	"maps"
	"strings"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A lexicon is what a model knows of words, all of them hashed.
type lexicon struct {
	Cues       *feature.Index // temporal cue words
	Frequent   *feature.Index // lemmas seen as predicates more than twice
	Particles  *feature.Index // a lemma with a particle that has followed it
	LightVerbs *feature.Index // lemmas that have had a noun predicate as their AM-PRR
	Rolesets   rolesets
}

func (l *lexicon) whole() bool {
	return l.Cues != nil && l.Frequent != nil && l.Particles != nil && l.LightVerbs != nil && l.Rolesets.whole()
}

var temporal, predicating = srl.Label("AM-TMP").Role(), srl.Label("AM-PRR").Role()

func learnLexicon(sentences []srl.Sentence, rolesetFolder string) (lexicon, error) {
	const shortArgument, minCues, minFrequent = 4, 4, 3
	words, cues, lemmas, particles := feature.Counts{}, feature.Counts{}, feature.Counts{}, feature.Counts{}
	lightVerbs, senses := feature.Counts{}, map[string]int{}
	var v syntax.View
	for i := range sentences {
		s := &sentences[i]
		v.Reset(s)
		words.Add(v.Words)
		isTemporal := make([]bool, s.Length)
		for _, frame := range s.Frames {
			lemma := v.Predicate(frame.Predicate).Lemma
			lemmas[lemma]++
			senses[frame.Lemma+"."+frame.Sense[strings.LastIndex(frame.Sense, ".")+1:]]++
			if next := frame.Predicate + 1; next < s.Length && v.Tags[next].Name == "RP" {
				particles[lemma.With(v.Words[next])]++
			}
			for _, a := range frame.Arguments {
				if a.Label.Role() == predicating {
					lightVerbs[lemma]++
				}
				for token := a.Start; token < a.End && a.Len() <= shortArgument && a.Label.Role() == temporal; token++ {
					isTemporal[token] = true
				}
			}
		}
		for token, word := range v.Words {
			if isTemporal[token] {
				cues[word]++
			}
		}
	}
	// A cue spends at least a quarter of its uses in short temporal arguments.
	maps.DeleteFunc(cues, func(word feature.Key, count int32) bool { return 4*count < words[word] })
	sets, err := readRolesets(rolesetFolder, senses)
	return lexicon{cues.Index(minCues), lemmas.Index(minFrequent), particles.Index(1), lightVerbs.Index(minFrequent), sets}, err
}
