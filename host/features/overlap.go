package features

import (
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/scratch"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A relation is how another candidate's span lies against this one's.
type relation int

const (
	sameSpan relation = iota
	inside
	around
	crossing
	relations
)

// relate returns how b lies against a, and a against b. The spans must overlap.
func relate(a, b srl.Span) (relation, relation) {
	switch {
	case a == b:
		return sameSpan, sameSpan
	case a.Contains(b):
		return inside, around
	case b.Contains(a):
		return around, inside
	}
	return crossing, crossing
}

// An overlap lists the members that have an argument in each relation to a candidate.
type overlap struct{ own, other [relations]pool.Members }

func (e *Extractor) findOverlaps() {
	p := e.pool
	e.overlaps = scratch.Zeroed(e.overlaps, len(p.Candidates))
	for i := range p.Candidates {
		a := &p.Candidates[i]
		for j := range i {
			b := &p.Candidates[j]
			if !a.Overlaps(b.Span) {
				continue
			}
			mine, theirs := &e.overlaps[i].other, &e.overlaps[j].other
			if a.Predicate == b.Predicate {
				mine, theirs = &e.overlaps[i].own, &e.overlaps[j].own
			}
			forward, backward := relate(a.Span, b.Span)
			mine[forward] |= p.Votes[j]
			theirs[backward] |= p.Votes[i]
		}
	}
}

var ownKey, otherKey = feature.Of("same predicate"), feature.Of("other predicate")

// samePredicate is set 2.
func (e *Extractor) samePredicate(dst []feature.Key, c int) []feature.Key {
	return appendRelations(dst, ownKey, &e.overlaps[c].own)
}

// otherPredicates is set 3.
func (e *Extractor) otherPredicates(dst []feature.Key, c int) []feature.Key {
	return appendRelations(dst, otherKey, &e.overlaps[c].other)
}

func appendRelations(dst []feature.Key, template feature.Key, members *[relations]pool.Members) []feature.Key {
	for relation := range members {
		dst = appendMembers(dst, template.Int(relation), members[relation])
	}
	return dst
}
