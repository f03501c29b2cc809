package tape

import (
	"math"
	"math/rand/v2"

	"github.com/rolecall-srl/rolecall/internal/dense"
)

// An Optimizer makes weights and improves them, by Adam with decoupled weight decay.
type Optimizer struct {
	rng     *rand.Rand
	weights []*Weights
	steps   int
}

// NewOptimizer returns an optimizer that draws initial weights from rng.
func NewOptimizer(rng *rand.Rand) *Optimizer { return &Optimizer{rng: rng} }

// Weights returns a matrix of normal numbers with the given deviation.
func (o *Optimizer) Weights(rows, cols int, deviation float64) *Weights {
	w := &Weights{
		Matrix: dense.New(rows, cols), grad: dense.New(rows, cols),
		mean: dense.New(rows, cols), square: dense.New(rows, cols), touched: make([]bool, rows),
	}
	for i := range w.Data {
		w.Data[i] = float32(deviation * o.rng.NormFloat64())
	}
	o.weights = append(o.weights, w)
	return w
}

// Linear returns a layer, with its outputs rounded up to a multiple of [dense.Tile].
func (o *Optimizer) Linear(inputs, outputs int) Linear {
	outputs = (outputs + dense.Tile - 1) / dense.Tile * dense.Tile
	return Linear{o.Weights(inputs, outputs, 0.7/math.Sqrt(float64(inputs))), o.Weights(1, outputs, 0)}
}

// BiLSTM returns a layer with the given units in each direction.
func (o *Optimizer) BiLSTM(inputs, units int) BiLSTM {
	layer := BiLSTM{Input: o.Linear(inputs, 2*gatesPerUnit*units)}
	for side := range layer.Recurrent {
		layer.Recurrent[side] = o.Weights(units, gatesPerUnit*units, 0.5/math.Sqrt(float64(units)))
	}
	return layer
}

// Step moves the rows that have a gradient, and clears it.
func (o *Optimizer) Step(rate, decay float64) {
	const forgetMean, forgetSquare, floor = 0.1, 0.02, 1e-10
	o.steps++
	unbiased := math.Sqrt(1-math.Pow(1-forgetSquare, float64(o.steps))) / (1 - math.Pow(1-forgetMean, float64(o.steps)))
	terms := dense.AdamTerms{
		ForgetMean: forgetMean, ForgetSquare: forgetSquare, Floor: floor,
		Rate: float32(rate * unbiased), Keep: float32(1 - rate*decay),
	}
	for _, w := range o.weights {
		for i, touched := range w.touched {
			if touched {
				dense.Adam(w.Row(i), w.grad.Row(i), w.mean.Row(i), w.square.Row(i), &terms)
			}
		}
		clear(w.touched)
	}
}
