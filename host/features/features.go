// Package features describes candidates to the learned combiners: the six
// feature sets of section 6 of the paper, and a seventh of our own.
package features

import (
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Sets is a set of feature sets.
type Sets uint8

// The feature sets, numbered from 1 as in the paper's Table 8.
const (
	Voting Sets = 1 << iota
	SamePredicate
	OtherPredicates
	PartialSyntax
	FullSyntax
	Probabilities
	Lexical // ours: words, the lemma, length and position

	All   = Lexical<<1 - 1
	Paper = All &^ Lexical
)

// Table describes each feature set, in order.
var Table = []struct {
	Name     string
	features func(e *Extractor, dst []feature.Key, candidate int) []feature.Key
}{
	{"voting", (*Extractor).voting},
	{"same-predicate overlap", (*Extractor).samePredicate},
	{"other-predicate overlap", (*Extractor).otherPredicates},
	{"partial syntax", (*Extractor).partialSyntax},
	{"full syntax", (*Extractor).fullSyntax},
	{"probabilities", (*Extractor).probabilities},
	{"words and position", (*Extractor).lexical},
}

// Available returns the sets that a pool has the input for.
func Available(p *pool.Pool) Sets {
	sets := Voting | SamePredicate | OtherPredicates | Lexical
	if p.Sentence.Chunks != nil || p.Sentence.Tree != nil {
		sets |= PartialSyntax
	}
	if p.Sentence.Tree != nil {
		sets |= FullSyntax
	}
	if p.Rated != 0 {
		sets |= Probabilities
	}
	return sets
}

// An Extractor computes the features of one pool at a time.
type Extractor struct {
	Sets Sets
	Bins Bins

	pool      *pool.Pool
	targets   []int32 // of each candidate
	view      syntax.View
	sequences []feature.Key // by target, then member
	overlaps  []overlap
	lemmas    []feature.Key // by target
}

// Reset turns the extractor to a pool.
func (e *Extractor) Reset(p *pool.Pool) {
	e.pool, e.targets, e.lemmas = p, e.targets[:0], e.lemmas[:0]
	if len(p.Candidates) == 0 {
		return
	}
	for t := range p.Targets {
		e.lemmas = append(e.lemmas, feature.Of(p.Targets[t].Lemma))
		for range p.Targets[t].End - p.Targets[t].First {
			e.targets = append(e.targets, int32(t))
		}
	}
	if e.Sets&Voting != 0 {
		e.findSequences()
	}
	if e.Sets&(SamePredicate|OtherPredicates) != 0 {
		e.findOverlaps()
	}
	if e.Sets&(PartialSyntax|FullSyntax|Lexical) != 0 {
		e.view.Reset(p.Sentence)
	}
}

// Append appends the binary features of a candidate.
func (e *Extractor) Append(dst []feature.Key, candidate int) []feature.Key {
	dst = append(dst, labelKey.With(roleKey(e.pool.Candidates[candidate].Role)))
	for i := range Table {
		if e.Sets>>i&1 == 1 {
			dst = Table[i].features(e, dst, candidate)
		}
	}
	return dst
}

var labelKey = feature.Of("label")

func roleKey(role *srl.Role) feature.Key { return feature.Key(role.Hash) }

func (e *Extractor) partialSyntax(dst []feature.Key, c int) []feature.Key {
	return e.view.PartialFeatures(dst, e.pool.Candidates[c].Predicate, firstPiece(e.pool, c))
}

func (e *Extractor) fullSyntax(dst []feature.Key, c int) []feature.Key {
	return e.view.FullFeatures(dst, e.pool.Candidates[c].Predicate, firstPiece(e.pool, c))
}

func firstPiece(p *pool.Pool, c int) srl.Span {
	if parts := p.Candidates[c].Parts; parts != nil {
		return parts[0]
	}
	return p.Candidates[c].Span
}
