package pool

import (
	"math"

	"github.com/rolecall-srl/rolecall/internal/feature"
)

// A Census describes the systems of a run without gold: how much they propose and how far they agree.
type Census struct {
	Systems []SystemCensus // as in Row.Answers
	Chosen  int
	Digest  feature.Key // of every pool
}

// A SystemCensus counts one system's candidates.
type SystemCensus struct {
	Proposed int
	OneToken int
	Seconded int         // votes that other systems gave them
	Kept     int         // by the ensemble
	Digest   feature.Key // equal for systems with the same output
}

// Add counts a pool and the choice made from it.
func (c *Census) Add(p *Pool, chosen []bool) {
	for i, votes := range p.Votes {
		candidate := &p.Candidates[i]
		digest := feature.Key(candidate.Role.Hash).Int(p.Sentence.Index).Int(candidate.Predicate).Int(candidate.Start).Int(candidate.End)
		one, kept := count(candidate.Len() == 1), count(chosen[i])
		c.Chosen += kept
		for member := range votes.All() {
			system := &c.Systems[p.Members[member]]
			system.add(SystemCensus{1, one, votes.Len() - 1, kept, digest})
			c.Digest += digest.Int(member).Int(int(math.Float32bits(p.Probs(i)[member])))
		}
	}
}

// Merge adds another census of the same systems.
func (c *Census) Merge(other *Census) {
	c.Chosen, c.Digest = c.Chosen+other.Chosen, c.Digest+other.Digest
	for i := range c.Systems {
		c.Systems[i].add(other.Systems[i])
	}
}

func (s *SystemCensus) add(other SystemCensus) {
	s.Proposed += other.Proposed
	s.OneToken += other.OneToken
	s.Seconded += other.Seconded
	s.Kept += other.Kept
	s.Digest += other.Digest
}

func count(flag bool) int {
	if flag {
		return 1
	}
	return 0
}
