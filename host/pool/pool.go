// Package pool merges the members' frames for a sentence into one pool of
// candidate arguments (section 3 of the paper), and turns a choice of
// candidates back into frames.
package pool

import (
	"iter"
	"math/bits"

	"github.com/rolecall-srl/rolecall/internal/infer"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Row is one sentence with what every system said of it.
type Row struct {
	Sentence srl.Sentence  // the corpus's layers; its Frames are the targets alone, or nil to vote on them
	Gold     []srl.Frame   // nil where the sentence is not annotated
	Answers  [][]srl.Frame // by system, on the sentence's tokens; nil where a system failed
}

// Members is a set of a pool's members, by their position in Pool.Members.
type Members uint64

// Has reports whether a member is in the set.
func (m Members) Has(member int) bool { return m>>member&1 == 1 }

// Len is the size of the set.
func (m Members) Len() int { return bits.OnesCount64(uint64(m)) }

// All yields the members in order.
func (m Members) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; m != 0 && yield(bits.TrailingZeros64(uint64(m))); m &= m - 1 {
			continue
		}
	}
}

// A Pool holds a sentence's candidates. It has no way to reach gold.
type Pool struct {
	Sentence *srl.Sentence
	Members  []int // each member's system in Row.Answers
	Targets  []Target

	// These go together. They are ordered by target, then by span and label, so
	// that nothing depends on the order of the members.
	Candidates []infer.Candidate
	Votes      []Members // who proposed each
	probs      []float32 // by candidate, then member

	Rated Members // those who gave a probability or raw scores here
	Raw   Members // those who gave raw scores
}

// A Target is a predicate with its candidates.
type Target struct {
	Predicate    int
	Lemma, Sense string
	First, End   int        // its range of Pool.Candidates
	Present      Members    // those who gave it a frame; the others abstain
	Verb         srl.Extent // the V span that most of them gave
}

// Probs returns each member's probability for a candidate: 0 if it did not
// propose it, and 1 if it did so without a probability.
func (p *Pool) Probs(candidate int) []float32 {
	return p.probs[candidate*len(p.Members):][:len(p.Members)]
}

// A Key says which candidates of a pool are right.
type Key struct {
	Correct []bool
	Gold    int // how many arguments gold has, in the pool or not
}

// Grade compares the pool with gold.
func (p *Pool) Grade(gold []srl.Frame) Key {
	key := Key{Correct: make([]bool, len(p.Candidates))}
	var wholes []srl.Whole
	for i := range gold {
		wholes = gold[i].Wholes(wholes[:0])
		var target Target
		for _, t := range p.Targets {
			if t.Predicate == gold[i].Predicate {
				target = t
			}
		}
		for _, whole := range wholes {
			if whole.Role != srl.VerbRole {
				key.Gold++
			}
			for c := target.First; c < target.End; c++ {
				if candidate := &p.Candidates[c]; candidate.Role == whole.Role && candidate.Equal(&whole.Extent) {
					key.Correct[c] = true
				}
			}
		}
	}
	return key
}
