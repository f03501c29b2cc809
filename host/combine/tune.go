package combine

import (
	"math"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/infer"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/sdk/score"
)

// outcomes returns each training sentence's counts when a model infers from the given scores.
func outcomes(m *Model, data *Data, scores [][]float64, bias float64) ([]score.Counts, error) {
	d := &Decider{Model: m, engine: infer.Engine{Constraints: m.Settings.ConstraintSet(), Solver: &infer.Native{}}}
	counts := make([]score.Counts, len(scores))
	for i := range scores {
		if err := d.choose(&data.Pools[i], scores[i], bias); err != nil {
			return nil, err
		}
		counts[i] = data.Keys[i].Counts(d.Chosen)
	}
	return counts, nil
}

// tuneBias finds the bias with the best F1 on held-out scores, among those that the scorer offers.
func tuneBias(m *Model, data *Data, scores [][]float64) (bias, f1 float64, err error) {
	biases := m.scorer.(tunable).biases(m)
	curve, errs := make([]float64, len(biases)), make([]error, len(biases))
	parallel.For(len(biases), func(i int) {
		var counts []score.Counts
		counts, errs[i] = outcomes(m, data, scores, biases[i])
		curve[i] = score.Sum(counts).F1()
	})
	if !slices.Contains(errs, nil) {
		return 0, 0, errs[0] // a bias too low to solve is just not chosen
	}
	if m.Rated != 0 || m.method.Learns {
		curve = smooth(curve)
	}
	// The middle of the best plateau is the safest.
	first := slices.Index(curve, slices.Max(curve))
	last := first
	for last+1 < len(curve) && curve[last+1] == curve[first] {
		last++
	}
	return (biases[first] + biases[last]) / 2, curve[first], nil
}

// A tunable scorer knows which biases are worth trying, in ascending order.
type tunable interface{ biases(m *Model) []float64 }

// smooth evens out the noise of a curve whose scores are continuous.
func smooth(curve []float64) []float64 {
	smoothed := make([]float64, len(curve))
	for i := range curve {
		smoothed[i] = (curve[max(i-1, 0)] + 2*curve[i] + curve[min(i+1, len(curve)-1)]) / 4
	}
	return smoothed
}

// A Calibration maps scores to log-odds (Platt 1999).
type Calibration struct{ Slope, Offset float64 }

// calibrate fits a logistic curve to held-out scores by Newton's method.
func calibrate(data *Data, scores [][]float64) *Calibration {
	const steps, ridge, settled = 30, 1.0, 1e-4 // the ridge keeps separable data finite
	var c Calibration
	for range steps {
		gradSlope, gradOffset, hSlope, hMixed, hOffset := ridge*c.Slope, ridge*c.Offset, ridge, 0.0, ridge
		for i := range scores {
			for j, x := range scores[i] {
				p := sigmoid(c.Slope*x + c.Offset)
				residual, weight := p, p*(1-p)
				if data.Keys[i].Correct[j] {
					residual--
				}
				gradSlope, gradOffset = gradSlope+residual*x, gradOffset+residual
				hSlope, hMixed, hOffset = hSlope+weight*x*x, hMixed+weight*x, hOffset+weight
			}
		}
		determinant := hSlope*hOffset - hMixed*hMixed
		slope, offset := (hOffset*gradSlope-hMixed*gradOffset)/determinant, (hSlope*gradOffset-hMixed*gradSlope)/determinant
		if c.Slope, c.Offset = c.Slope-slope, c.Offset-offset; math.Abs(slope)+math.Abs(offset) < settled {
			break
		}
	}
	return &c
}
