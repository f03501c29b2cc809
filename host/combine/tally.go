package combine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/rolecall-srl/rolecall/host/pool"
)

// A tally adds up the members' votes, or their probabilities. Where some
// abstain it scales the rest up, so that one bias serves every predicate.
type tally struct {
	Weights       []float64
	Probabilities bool
}

func (t *tally) total() (total float64) {
	for _, weight := range t.Weights {
		total += weight
	}
	return total
}

func (t *tally) scoring(*Model) func(*pool.Pool, []float64) {
	total := t.total()
	return func(p *pool.Pool, scores []float64) {
		for i := range p.Targets {
			target, present := &p.Targets[i], 0.0
			for member := range target.Present.All() {
				present += t.Weights[member]
			}
			for c := target.First; c < target.End; c++ {
				sum := 0.0
				for member := range p.Votes[c].All() {
					if t.Probabilities {
						sum += t.Weights[member] * float64(p.Probs(c)[member])
					} else {
						sum += t.Weights[member]
					}
				}
				scores[c] = sum * (total / cmp.Or(present, 1))
			}
		}
	}
}

func (t *tally) biases(*Model) (biases []float64) {
	const steps = 40
	for step := range steps {
		biases = append(biases, t.total()*(float64(step)+0.5)/steps)
	}
	return biases
}

func fitTally(m *Model, data *Data, probabilities bool, bias func(member int) (share float64)) ([][]float64, error) {
	t := &tally{Probabilities: probabilities}
	for member, name := range m.Members {
		weight, given := m.Settings.Weights[name]
		if !given {
			weight = 1
		}
		t.Weights, m.Bias = append(t.Weights, weight), m.Bias+weight*bias(member)
	}
	if m.scorer = t; t.total() == 0 {
		return nil, errors.New("--weights: at least one system needs a weight above 0")
	}
	if !probabilities {
		m.Rated = 0
	}
	if data == nil {
		return nil, nil
	}
	return data.scoreAll(m), nil
}

// quorum is the share of the votes that a candidate must exceed where there is no
// gold: just under half of a few systems, falling towards 0.3 of many. F1 is best
// when arguments are kept from about 40% sure, and one vote in a few is not that.
func quorum(members int) float64 { return min(0.49, 0.3+0.55/float64(members)) }

const (
	// disputedProb is about what a system's probability is for an argument that others dispute.
	disputedProb = 0.65
	// The paper's O is 0.3 for three systems.
	paperShare = 0.1
)

func fitVote(_ context.Context, m *Model, data *Data) ([][]float64, error) {
	return fitTally(m, data, false, func(int) float64 { return quorum(len(m.Members)) })
}

// fitILP is section 7.1.
func fitILP(_ context.Context, m *Model, data *Data) ([][]float64, error) {
	scores, err := fitTally(m, data, true, func(member int) float64 {
		switch {
		case m.Settings.paper():
			return paperShare
		case m.Rated.Has(member):
			return disputedProb * quorum(len(m.Members))
		}
		return quorum(len(m.Members))
	})
	if err != nil || data == nil || profileOf(data.Pools).raw == 0 || m.Settings.Gamma != 0 || m.Settings.paper() {
		return scores, err
	}
	return tuneGamma(m, data)
}

// tuneGamma sets the softmax's gamma, and returns the scores that it gives.
func tuneGamma(m *Model, data *Data) (scores [][]float64, err error) {
	best := -1.0
	for _, gamma := range []float64{1, 0.3, 3, paperGamma, 10, 0.03} {
		trial, err := NewData(data.rows, data.systems, data.Members, gamma)
		if err != nil {
			return nil, err
		}
		trialScores := trial.scoreAll(m)
		if _, f1, err := tuneBias(m, trial, trialScores); err != nil {
			return nil, err
		} else if f1 > best {
			best, m.Gamma, scores = f1, gamma, trialScores
		}
	}
	return scores, nil
}

// fitGreedy is section 8.2: the recall baseline takes any candidate, and the precision baseline only the unanimous.
func fitGreedy(_ context.Context, m *Model, data *Data) ([][]float64, error) {
	const almostAll = 0.9999
	return fitTally(m, data, false, func(int) float64 {
		if m.Settings.Baseline == "precision" {
			return almostAll
		}
		return 0
	})
}

// narrowGreedily takes candidates by votes, then length, then their best system's F1, unless they break a constraint.
func narrowGreedily(d *Decider) {
	p := d.Pool
	bestF1 := func(c int) (f1 float64) {
		for member := range p.Votes[c].All() {
			if member < len(d.Model.MemberF1) {
				f1 = max(f1, d.Model.MemberF1[member])
			}
		}
		return f1
	}
	var order, taken []int
	for c, worth := range d.Worth {
		if d.Worth[c] = ruledOut; worth > 0 {
			order = append(order, c)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int {
		if rank := cmp.Or(cmp.Compare(d.Scores[b], d.Scores[a]), p.Candidates[b].Len()-p.Candidates[a].Len()); rank != 0 {
			return rank
		}
		return cmp.Compare(bestF1(b), bestF1(a))
	})
	for _, c := range order {
		if !slices.ContainsFunc(taken, func(other int) bool { return d.engine.Constraints.Broken(&p.Candidates[c], &p.Candidates[other]) != 0 }) {
			d.Worth[c], taken = 1, append(taken, c)
		}
	}
}

// ruledOut is a worth that nothing can make up for.
const ruledOut = -1e6
