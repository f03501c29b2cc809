// Package syntax reads heads, paths, voice, clauses and chunks off a sentence's
// annotation, as features for the built-in models and for the combiner.
package syntax

import (
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/scratch"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A View indexes the syntax of one checked sentence. It builds each index at
// first use, so it serves one goroutine at a time.
type View struct {
	Sentence *srl.Sentence
	// Words and Lemmas are hashed in lower case, and zero where the sentence has
	// no words. Words stand in for absent lemmas.
	Words, Lemmas []feature.Key
	Tags          []*Category
	// Cues are the temporal cue words, if a model has learned any. Set them before Reset.
	Cues *feature.Index

	before        []Counts      // of the tokens before each position
	entities      []feature.Key // each token's entity type
	full, partial Parse
	shallow       shallow
	built         srl.Layers
	predicate     Predicate // the last one asked for
	path          Path
}

// Counts tallies the landmarks in a stretch of tokens.
type Counts struct{ Verbs, Commas, Conjunctions, Cues int }

// NewView returns a view of a sentence, which may lack any layer.
func NewView(s *srl.Sentence) *View {
	v := new(View)
	v.Reset(s)
	return v
}

// Reset turns v to another sentence, reusing its memory.
func (v *View) Reset(s *srl.Sentence) {
	v.Sentence, v.built, v.predicate.Token = s, 0, -1
	v.Words = hashLower(v.Words, s.Words, s.Length)
	if s.Lemmas == nil {
		v.Lemmas = append(v.Lemmas[:0], v.Words...)
	} else {
		v.Lemmas = hashLower(v.Lemmas, s.Lemmas, s.Length)
	}
	v.Tags = appendCategories(v.Tags[:0], s.Tags)
	for len(v.Tags) < s.Length {
		v.Tags = append(v.Tags, unknown)
	}
	v.entities = scratch.Zeroed(v.entities, s.Length)
	for _, entity := range s.Entities {
		name := feature.Of(entity.Type)
		for i := entity.Start; i < entity.End; i++ {
			v.entities[i] = name
		}
	}
	var sum Counts
	v.before = append(v.before[:0], sum)
	for i, tag := range v.Tags {
		switch {
		case tag.Is(Verb):
			sum.Verbs++
		case tag.Is(Comma):
			sum.Commas++
		case tag.Is(Conjunction):
			sum.Conjunctions++
		}
		if v.Cues != nil && v.Cues.Find(v.Words[i]) >= 0 {
			sum.Cues++
		}
		v.before = append(v.before, sum)
	}
}

// WordKey is the hash of a word, whatever its case.
func WordKey(word string) feature.Key {
	return feature.Of(strings.ToLower(word)).Int(0) // mixed, as feature.Index needs
}

func hashLower(keys []feature.Key, words []string, length int) []feature.Key {
	keys = scratch.Zeroed(keys, length)
	for i, word := range words {
		keys[i] = WordKey(word)
	}
	return keys
}

func appendCategories(dst []*Category, tags []string) []*Category {
	for _, tag := range tags {
		dst = append(dst, categoryOf(tag))
	}
	return dst
}

// Word returns the hash of a token, or zero beyond the sentence.
func (v *View) Word(i int) feature.Key {
	if i < 0 || i >= len(v.Words) {
		return 0
	}
	return v.Words[i]
}

// Tag returns the hash of a token's tag, or zero beyond the sentence.
func (v *View) Tag(i int) feature.Key {
	if i < 0 || i >= len(v.Tags) {
		return 0
	}
	return v.Tags[i].Type
}

// Suffix hashes the last bytes of a word.
func (v *View) Suffix(i, length int) feature.Key {
	word := v.Sentence.Words[i]
	return feature.Of(word[max(0, len(word)-length):])
}

// Count tallies the landmarks in a span.
func (v *View) Count(span srl.Span) Counts {
	a, b := &v.before[span.Start], &v.before[span.End]
	return Counts{b.Verbs - a.Verbs, b.Commas - a.Commas, b.Conjunctions - a.Conjunctions, b.Cues - a.Cues}
}

// Between returns the tokens between a predicate and a span, and the side that
// the span is on: -1 before the predicate, 1 after it, 0 around it.
func Between(predicate int, span srl.Span) (gap srl.Span, side int) {
	switch {
	case span.End <= predicate:
		return srl.Span{Start: span.End, End: predicate}, -1
	case span.Start > predicate:
		return srl.Span{Start: predicate + 1, End: span.Start}, 1
	}
	return srl.Span{Start: predicate, End: predicate}, 0
}

// Full returns the full parse, or nil if the sentence has no tree.
func (v *View) Full() *Parse {
	if v.Sentence.Tree == nil {
		return nil
	}
	if !v.built.Has(srl.Trees) {
		v.built |= srl.Trees
		v.full.build(v.Sentence.Tree, v.Tags)
	}
	return &v.full
}

// IsConstituent reports whether a span is one word or a phrase of the tree.
// It is false where there is no tree.
func (v *View) IsConstituent(span srl.Span) bool {
	full := v.Full()
	return full != nil && full.Largest(span).Span == span
}

// Crossings counts the phrases of the tree that cross a span.
func (v *View) Crossings(span srl.Span) int {
	full, count := v.Full(), 0
	if full == nil {
		return 0
	}
	for _, edge := range [...]int{span.Start, span.End - 1} {
		for n := &full.Words[edge]; !n.Contains(span); n = n.Parent {
			if n.Crosses(span) {
				count++
			}
		}
	}
	return count
}

var entityFeature = feature.Of("entity")

// maxScan is the most tokens or phrases of a span that a bag of features looks at.
const maxScan = 24

// EntityFeatures appends the types of the entities in a span, and whether it is just one.
func (v *View) EntityFeatures(dst []feature.Key, span srl.Span) []feature.Key {
	if len(v.Sentence.Entities) == 0 {
		return dst
	}
	types := v.entities[span.Start:min(span.End, span.Start+maxScan)]
	for i, name := range types {
		if name != 0 && !slices.Contains(types[:i], name) {
			dst = append(dst, entityFeature.With(name).Bool(i == 0 && v.entities[span.End-1] == name))
		}
	}
	return dst
}
