// Package mlp is a small binary classifier over rows of numbers: a network of two hidden layers.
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

// A Network gives a row its log-odds.
type Network struct{ First, Second, Output tape.Linear }

const (
	firstWidth  = 128
	secondWidth = 64
	batchSize   = 64
	epochs      = 4
	minSteps    = 300 // so that little data still gets past the random start
	rate        = 0.003
	decay       = 0.2
	dropout     = 0.2
)

func (n *Network) forward(t *tape.Tape, rows tape.Node) tape.Node {
	return t.Linear(n.Output, t.Dropout(t.Rectified(n.Second, t.Rectified(n.First, rows))))
}

// Train learns from all the rows but [from, to). Their width is a multiple of dense.Tile.
func Train(ctx context.Context, rows dense.Matrix, positive []bool, from, to int, seed uint64) (*Network, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	optimizer := tape.NewOptimizer(random)
	n := &Network{optimizer.Linear(rows.Cols, firstWidth), optimizer.Linear(firstWidth, secondWidth), optimizer.Linear(secondWidth, 1)}
	order := slices.DeleteFunc(random.Perm(rows.Rows), func(i int) bool { return from <= i && i < to })
	steps := max(epochs*len(order)/batchSize, minSteps)
	t := tape.NewLearner(random, dropout)
	batch, picked := tape.Node{Value: dense.New(batchSize, rows.Cols), Grad: dense.New(batchSize, rows.Cols)}, make([]int, batchSize)
	for step, next := 0, 0; step < steps && len(order) > 0; step++ {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		for row := range picked {
			if next == len(order) {
				random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
				next = 0
			}
			picked[row], next = order[next], next+1
			copy(batch.Value.Row(row), rows.Row(picked[row]))
		}
		t.Reset()
		out := n.forward(t, batch)
		for row, i := range picked {
			residual := 1 / (1 + math.Exp(-float64(out.Value.Row(row)[0])))
			if positive[i] {
				residual--
			}
			out.Grad.Row(row)[0] = float32(residual)
		}
		t.Backward()
		optimizer.Step(rate*(1-float64(step)/float64(steps)), decay)
	}
	return n.asStored()
}

// asStored rounds the weights as a file does, so that saving changes no answer.
func (n *Network) asStored() (*Network, error) {
	data, err := modelfile.Marshal(n)
	if err != nil {
		return nil, err
	}
	stored := &Network{}
	return stored, modelfile.Unmarshal(data, stored)
}

// Predict writes each row's log-odds, averaged over networks. The tape is scratch space.
func Predict(t *tape.Tape, rows dense.Matrix, logOdds []float64, networks ...*Network) {
	const block = 64 // rows whose layers stay in the cache
	clear(logOdds)
	for first := 0; first < len(logOdds); first += block {
		count := min(block, len(logOdds)-first)
		for _, n := range networks {
			t.Reset()
			out := n.forward(t, tape.Node{Value: rows.Block(first, count)})
			for i := range count {
				logOdds[first+i] += float64(out.Value.Row(i)[0]) / float64(len(networks))
			}
		}
	}
}
