package features

import (
	"math"

	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/infer"
	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Evidence is what the binary features say, as numbers for the stack: how much
// belief the pool puts in a candidate, and in its rivals and neighbours.
// These are its columns, before those of each member.
const (
	voteShare = iota
	belief
	beliefLogOdds
	surest
	leastSure
	presentShare
	frameBelief // in the other arguments of the frames that hold it

	ownSpan          // then one for each relation
	sameLabelOverlap = iota + int(relations) - 1
	sameLabelElsewhere
	sameStart
	sameEnd
	strongestRival
	rivalBelief
	baseBelief
	touchesLeft
	touchesRight
	undisputed

	otherSpan      // then one for each relation
	otherSameLabel = iota + 2*(int(relations)-1)
	otherStart
	otherEnd
	holdsPredicate

	length
	distance
	side
	core
	constituent
	crossings
	sharedColumns
)

// The columns of each member.
const (
	voted = iota
	probability
	sureness
	abstains
	otherLabel
	otherBounds
	rival
	memberColumns
)

// EvidenceWidth is how many numbers describe a candidate.
func EvidenceWidth(members int) int { return sharedColumns + members*memberColumns }

// logOddsScale brings log-odds into the range of the other columns.
const logOddsScale = 4

// PriorLogOdds is what a row of evidence says before anything is learned: the log-odds of its belief.
func PriorLogOdds(row []float32) float64 { return logOddsScale * float64(row[beliefLogOdds]) }

// Belief appends each candidate's mean probability among the members that did not abstain.
func Belief(dst []float32, p *pool.Pool) []float32 {
	for t := range p.Targets {
		for c := p.Targets[t].First; c < p.Targets[t].End; c++ {
			var sum float32
			for member := range p.Votes[c].All() {
				sum += p.Probs(c)[member]
			}
			dst = append(dst, sum/float32(p.Targets[t].Present.Len()))
		}
	}
	return dst
}

// Evidence fills row, which starts zero, for a candidate. beliefs has one for each candidate of the pool.
func (e *Extractor) Evidence(row []float32, c int, beliefs []float32, sets Sets) {
	p, candidate := e.pool, &e.pool.Candidates[c]
	target := &p.Targets[e.targets[c]]
	row[belief], row[beliefLogOdds] = beliefs[c], logOdds(beliefs[c])/logOddsScale
	row[voteShare] = float32(p.Votes[c].Len()) / float32(target.Present.Len())
	row[presentShare] = float32(target.Present.Len()) / float32(len(p.Members))
	row[leastSure] = 1
	for member, prob := range p.Probs(c) {
		own := row[sharedColumns+member*memberColumns:]
		if own[abstains] = flag(!target.Present.Has(member)); p.Votes[c].Has(member) {
			own[voted], own[probability], own[sureness] = 1, prob, prob*prob*prob*prob
			row[surest], row[leastSure] = max(row[surest], prob), min(row[leastSure], prob)
		}
	}
	if sets&SamePredicate != 0 {
		e.ownEvidence(row, c, target, beliefs)
	}
	if sets&OtherPredicates != 0 {
		e.otherEvidence(row, c, beliefs)
	}
	if sets&Lexical != 0 {
		gap, where := syntax.Between(candidate.Predicate, candidate.Span)
		row[length], row[distance] = squash(candidate.Len()-1), squash(gap.Len())
		row[side], row[core] = float32(where), flag(candidate.Role.Core)
	}
	if sets&FullSyntax != 0 {
		row[constituent], row[crossings] = flag(e.view.IsConstituent(firstPiece(p, c))), squash(e.view.Crossings(firstPiece(p, c)))
	}
}

func (e *Extractor) ownEvidence(row []float32, c int, target *pool.Target, beliefs []float32) {
	p, a := e.pool, &e.pool.Candidates[c]
	companions, unopposed := 0, target.Present&^p.Votes[c]
	for other := target.First; other < target.End; other++ {
		b, weight := &p.Candidates[other], beliefs[other]
		if other == c {
			continue
		}
		shared := (p.Votes[c] & p.Votes[other]).Len()
		row[frameBelief], companions = row[frameBelief]+weight*float32(shared), companions+shared
		row[baseBelief] += weight * flag(b.IsBaseOf(a) || a.IsBaseOf(b))
		row[touchesLeft] += weight * flag(b.End == a.Start)
		row[touchesRight] += weight * flag(b.Start == a.End)
		if a.Overlaps(b.Span) {
			relation, _ := relate(a.Span, b.Span)
			row[ownSpan+int(relation)] += weight
			row[sameLabelOverlap] += weight * flag(a.Role == b.Role) * similarity(a.Span, b.Span)
			row[sameStart] += weight * flag(a.Start == b.Start)
			row[sameEnd] += weight * flag(a.End == b.End)
		} else if a.Role == b.Role {
			row[sameLabelElsewhere] += weight
		}
		if infer.Default.Broken(a, b) == 0 {
			continue
		}
		row[strongestRival], row[rivalBelief], unopposed = max(row[strongestRival], weight), row[rivalBelief]+weight, unopposed&^p.Votes[other]
		column := rival
		if a.Span == b.Span {
			column = otherLabel
		} else if a.Role == b.Role && a.Overlaps(b.Span) {
			column = otherBounds
		}
		for member := range p.Votes[other].All() {
			cell := &row[sharedColumns+member*memberColumns+column]
			*cell = max(*cell, p.Probs(other)[member])
		}
	}
	row[frameBelief] = (row[frameBelief] + 1) / float32(companions+2)
	row[undisputed] = float32(unopposed.Len()) / float32(target.Present.Len())
}

func (e *Extractor) otherEvidence(row []float32, c int, beliefs []float32) {
	p, a := e.pool, &e.pool.Candidates[c]
	for other := range p.Candidates {
		if b, weight := &p.Candidates[other], beliefs[other]; a.Overlaps(b.Span) && a.Predicate != b.Predicate {
			relation, _ := relate(a.Span, b.Span)
			row[otherSpan+int(relation)] += weight
			row[otherSameLabel] += weight * flag(relation == sameSpan && a.Role == b.Role)
			row[otherStart] += weight * flag(a.Start == b.Start)
			row[otherEnd] += weight * flag(a.End == b.End)
			row[holdsPredicate] += weight * flag(a.Has(b.Predicate) && relation != inside)
		}
	}
	for column := otherSpan; column <= holdsPredicate; column++ {
		row[column] /= 1 + row[column]/2
	}
}

func similarity(a, b srl.Span) float32 {
	return float32(min(a.End, b.End)-max(a.Start, b.Start)) / float32(max(a.End, b.End)-min(a.Start, b.Start))
}

func logOdds(p float32) float32 {
	const floor = 0.01
	return float32(math.Log(float64((p + floor) / (1 - p + floor))))
}

// squash maps a count into [0, 1).
func squash(count int) float32 { return float32(count) / float32(count+4) }

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
