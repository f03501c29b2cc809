package features

import (
	"slices"

	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/feature"
)

const binCount = 5

// Bins hold, for each label's hash and each member, the cuts that divide its
// probabilities into five equal groups. A member that gives none has no cuts.
type Bins map[uint64][][]float32

// NewBins finds the cuts in training pools.
func NewBins(pools []pool.Pool) Bins {
	var rated pool.Members
	for i := range pools {
		rated |= pools[i].Rated
	}
	bins := Bins{}
	for i := range pools {
		p := &pools[i]
		for c := range p.Candidates {
			label := p.Candidates[c].Role.Hash
			if bins[label] == nil {
				bins[label] = make([][]float32, len(p.Members))
			}
			seen := bins[label]
			for member := range (p.Votes[c] & rated).All() {
				seen[member] = append(seen[member], p.Probs(c)[member])
			}
		}
	}
	for _, members := range bins {
		for member, probs := range members {
			slices.Sort(probs)
			members[member] = nil
			for bin := 1; bin < binCount && probs != nil; bin++ {
				members[member] = append(members[member], probs[bin*len(probs)/binCount])
			}
		}
	}
	return bins
}

var probabilityKey = feature.Of("probability")

// probabilities is set 6.
func (e *Extractor) probabilities(dst []feature.Key, c int) []feature.Key {
	p := e.pool
	cuts := e.Bins[p.Candidates[c].Role.Hash]
	for member := range p.Votes[c].All() {
		if member < len(cuts) && len(cuts[member]) > 0 {
			bin, _ := slices.BinarySearch(cuts[member], p.Probs(c)[member])
			dst = append(dst, probabilityKey.Int(member*binCount+bin))
		}
	}
	return dst
}
