package combine

import (
	"context"
	"slices"

	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/learn/poly"
	"github.com/rolecall-srl/rolecall/internal/parallel"
)

// A kernel scores candidates with degree-2 classifiers, from an SVM or a perceptron.
type kernel struct {
	Vocabulary
	Classifier *poly.Classifier
}

func (k *kernel) scoring(*Model) func(*pool.Pool, []float64) {
	encoder := k.newEncoder()
	var example poly.Example
	return func(p *pool.Pool, scores []float64) {
		encoder.Reset(p)
		for c := range scores {
			example = encoder.example(p, c, example.Features)
			scores[c] = k.Classifier.Score(&example)
		}
	}
}

// biases are the scores at which a candidate's calibrated log-odds run from -1.5 to 0.5.
func (*kernel) biases(m *Model) (biases []float64) {
	const flattest = 0.1
	for step := -12; step <= 4; step++ {
		biases = append(biases, (float64(step)/8-m.Calibration.Offset)/max(m.Calibration.Slope, flattest))
	}
	return biases
}

const (
	// Outside the paper's preset, only the commonest features form pairs: the
	// pairs of the rest are seen too seldom to learn, and cost most of the time.
	pairedFeatures = 512
	kernelFolds    = 4
)

// newKernel encodes the data, and returns a scorer whose classifier is blank.
func newKernel(m *Model, data *Data) (*kernel, *encoding) {
	e := data.encode(m.Features)
	k := &kernel{e.Vocabulary, &poly.Classifier{Features: e.Index.Len(), Paired: e.Index.Len(), Own: make([]poly.Weights, len(e.Labels))}}
	if m.scorer = k; !m.Settings.paper() {
		k.Classifier.Paired = min(e.Index.Len(), pairedFeatures)
	}
	return k, e
}

// costs are the values of C to try, as multiples of SVMlight's default.
var costs = []float64{0.1, 0.3, 1}

// fitSVM is section 7.2.1. Each label's classifier shares a part with all the
// others, so that rare labels borrow from common ones.
func fitSVM(ctx context.Context, m *Model, data *Data) ([][]float64, error) {
	k, e := newKernel(m, data)
	if m.Settings.paper() {
		fitEachLabel(k.Classifier, e.examples, m.Settings.Seed)
		scores := data.newScores()
		parallel.For(len(scores), func(i int) { e.score(k.Classifier, scores, i, i+1) })
		return scores, nil
	}
	heldOut := make([][][]float64, len(costs))
	for i := range heldOut {
		heldOut[i] = data.newScores()
	}
	err := parallel.Try(kernelFolds, func(fold int) error {
		first, end := Block(len(data.Pools), fold, kernelFolds)
		svm := poly.NewSVM(k.Classifier.Blank(), e.outside(first, end), m.Settings.Seed)
		for i := 0; i < len(costs) && ctx.Err() == nil; i++ {
			svm.Fit(costs[i] * svm.DefaultC())
			e.score(svm.Classifier, heldOut[i], first, end)
		}
		return context.Cause(ctx)
	})
	if err != nil {
		return nil, err
	}
	best, err := bestScores(m, data, heldOut)
	svm := poly.NewSVM(k.Classifier, e.examples, m.Settings.Seed)
	svm.Fit(costs[best] * svm.DefaultC())
	return heldOut[best], err
}

// fitEachLabel trains the paper's independent classifiers, with SVMlight's default C.
func fitEachLabel(classifier *poly.Classifier, examples []poly.Example, seed uint64) {
	byLabel := make([][]poly.Example, len(classifier.Own))
	for _, example := range examples {
		byLabel[example.Class] = append(byLabel[example.Class], example)
	}
	slices.SortStableFunc(byLabel, func(a, b []poly.Example) int { return len(b) - len(a) }) // the longest job first
	parallel.For(len(byLabel), func(i int) {
		svm := poly.NewSVM(&poly.Classifier{Features: classifier.Features, Paired: classifier.Paired}, byLabel[i], seed)
		svm.Fit(svm.DefaultC())
		classifier.Own[byLabel[i][0].Class] = svm.Shared
	})
}

// bestScores returns which of several sets of held-out scores gives the best F1, each with its own bias.
func bestScores(m *Model, data *Data, trials [][][]float64) (best int, err error) {
	f1 := make([]float64, len(trials))
	err = parallel.Try(len(trials), func(i int) (err error) {
		trial := *m
		trial.Calibration = calibrate(data, trials[i])
		_, f1[i], err = tuneBias(&trial, data, trials[i])
		return err
	})
	return slices.Index(f1, slices.Max(f1)), err
}
