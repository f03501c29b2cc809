package score_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/rolecall-srl/rolecall/sdk/score"
)

// Where each sentence has one argument, right or mislabelled, F1 is a binomial
// proportion, and the normal approximation is an independent answer.
func TestIntervalsAgreeWithTheBinomial(t *testing.T) {
	outcome := map[bool]score.Counts{true: {Correct: 1}, false: {Excess: 1, Missed: 1}}
	for _, n := range []int{2000, 50_000} {
		random := rand.New(rand.NewPCG(1, 1))
		var a, b score.Series
		for range n {
			draw := random.Float64()
			a.Add(outcome[draw < 0.8])
			b.Add(outcome[draw < 0.7]) // paired: a is right whenever b is
		}
		difference := score.Compare(&a, &b, 0)
		for _, interval := range []score.Interval{a.F1(0), difference.Interval} {
			half := 1.96 * math.Sqrt(interval.Value*(100-interval.Value)/float64(n))
			if math.Abs(interval.Low-(interval.Value-half)) > 0.15*half || math.Abs(interval.High-(interval.Value+half)) > 0.15*half {
				t.Errorf("n=%d: %+v, want ±%.2f", n, interval, half)
			}
		}
		if same := score.Compare(&a, &a, 0); !difference.Significant() || same.Significant() || same.P != 1 {
			t.Errorf("n=%d: %s against another, %s against itself", n, difference, same)
		}
	}
}
