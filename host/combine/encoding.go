package combine

import (
	"slices"

	"github.com/rolecall-srl/rolecall/host/features"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/learn/poly"
	"github.com/rolecall-srl/rolecall/internal/parallel"
)

// A Vocabulary numbers the binary features and the labels that training saw.
type Vocabulary struct {
	Sets   features.Sets
	Bins   features.Bins
	Index  *feature.Index
	Labels []uint64 // their hashes
}

// An encoder turns candidates into examples.
type encoder struct {
	*Vocabulary
	features.Extractor
	keys []feature.Key
}

func (v *Vocabulary) newEncoder() *encoder {
	return &encoder{Vocabulary: v, Extractor: features.Extractor{Sets: v.Sets, Bins: v.Bins}}
}

// example encodes a candidate of the extractor's pool, reusing buffer.
func (e *encoder) example(p *pool.Pool, c int, buffer []int32) poly.Example {
	e.keys = e.Append(e.keys[:0], c)
	return e.number(p, c, e.keys, buffer)
}

func (v *Vocabulary) number(p *pool.Pool, c int, keys []feature.Key, buffer []int32) poly.Example {
	return poly.Example{Features: sortedSet(v.Index.Append(buffer[:0], keys)), Class: slices.Index(v.Labels, p.Candidates[c].Role.Hash)}
}

// sortedSet sorts ids in place and drops repeats. Most ids are small, and a
// bit for each of those is several times faster than comparing them.
func sortedSet(ids []int32) []int32 {
	var small [8]pool.Members
	var buffer [64]int32
	large := buffer[:0]
	for _, id := range ids {
		if int(id) < 64*len(small) {
			small[id>>6] |= 1 << (id & 63)
		} else {
			large = append(large, id)
		}
	}
	ids = ids[:0]
	for word, members := range small {
		for bit := range members.All() {
			ids = append(ids, int32(word<<6+bit))
		}
	}
	slices.Sort(large)
	return append(ids, slices.Compact(large)...)
}

// An encoding is training data as examples.
type encoding struct {
	Vocabulary
	examples []poly.Example
	starts   []int // where each pool's examples start, and where the last ends
}

// A feature that occurs once can teach nothing about another candidate.
const minCount = 2

// encode returns the data as examples with the given feature sets.
func (d *Data) encode(sets features.Sets) *encoding {
	e, _ := shared(d, sets, func() (*encoding, error) { return d.newEncoding(sets), nil })
	return e
}

func (d *Data) newEncoding(sets features.Sets) *encoding {
	e := &encoding{Vocabulary: Vocabulary{Sets: sets}, starts: make([]int, 1, len(d.Pools)+1)}
	if sets&features.Probabilities != 0 {
		e.Bins = features.NewBins(d.Pools)
	}
	for i := range d.Pools {
		e.starts = append(e.starts, e.starts[i]+len(d.Pools[i].Candidates))
		for _, candidate := range d.Pools[i].Candidates {
			if !slices.Contains(e.Labels, candidate.Role.Hash) {
				e.Labels = append(e.Labels, candidate.Role.Hash)
			}
		}
	}
	keys := d.extract(e)
	e.Index = countKeys(keys).Index(minCount)
	e.examples = make([]poly.Example, len(keys))
	parallel.For(len(d.Pools), func(i int) {
		for c, correct := range d.Keys[i].Correct {
			at := e.starts[i] + c
			e.examples[at] = e.number(&d.Pools[i], c, keys[at], make([]int32, 0, len(keys[at])))
			e.examples[at].Positive = correct
		}
	})
	return e
}

func (d *Data) extract(e *encoding) [][]feature.Key {
	keys := make([][]feature.Key, e.starts[len(d.Pools)])
	parallel.With(len(d.Pools), func() func(int) {
		encoder := e.newEncoder()
		return func(i int) {
			encoder.Reset(&d.Pools[i])
			for c := range d.Pools[i].Candidates {
				encoder.keys = encoder.Append(encoder.keys[:0], c)
				keys[e.starts[i]+c] = slices.Clone(encoder.keys)
			}
		}
	})
	return keys
}

func countKeys(keys [][]feature.Key) feature.Counts {
	counts := feature.Counts{}
	for _, candidate := range keys {
		counts.Add(candidate)
	}
	return counts
}

// of returns the examples of the pools [first, end).
func (e *encoding) of(first, end int) []poly.Example {
	return e.examples[e.starts[first]:e.starts[end]]
}

// outside returns the examples of all the other pools.
func (e *encoding) outside(first, end int) []poly.Example {
	return slices.Concat(e.examples[:e.starts[first]], e.examples[e.starts[end]:])
}

// score fills in the scores of the pools [first, end).
func (e *encoding) score(classifier *poly.Classifier, scores [][]float64, first, end int) {
	for i := first; i < end; i++ {
		for c := range scores[i] {
			scores[i][c] = classifier.Score(&e.examples[e.starts[i]+c])
		}
	}
}
