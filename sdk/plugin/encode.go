package plugin

import (
	"math"
	"slices"

	"github.com/rolecall-srl/rolecall/sdk/proto"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// noProb stands in the probs column for an argument that has no probability.
const noProb = -1

// An encoder lays sentences out in the columns of a batch.
type encoder struct {
	batch             proto.Batch
	names             map[string]int32
	frames, arguments int // how many so far
}

// encode writes the given layers of sentences.
func encode(sentences []srl.Sentence, layers srl.Layers) *proto.Batch {
	e := newEncoder(sentences, layers)
	for i := range sentences {
		e.sentence(&sentences[i], layers&sentences[i].Layers())
	}
	return e.finish()
}

// newEncoder makes room for the large columns, since regrowing them would be most of the work.
func newEncoder(sentences []srl.Sentence, layers srl.Layers) *encoder {
	count, words, numbers := len(sentences), 0, 0
	for i := range sentences {
		s := &sentences[i]
		if layers.Has(srl.Words) {
			words += len(s.Words)
		}
		numbers += 1 + 4*len(s.Frames)
		for j := 0; j < len(s.Frames) && layers.Has(srl.Roles); j++ {
			numbers += 3 * len(s.Frames[j].Arguments)
		}
	}
	e := &encoder{names: make(map[string]int32, count)}
	e.batch.Indexes, e.batch.Lengths, e.batch.Layers = make([]uint64, 0, count), make([]uint32, 0, count), make([]uint32, 0, count)
	e.batch.Words, e.batch.Frames = make([]byte, 0, usualWord*words), make([]int32, 0, numbers)
	e.name("") // the commonest lemma and sense, so that name can skip the table
	return e
}

func (e *encoder) finish() *proto.Batch {
	if e.batch.Probs != nil {
		e.padProbs()
	}
	return &e.batch
}

func (e *encoder) sentence(s *srl.Sentence, layers srl.Layers) {
	b := &e.batch
	b.Indexes, b.Lengths, b.Layers = append(b.Indexes, uint64(s.Index)), append(b.Lengths, uint32(narrow(s.Length))), append(b.Layers, uint32(layers))
	if layers.Has(srl.ID) {
		b.Ids = append(b.Ids, string(s.ID))
	}
	if layers.Has(srl.Text) {
		b.Texts, b.Origins = append(b.Texts, s.Text), append(b.Origins, uint64(s.Origin))
	}
	if layers.Has(srl.Words) {
		b.Words = appendTokens(b.Words, s.Words)
	}
	if layers.Has(srl.Tags) {
		b.Tags = appendTokens(b.Tags, s.Tags)
	}
	if layers.Has(srl.Lemmas) {
		b.Lemmas = appendTokens(b.Lemmas, s.Lemmas)
	}
	if layers.Has(srl.Offsets) {
		for _, offset := range s.Offsets {
			b.Offsets = append(b.Offsets, narrow(offset.Start), narrow(offset.End))
		}
	}
	for i, phrases := range phraseLayers(s) {
		if layers.Has(srl.Chunks << i) {
			b.Phrases = append(b.Phrases, int32(len(*phrases)))
			for _, phrase := range *phrases {
				b.Phrases = append(b.Phrases, e.name(phrase.Type), narrow(phrase.Start), narrow(phrase.End))
			}
		}
	}
	if layers.Has(srl.Targets) {
		b.Frames = append(b.Frames, int32(len(s.Frames)))
		for i := range s.Frames {
			e.frame(&s.Frames[i], layers.Has(srl.Roles))
		}
	}
}

// tokenEnd follows each token of a column. One string to split is far cheaper than a list of them.
const tokenEnd = "\xff"

// usualWord is enough bytes for most words, with their end.
const usualWord = 6

func appendTokens(column []byte, tokens []string) []byte {
	for _, token := range tokens {
		column = append(append(column, token...), tokenEnd...)
	}
	return column
}

// phraseLayers returns a sentence's bracketed layers, in the order of their bits from srl.Chunks on.
func phraseLayers(s *srl.Sentence) [4]*[]srl.Phrase {
	return [...]*[]srl.Phrase{&s.Chunks, &s.Clauses, (*[]srl.Phrase)(&s.Tree), &s.Entities}
}

func (e *encoder) frame(f *srl.Frame, withRoles bool) {
	b := &e.batch
	if f.Quote != nil {
		b.FrameDetails = append(b.FrameDetails, detail(e.frames, f.Quote, nil))
	}
	e.frames++
	if !withRoles {
		b.Frames = append(b.Frames, narrow(f.Predicate), e.name(f.Lemma), e.name(""), 0)
		return
	}
	b.Frames = append(b.Frames, narrow(f.Predicate), e.name(f.Lemma), e.name(f.Sense), int32(len(f.Arguments)))
	for i := range f.Arguments {
		a := &f.Arguments[i]
		b.Frames = append(b.Frames, e.name(string(a.Label)), narrow(a.Start), narrow(a.End))
		if a.Prob != nil {
			e.padProbs()
			b.Probs = append(b.Probs, *a.Prob)
			if *a.Prob == noProb {
				b.Probs[e.arguments] = math.Nextafter(noProb, 0) // still wrong, for the host to say so
			}
		}
		if a.Quote != nil || a.Scores != nil {
			b.ArgumentDetails = append(b.ArgumentDetails, detail(e.arguments, a.Quote, a.Scores))
		}
		e.arguments++
	}
}

func (e *encoder) padProbs() {
	e.batch.Probs = slices.Grow(e.batch.Probs, 1)
	for len(e.batch.Probs) < e.arguments {
		e.batch.Probs = append(e.batch.Probs, noProb)
	}
}

func (e *encoder) name(name string) int32 {
	if name == "" && len(e.batch.Names) > 0 {
		return 0
	}
	id, ok := e.names[name]
	if !ok {
		id = int32(len(e.batch.Names))
		e.names[name], e.batch.Names = id, append(e.batch.Names, name)
	}
	return id
}

func detail(position int, quote *srl.Quote, scores map[srl.Label]float64) *proto.Detail {
	d := &proto.Detail{Position: uint32(position), Scores: make(map[string]float64, len(scores))}
	if quote != nil {
		d.Text, d.CharStart, d.CharEnd = quote.Text, narrow(quote.Chars.Start), narrow(quote.Chars.End)
	}
	for label, score := range scores {
		d.Scores[string(label)] = score
	}
	return d
}

// narrow saturates, so that a wild number cannot wrap around into a valid one.
func narrow(n int) int32 { return int32(max(min(n, math.MaxInt32), math.MinInt32)) }
