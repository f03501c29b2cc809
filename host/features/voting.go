package features

import (
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/scratch"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

var (
	votesKey    = feature.Of("votes")
	sequenceKey = feature.Of("sequence")
	abstainKey  = feature.Of("abstains")
)

// voting is set 1: who proposed the candidate, and in what sequence of arguments.
func (e *Extractor) voting(dst []feature.Key, c int) []feature.Key {
	p, t := e.pool, int(e.targets[c])
	dst = appendMembers(dst, votesKey, p.Votes[c])
	for member := range p.Votes[c].All() {
		dst = append(dst, e.sequences[t*len(p.Members)+member])
	}
	return appendMembers(dst, abstainKey, (1<<len(p.Members)-1)&^p.Targets[t].Present)
}

// appendMembers appends how many members there are, and which, unless there are none.
func appendMembers(dst []feature.Key, template feature.Key, members pool.Members) []feature.Key {
	if members != 0 {
		dst = append(dst, template.Int(-members.Len()))
	}
	for member := range members.All() {
		dst = append(dst, template.Int(member))
	}
	return dst
}

// findSequences hashes each member's frame as a sequence of labels, such as A0 V A1.
func (e *Extractor) findSequences() {
	p := e.pool
	e.sequences = scratch.Zeroed(e.sequences, len(p.Targets)*len(p.Members))
	for t := range p.Targets {
		target, sequences := &p.Targets[t], e.sequences[t*len(p.Members):]
		extend := func(members pool.Members, role *srl.Role) {
			for member := range members.All() {
				sequences[member] = sequences[member].With(roleKey(role))
			}
		}
		for member := range p.Members {
			sequences[member] = sequenceKey.Int(member)
		}
		beforeVerb := target.Present
		for c := target.First; c < target.End; c++ {
			if p.Candidates[c].Start > target.Predicate {
				extend(beforeVerb, srl.VerbRole)
				beforeVerb = 0
			}
			extend(p.Votes[c], p.Candidates[c].Role)
		}
		extend(beforeVerb, srl.VerbRole)
	}
}
