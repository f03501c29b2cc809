package combine

import (
	"math"
	"slices"

	"github.com/rolecall-srl/rolecall/sdk/score"
)

// chooseThreshold sets the bias and the lean. Expected F1 is highest when a
// candidate is kept if its probability exceeds half of that F1 (Lipton et al. 2014).
func (s *stack) chooseThreshold(m *Model, data *Data, heldOut [][]float64) error {
	counts, err := outcomes(m, data, heldOut, 0)
	if err != nil {
		return err
	}
	threshold := max(score.Sum(counts).F1()/200, 0.05)
	m.Bias = math.Log(threshold / (1 - threshold))
	if m.Settings.Bias != nil || m.Settings.Method != "stack" {
		return nil
	}
	// Unless the gain over the best member is sure already, lean on it as far as gives the surest gain.
	const sure = 3 // standard errors
	best, surest, lean := data.memberCounts(bestMember(m)), math.Inf(-1), 0.0
	for _, s.Lean = range []float64{0, 0.1, 0.25, 1} {
		if counts, err = outcomes(m, data, heldOut, m.Bias); err != nil {
			return err
		}
		gain, standardError := compare(counts, best)
		if gain-standardError > surest {
			surest, lean = gain-standardError, s.Lean
		}
		if s.Lean == 0 && gain > sure*standardError {
			break
		}
	}
	s.Lean = lean
	return nil
}

func bestMember(m *Model) int { return slices.Index(m.MemberF1, slices.Max(m.MemberF1)) }

// compare returns F1(a) − F1(b), and its standard error by the delta method.
func compare(a, b []score.Counts) (gain, standardError float64) {
	sumA, sumB := score.Sum(a), score.Sum(b)
	influence := func(c, sum score.Counts) float64 {
		size := func(c score.Counts) float64 { return float64(2*c.Correct + c.Excess + c.Missed) }
		return (200*float64(c.Correct) - sum.F1()*size(c)) / max(size(sum), 1)
	}
	variance := 0.0
	for i := range a {
		difference := influence(a[i], sumA) - influence(b[i], sumB)
		variance += difference * difference
	}
	return sumA.F1() - sumB.F1(), math.Sqrt(variance)
}

// leanOnBest keeps the ensemble from falling below its best member where training showed no sure gain.
func leanOnBest(d *Decider) {
	lean := d.Model.scorer.(*stack).Lean
	if lean == 0 || d.Model.Settings.Bias != nil {
		return
	}
	best := bestMember(d.Model)
	for _, target := range d.Pool.Targets {
		for c := target.First; c < target.End && target.Present.Has(best); c++ {
			if d.Pool.Votes[c].Has(best) {
				d.Worth[c] += lean
			} else {
				d.Worth[c] -= lean
			}
		}
	}
}
