// Package lemma finds the dictionary form of a word, and the name of a
// predicate's role set: "decide" for "decision", "pick_up" for "picked it up".
package lemma

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Lexicon is what a corpus adds to the rules. The corpus's own words are stored as hashes.
type Lexicon struct {
	Stems    *feature.Index         // the uninflected words of each class
	Rolesets map[feature.Key]string // by lemma and class, or by lemma and particle
}

type class int

const (
	other class = iota
	verb
	noun
	adjective
)

func classOf(tag string) class {
	switch tag[:min(len(tag), 2)] {
	case "VB":
		return verb
	case "NN":
		return noun
	case "JJ":
		return adjective
	}
	return other
}

func (c class) key(word string) feature.Key { return feature.Of(word).Int(int(c)) }

func fold(word string) string { return strings.ReplaceAll(strings.ToLower(word), "’", "'") }

// Lemma returns the dictionary form of a word. Only names and "I" keep their capitals.
func (l *Lexicon) Lemma(word, tag string) string {
	if tag == "NNP" || tag == "NNPS" || tag == "ADD" || word == "I" {
		return word
	}
	word = fold(word)
	if lemma, found := irregularLemma(word, tag); found {
		return lemma
	}
	stems := candidates(word, tag)
	if len(stems) == 0 {
		return word
	}
	return cmp.Or(l.known(classOf(tag), stems...), stems[0])
}

func (l *Lexicon) known(c class, stems ...string) string {
	for _, stem := range stems {
		if l.Stems.Find(c.key(stem)) >= 0 {
			return stem
		}
	}
	return ""
}

// Roleset returns the name, without a number, of the role set of a predicate.
func (l *Lexicon) Roleset(words, tags []string, predicate int) string {
	lemma, c := fold(l.Lemma(words[predicate], tags[predicate])), classOf(tags[predicate])
	if name := cmp.Or(l.Rolesets[phrasal(lemma, particle(words, tags, predicate))], l.Rolesets[c.key(lemma)]); name != "" {
		return name
	}
	if c == verb {
		return lemma
	}
	verbs := slices.Concat([]string{lemma}, without(lemma, "ing"), without(lemma, "ed"))
	for _, endings := range derivations {
		if stem, found := strings.CutSuffix(lemma, endings[0]); found {
			verbs = append(verbs, stem+endings[1])
		}
	}
	return cmp.Or(l.known(verb, verbs...), lemma)
}

func phrasal(lemma, particle string) feature.Key { return feature.Of(lemma).With(feature.Of(particle)) }

// particle returns the word that could make a phrasal verb of the predicate: a nearby particle, else the next word.
func particle(words, tags []string, predicate int) string {
	const reach = 5
	after := words[predicate+1 : min(len(words), predicate+1+reach)]
	for i, word := range after {
		if tag := tags[predicate+1+i]; tag == "RP" {
			return fold(word)
		} else if classOf(tag) == verb {
			break
		}
	}
	if len(after) == 0 {
		return ""
	}
	return fold(after[0])
}

// Learn builds a lexicon from sentences with words and tags, and with frames where known.
func Learn(sentences []srl.Sentence) *Lexicon {
	l := &Lexicon{Stems: learnStems(sentences), Rolesets: map[feature.Key]string{}}
	votes := map[feature.Key]map[string]int{}
	for _, s := range sentences {
		for _, frame := range s.Frames {
			if frame.Lemma == "" || frame.Quote != nil {
				continue
			}
			tag := s.Tags[frame.Predicate]
			lemma := fold(l.Lemma(s.Words[frame.Predicate], tag))
			key := classOf(tag).key(lemma)
			if next := particle(s.Words, s.Tags, frame.Predicate); strings.HasSuffix(frame.Lemma, "_"+next) {
				key = phrasal(lemma, next)
			}
			if votes[key] == nil {
				votes[key] = map[string]int{}
			}
			votes[key][frame.Lemma]++
		}
	}
	for key, counts := range votes {
		l.Rolesets[key] = slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return counts[a] - counts[b] })
	}
	return l
}

// learnStems keeps the words seen twice uninflected, and the verbs that name role sets.
func learnStems(sentences []srl.Sentence) *feature.Index {
	const enough = 2
	counts := feature.Counts{}
	for _, s := range sentences {
		for i, tag := range s.Tags {
			if tag == "VB" || tag == "VBP" || tag == "NN" || tag == "JJ" {
				counts[classOf(tag).key(fold(s.Words[i]))]++
			}
		}
		for _, frame := range s.Frames {
			if frame.Quote == nil && classOf(s.Tags[frame.Predicate]) == verb {
				stem, _, _ := strings.Cut(frame.Lemma, "_")
				counts[verb.key(stem)] += enough
			}
		}
	}
	return counts.Index(enough)
}
