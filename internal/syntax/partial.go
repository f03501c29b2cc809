package syntax

import (
	"slices"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/scratch"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// shallow lists chunks and clause boundaries in order, so that those in any span are a slice.
type shallow struct {
	chunks, brackets marks
	phrases          []srl.Phrase
	edges            []struct{ opens, closes int } // of clauses, before each token
	hasChunks        bool
	hasClauses       bool
}

// marks is a sequence of things that each belong to a token.
type marks struct {
	keys   []feature.Key
	before []int // how many belong to the tokens before each position
}

func (m *marks) reset()    { m.keys, m.before = m.keys[:0], append(m.before[:0], 0) }
func (m *marks) endToken() { m.before = append(m.before, len(m.keys)) }
func (m *marks) in(span srl.Span) []feature.Key {
	return m.keys[m.before[span.Start]:m.before[span.End]]
}

const opening, closing feature.Key = 1, 2

// Partial returns the clauses and chunks as a parse. It derives either from
// the tree if need be, and returns nil if there are neither.
func (v *View) Partial() *Parse {
	if !v.built.Has(srl.Chunks) {
		v.built |= srl.Chunks
		chunks, clauses := v.Sentence.Chunks, v.Sentence.Clauses
		if chunks == nil && v.Sentence.Tree != nil {
			chunks = v.Full().chunks()
		}
		if clauses == nil && v.Sentence.Tree != nil {
			clauses = DeriveClauses(v.Sentence.Tree)
		}
		v.partial.build(v.shallow.nest(chunks, clauses, v.Sentence.Length), v.Tags)
		v.shallow.mark(&v.partial)
	}
	if !v.shallow.hasChunks && !v.shallow.hasClauses {
		return nil
	}
	return &v.partial
}

// nest orders clauses and chunks as a tree, cutting a chunk at any clause boundary inside it.
func (s *shallow) nest(chunks, clauses []srl.Phrase, length int) []srl.Phrase {
	s.hasChunks, s.hasClauses = chunks != nil, clauses != nil
	s.edges, s.phrases = scratch.Zeroed(s.edges, length+1), s.phrases[:0]
	for _, clause := range clauses {
		s.edges[clause.Start].opens++
		s.edges[clause.End].closes++
		s.phrases = append(s.phrases, srl.Phrase{Type: "S", Span: clause.Span})
	}
	for _, chunk := range chunks {
		for i := chunk.Start + 1; i < chunk.End; i++ {
			if s.edges[i].opens+s.edges[i].closes > 0 {
				s.phrases = append(s.phrases, srl.Phrase{Type: chunk.Type, Span: srl.Span{Start: chunk.Start, End: i}})
				chunk.Start = i
			}
		}
		s.phrases = append(s.phrases, chunk)
	}
	slices.SortStableFunc(s.phrases, func(a, b srl.Phrase) int { return a.Compare(b.Span) })
	return s.phrases
}

func (s *shallow) mark(partial *Parse) {
	s.chunks.reset()
	s.brackets.reset()
	for i := range partial.Words {
		word := &partial.Words[i]
		if word.Parent.IsChunk() && word.Prev == nil {
			s.chunks.keys = append(s.chunks.keys, word.Parent.Type)
		}
		for range s.edges[i].opens {
			s.brackets.keys = append(s.brackets.keys, opening)
		}
		for range s.edges[i+1].closes {
			s.brackets.keys = append(s.brackets.keys, closing)
		}
		s.chunks.endToken()
		s.brackets.endToken()
	}
}

// IsChunk reports whether a node of a partial parse is a chunk, not a word, a clause or the root.
func (n *Node) IsChunk() bool { return !n.IsWord() && n.Parent != nil && n.Name != "S" }

// FollowsPreposition reports whether n comes after a prepositional phrase that
// has no object of its own, as a PP chunk never has.
func (n *Node) FollowsPreposition() bool {
	return n.Prev != nil && n.Prev.Is(PrepPhrase) && (n.Prev.IsWord() || n.Prev.Last.IsWord())
}

// Chunks returns the types of the chunks that start in a span. Call Partial first.
func (v *View) Chunks(span srl.Span) []feature.Key { return v.shallow.chunks.in(span) }

var partialGroup = feature.Of("partial syntax")

// PartialFeatures appends the partial-syntax features of section 6 for a span,
// as far as the sentence has chunks, clauses and entities. With none it appends nothing.
func (v *View) PartialFeatures(dst []feature.Key, predicate int, span srl.Span) []feature.Key {
	f := Features{v.EntityFeatures(dst, span), partialGroup}
	partial := v.Partial()
	if partial == nil {
		return f.Keys
	}
	gap, side := Between(predicate, span)
	f.Number(0, span.Len())
	f.Number(1, side)
	f.Add(2, feature.Key(side).Bool(gap.Len() == 0))
	if v.shallow.hasChunks {
		f.Number(3, len(v.Chunks(span)))
		f.Number(4, len(v.Chunks(gap)))
		f.sequence(5, 0, v.Chunks(span))
		f.sequence(6, side, v.Chunks(gap))
	}
	if v.shallow.hasClauses {
		f.sequence(7, 0, v.shallow.brackets.in(span))
		f.sequence(8, side, v.shallow.brackets.in(gap))
		f.Number(9, partial.Words[predicate].Clauses-partial.Largest(span).Clauses)
	}
	return f.Keys
}

// sequence appends a short sequence whole, and the two ends of a long one.
func (f *Features) sequence(template, side int, keys []feature.Key) {
	if len(keys) <= maxSequence {
		f.Add(template, Join(keys).Int(side))
		return
	}
	f.Add(template, Join(keys[:maxSequence]).Int(side).With(opening))
	f.Add(template, Join(keys[len(keys)-maxSequence:]).Int(side).With(closing))
}

// Join hashes a sequence.
func Join(keys []feature.Key) feature.Key {
	var joined feature.Key
	for _, key := range keys {
		joined = joined.With(key)
	}
	return joined
}
