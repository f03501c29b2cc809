// Package mlp is a small binary classifier over numbers and a bag of sparse
// features: a network of two hidden layers, added to a linear model.
package mlp

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/dense"
	"github.com/rolecall-srl/rolecall/internal/dense/tape"
	"github.com/rolecall-srl/rolecall/internal/modelfile"
)

// An Input has a row of numbers and a bag of features for each item.
type Input struct {
	Numbers dense.Matrix // its width is a multiple of dense.Tile
	Bags    [][]int32
}

// Slice returns the items [from, to).
func (in Input) Slice(from, to int) Input {
	return Input{in.Numbers.Block(from, to-from), in.Bags[from:to]}
}

// Examples are inputs with their answers.
type Examples struct {
	Input
	Positive []bool
	Features int // how many the bags draw on
}

// A Network gives an item its log-odds.
type Network struct {
	Numbers, Bag, Hidden, Output tape.Linear
	Embeddings                   *tape.Weights
}

var (
	Width     = 64
	BatchSize = 64
	Epochs    = 6
	MinSteps  = 600
	Rate      = 0.004
	Decay     = 0.05
	Dropout   = 0.2
	BagDrop   = 0.3
	EmbedDev  = 0.01
)

func (n *Network) forward(t *tape.Tape, in Input, numbers tape.Node) tape.Node {
	first := t.Add(t.Linear(n.Numbers, numbers), t.Linear(n.Bag, t.Embed(n.Embeddings, in.Bags)))
	dense.Tanh(nil)
	return t.Linear(n.Output, t.Dropout(t.Rectified(n.Hidden, first)))
}

// Train learns from all the examples but [from, to).
func Train(ctx context.Context, examples Examples, from, to int, seed uint64) (*Network, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	optimizer, inputs := tape.NewOptimizer(random), examples.Numbers.Cols
	n := &Network{
		Numbers: optimizer.Linear(inputs, Width), Bag: optimizer.Linear(dense.Tile, Width), Hidden: optimizer.Linear(Width, Width), Output: optimizer.Linear(Width, 1),
		Embeddings: optimizer.Weights(examples.Features, dense.Tile, EmbedDev),
	}
	order := slices.DeleteFunc(random.Perm(len(examples.Bags)), func(i int) bool { return from <= i && i < to })
	steps := max(Epochs*len(order)/BatchSize, MinSteps)
	t := tape.NewLearner(random, float32(Dropout))
	batch := Input{dense.New(BatchSize, inputs), make([][]int32, BatchSize)}
	numbers, picked := tape.Node{Value: batch.Numbers, Grad: dense.New(BatchSize, inputs)}, make([]int, BatchSize)
	for step, next := 0, 0; step < steps && len(order) > 0 && ctx.Err() == nil; step++ {
		for row := range picked {
			if next == len(order) {
				random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
				next = 0
			}
			picked[row], next = order[next], next+1
			copy(batch.Numbers.Row(row), examples.Numbers.Row(picked[row]))
			batch.Bags[row] = batch.Bags[row][:0]
			for _, id := range examples.Bags[picked[row]] {
				if random.Float64() >= BagDrop {
					batch.Bags[row] = append(batch.Bags[row], id)
				}
			}
		}
		t.Reset()
		out := n.forward(t, batch, numbers)
		for row, i := range picked {
			residual := 1 / (1 + math.Exp(-float64(out.Value.Row(row)[0])))
			if examples.Positive[i] {
				residual--
			}
			out.Grad.Row(row)[0] = float32(residual)
		}
		t.Backward()
		optimizer.Step(Rate*(1-float64(step)/float64(steps)), Decay)
	}
	return n.asStored(context.Cause(ctx))
}

// asStored rounds the weights as a file does, so that saving changes no answer.
func (n *Network) asStored(err error) (*Network, error) {
	if err != nil {
		return nil, err
	}
	data, err := modelfile.Marshal(n)
	if err != nil {
		return nil, err
	}
	stored := &Network{}
	return stored, modelfile.Unmarshal(data, stored)
}

// A Predictor averages networks. Each goroutine needs its own.
type Predictor struct {
	networks []*Network
	tape     tape.Tape
}

// NewPredictor returns a predictor of the networks' mean.
func NewPredictor(networks ...*Network) *Predictor { return &Predictor{networks: networks} }

// Predict writes each item's log-odds.
func (p *Predictor) Predict(in Input, logOdds []float64) {
	clear(logOdds)
	for _, n := range p.networks {
		p.tape.Reset()
		out := n.forward(&p.tape, in, tape.Node{Value: in.Numbers})
		for i := range logOdds {
			logOdds[i] += float64(out.Value.Row(i)[0]) / float64(len(p.networks))
		}
	}
}
