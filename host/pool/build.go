package pool

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/infer"
	"github.com/rolecall-srl/rolecall/internal/scratch"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// MaxCandidates is the most candidates that one sentence may have.
const MaxCandidates = 25_000

// A Builder makes pools. It keeps scratch space, so each goroutine needs its own.
type Builder struct {
	Members []int   // the systems of Row.Answers to merge
	Gamma   float64 // of the softmax that turns raw scores into probabilities

	wholes    []srl.Whole
	proposals []proposal // for the target at hand
	probs     []float32  // by proposal, then member
	order     []int
	support   []int
}

type proposal struct {
	srl.Whole
	votes Members
}

// Build fills p, whose memory it reuses, with the candidates of a row.
func (b *Builder) Build(p *Pool, row *Row) error {
	*p = Pool{
		Sentence: &row.Sentence, Members: b.Members,
		Targets: p.Targets[:0], Candidates: p.Candidates[:0], Votes: p.Votes[:0], probs: p.probs[:0],
	}
	if row.Sentence.Frames == nil {
		b.voteOnTargets(p, row)
	}
	for i := range row.Sentence.Frames {
		p.Targets = append(p.Targets, Target{Predicate: row.Sentence.Frames[i].Predicate, Lemma: row.Sentence.Frames[i].Lemma})
	}
	for i := range p.Targets {
		b.collect(p, &p.Targets[i], row)
		b.admit(p, &p.Targets[i])
		if max(len(b.proposals), len(p.Candidates)) > MaxCandidates {
			return fmt.Errorf("sentence %d has more than the limit of %d candidate arguments; split it, or combine fewer systems", row.Sentence.Index+1, MaxCandidates)
		}
	}
	return nil
}

// voteOnTargets keeps the predicates that at least half of the answering members have.
func (b *Builder) voteOnTargets(p *Pool, row *Row) {
	b.support = scratch.Zeroed(b.support, row.Sentence.Length)
	answering := 0
	for _, system := range b.Members {
		if row.Answers[system] != nil {
			answering++
		}
		for i := range row.Answers[system] {
			b.support[row.Answers[system][i].Predicate]++
		}
	}
	for predicate, votes := range b.support {
		if votes > 0 && 2*votes >= answering {
			p.Targets = append(p.Targets, Target{Predicate: predicate})
		}
	}
}

// collect gathers the distinct arguments that members give a target.
func (b *Builder) collect(p *Pool, target *Target, row *Row) {
	b.proposals, b.probs = b.proposals[:0], b.probs[:0]
	lemma, sense := majority{}, majority{}
	for member, system := range b.Members {
		frame := srl.FrameAt(row.Answers[system], target.Predicate)
		if frame == nil || len(b.proposals) > MaxCandidates {
			continue
		}
		target.Present |= 1 << member
		lemma.add(frame.Lemma)
		sense.add(frame.Sense)
		b.wholes = frame.Wholes(b.wholes[:0])
		for i := range b.wholes {
			if whole := &b.wholes[i]; !overlapsItself(whole.Parts) {
				at := b.find(whole)
				b.proposals[at].votes |= 1 << member
				b.probs[at*len(b.Members)+member] = b.probability(p, member, whole)
			}
		}
	}
	target.Lemma, target.Sense = cmp.Or(target.Lemma, lemma.value), sense.value
}

// A majority finds the value that more than half give, if there is one (Boyer and Moore).
type majority struct {
	value string
	lead  int
}

func (m *majority) add(value string) {
	switch {
	case value == "":
	case m.lead == 0:
		m.value, m.lead = value, 1
	case value == m.value:
		m.lead++
	default:
		m.lead--
	}
}

func overlapsItself(parts []srl.Span) bool {
	for i := 1; i < len(parts); i++ {
		if parts[i].Start < parts[i-1].End {
			return true
		}
	}
	return false
}

func (b *Builder) find(whole *srl.Whole) int {
	for i := range b.proposals {
		if known := &b.proposals[i]; known.Span == whole.Span && known.Role == whole.Role && known.Equal(&whole.Extent) {
			return i
		}
	}
	b.proposals, b.probs = append(b.proposals, proposal{Whole: *whole}), append(b.probs, make([]float32, len(b.Members))...)
	return len(b.proposals) - 1
}

func (b *Builder) probability(p *Pool, member int, whole *srl.Whole) float32 {
	switch argument := whole.First; {
	case whole.Role == srl.VerbRole:
	case argument.Prob != nil:
		p.Rated |= 1 << member
		return float32(min(*argument.Prob, 1))
	case len(argument.Scores) > 0:
		p.Rated, p.Raw = p.Rated|1<<member, p.Raw|1<<member
		return float32(softmax(argument, b.Gamma))
	}
	return 1
}

// softmax is the formula of section 7.1. A lone score is taken against a rival of 0.
func softmax(argument *srl.Argument, gamma float64) float64 {
	own, _ := argument.OwnScore()
	scores := slices.Sorted(maps.Values(argument.Scores)) // so that the sum rounds alike each time
	if len(scores) == 1 {
		scores = append(scores, 0)
	}
	sum := 0.0
	for _, score := range scores {
		sum += math.Exp(gamma * (score - own))
	}
	return 1 / sum
}

// admit moves the proposals into the pool, in order. V is never a candidate.
func (b *Builder) admit(p *Pool, target *Target) {
	b.order = b.order[:0]
	for i := range b.proposals {
		b.order = append(b.order, i)
	}
	slices.SortFunc(b.order, func(i, j int) int {
		x, y := &b.proposals[i], &b.proposals[j]
		if x.Span != y.Span {
			return x.Compare(y.Span)
		}
		return cmp.Or(cmp.Compare(x.Role.Name, y.Role.Name), slices.CompareFunc(x.Parts, y.Parts, srl.Span.Compare))
	})
	target.First, target.Verb.Span = len(p.Candidates), srl.Span{Start: target.Predicate, End: target.Predicate + 1}
	verbVotes := 0
	for _, i := range b.order {
		if proposal := &b.proposals[i]; proposal.Role != srl.VerbRole {
			p.Candidates = append(p.Candidates, infer.Candidate{Predicate: target.Predicate, Role: proposal.Role, Extent: proposal.Extent})
			p.Votes, p.probs = append(p.Votes, proposal.votes), append(p.probs, b.probs[i*len(b.Members):][:len(b.Members)]...)
		} else if votes := proposal.votes.Len(); votes > verbVotes && proposal.Has(target.Predicate) {
			target.Verb, verbVotes = proposal.Extent, votes
		}
	}
	target.End = len(p.Candidates)
}
