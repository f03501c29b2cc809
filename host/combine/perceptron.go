package combine

import (
	"context"
	"math/rand/v2"

	"github.com/rolecall-srl/rolecall/internal/infer"
	"github.com/rolecall-srl/rolecall/internal/learn/poly"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/internal/scratch"
)

const (
	epochs = 5
	// A candidate counts as a mistake until it is right by this margin, measured
	// in updates of average size. The paper's preset has none.
	perceptronMargin = 8.0
)

// fitPerceptron is section 7.2.2. It trains one perceptron for each fold, picks
// the epoch on their held-out sentences, and averages them.
func fitPerceptron(ctx context.Context, m *Model, data *Data) ([][]float64, error) {
	k, e := newKernel(m, data)
	if m.Settings.paper() {
		err := runPerceptron(ctx, m, data, e, 0, 0, func(_ int, average *poly.Classifier) { k.Classifier = average })
		return data.scoreAll(m), err
	}
	var averages [epochs][kernelFolds]*poly.Classifier
	heldOut := make([][][]float64, epochs)
	for epoch := range heldOut {
		heldOut[epoch] = data.newScores()
	}
	err := parallel.Try(kernelFolds, func(fold int) error {
		first, end := Block(len(data.Pools), fold, kernelFolds)
		return runPerceptron(ctx, m, data, e, first, end, func(epoch int, average *poly.Classifier) {
			averages[epoch][fold] = average
			e.score(average, heldOut[epoch], first, end)
		})
	})
	if err != nil {
		return nil, err
	}
	best, err := bestScores(m, data, heldOut)
	for _, average := range averages[best] {
		k.Classifier.AddScaled(1.0/kernelFolds, average)
	}
	return heldOut[best], err
}

// runPerceptron is Figure 7, on all pools but [first, end). Scores are scaled so that the margin is 1.
func runPerceptron(ctx context.Context, m *Model, data *Data, e *encoding, first, end int, afterEpoch func(int, *poly.Classifier)) error {
	perceptron := poly.NewPerceptron(m.scorer.(*kernel).Classifier.Blank())
	step, margin := 1/perceptron.MeanKernel(e.examples), 0.0
	if !m.Settings.paper() {
		step, margin = step/perceptronMargin, 1
	}
	engine := infer.Engine{Constraints: m.Settings.ConstraintSet(), Solver: &infer.Native{}}
	random := rand.New(rand.NewPCG(m.Settings.Seed, uint64(first)))
	var scores []float64
	var predicted []bool
	for epoch := range epochs {
		for _, i := range random.Perm(len(data.Pools)) {
			if first <= i && i < end {
				continue
			}
			examples := e.of(i, i+1)
			scores, predicted = scratch.Resized(scores, len(examples)), scratch.Resized(predicted, len(examples))
			for c := range examples {
				if scores[c] = perceptron.Score(&examples[c]) + margin; examples[c].Positive {
					scores[c] -= 2 * margin
				}
				predicted[c] = scores[c] > 0
			}
			if m.Settings.Feedback != "local" {
				// A sentence that is too hard while the weights are young gets local feedback.
				_ = engine.Choose(data.Pools[i].Candidates, scores, 0, predicted)
			}
			for c := range examples {
				if predicted[c] != examples[c].Positive {
					perceptron.Correct(&examples[c], step)
				}
			}
			perceptron.Tick()
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		afterEpoch(epoch, perceptron.Average())
	}
	return nil
}
