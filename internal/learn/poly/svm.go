package poly

import (
	"math"
	"math/rand/v2"
)

// An SVM trains a Classifier by dual coordinate descent with shrinking (Hsieh
// et al. 2008). The bias goes unregularised, as in libsvm and SVMlight, by the
// method of multipliers.
type SVM struct {
	*Classifier
	points []point
	alpha  []float32
	sum    float32 // of alpha, signed: the multipliers drive it to 0
	random *rand.Rand
}

const (
	svmTolerance = 0.1 // on the margins
	svmMaxEpochs = 60
	// biasShare of the mean kernel is the multipliers' penalty.
	biasShare = 0.05
)

// NewSVM prepares to train a blank classifier.
func NewSVM(blank *Classifier, examples []Example, seed uint64) *SVM {
	return &SVM{Classifier: blank, points: blank.points(examples), alpha: make([]float32, len(examples)), random: rand.New(rand.NewPCG(seed, 0))}
}

// DefaultC is SVMlight's: one over the square of the examples' mean distance from the origin.
func (s *SVM) DefaultC() float64 {
	length := 0.0
	for i := range s.points {
		length += math.Sqrt(float64(s.points[i].kernel()-1)) / float64(len(s.points))
	}
	return 1 / max(length*length, 1)
}

// Fit trains with a cost of c. A later call with a higher cost starts from this solution.
func (s *SVM) Fit(c float64) {
	cost, penalty := float32(c), float32(biasShare/s.DefaultC())
	all := s.random.Perm(len(s.points))
	active, slack := all, float32(math.MaxFloat32)
	for range svmMaxEpochs {
		s.random.Shuffle(len(active), func(i, j int) { active[i], active[j] = active[j], active[i] })
		var worst float32
		kept := 0
		for at, i := range active {
			violation := s.step(i, cost, penalty)
			if worst = max(worst, violation); violation > -slack {
				active[at], active[kept] = active[kept], i
				kept++
			}
		}
		s.Shared.Bias += penalty * s.sum
		switch worst = max(worst, penalty*s.sum, -penalty*s.sum); {
		case worst > svmTolerance:
			active, slack = active[:kept], worst/4
		case len(active) < len(all):
			active, slack = all, svmTolerance
		default:
			return
		}
	}
}

// step optimises one example's multiplier. It returns how far the example was
// from optimal or, negated, how far it is from wanting to leave its bound.
func (s *SVM) step(i int, cost, penalty float32) float32 {
	p, sign := &s.points[i], float32(-1)
	if p.Positive {
		sign = 1
	}
	gradient := sign*s.score(p) - 1
	size := max(gradient, -gradient)
	alpha := min(max(s.alpha[i]-gradient/(s.gain(p)+penalty), 0), cost)
	if alpha == s.alpha[i] {
		return -size
	}
	change := sign * (alpha - s.alpha[i])
	s.add(p, change)
	s.Shared.Bias += penalty * change
	s.alpha[i], s.sum = alpha, s.sum+change
	return size
}
