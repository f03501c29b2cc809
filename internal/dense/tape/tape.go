// Package tape runs small neural networks on batches of sentences, and trains
// them by recording each operation and playing the record backwards.
package tape

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/dense"
)

// A Tape holds the values of one pass. The zero Tape predicts; one from
// [NewLearner] also drops units and keeps gradients.
type Tape struct {
	memory []float32
	used   int

	rng      *rand.Rand
	dropout  []float32 // a long random mask, of which each row takes a stretch
	backward []func()
}

// A Node is the result of an operation. It has a gradient only while learning.
type Node struct{ Value, Grad dense.Matrix }

// Columns views count columns from first on.
func (n Node) Columns(first, count int) Node {
	return Node{n.Value.Columns(first, count), n.Grad.Columns(first, count)}
}

// Block views count rows from first on.
func (n Node) Block(first, count int) Node {
	return Node{n.Value.Block(first, count), n.Grad.Block(first, count)}
}

// NewLearner returns a tape whose Dropout drops the given share of units.
func NewLearner(rng *rand.Rand, dropout float32) *Tape {
	t := &Tape{rng: rng, dropout: make([]float32, 1<<15)}
	for i := range t.dropout {
		if rng.Float32() >= dropout {
			t.dropout[i] = 1 / (1 - dropout)
		}
	}
	return t
}

func (t *Tape) learning() bool { return t.rng != nil }

// Reset ends a pass, and reuses the memory of its nodes.
func (t *Tape) Reset() { t.used, t.backward = 0, t.backward[:0] }

// Backward carries the gradients that the caller set on nodes back to the weights.
func (t *Tape) Backward() {
	for _, step := range slices.Backward(t.backward) {
		step()
	}
}

func (t *Tape) record(step func()) {
	if t.learning() {
		t.backward = append(t.backward, step)
	}
}

func (t *Tape) zeros(rows, cols int) dense.Matrix {
	if t.used+rows*cols > len(t.memory) {
		t.memory, t.used = make([]float32, 2*len(t.memory)+rows*cols), 0
	}
	m := dense.Of(rows, cols, t.memory[t.used:])
	t.used += rows * cols
	clear(m.Data)
	return m
}

func (t *Tape) node(rows, cols int) Node {
	n := Node{Value: t.zeros(rows, cols)}
	if t.learning() {
		n.Grad = t.zeros(rows, cols)
	}
	return n
}

// Embed sums, for each bag, the rows of the table that it names.
func (t *Tape) Embed(table *Weights, bags [][]int32) Node {
	out := t.node(len(bags), table.Cols)
	for i, bag := range bags {
		for _, id := range bag {
			dense.Axpy(out.Value.Row(i), 1, table.Row(int(id)))
		}
	}
	t.record(func() {
		for i, bag := range bags {
			for _, id := range bag {
				dense.Axpy(table.rowGrad(int(id)), 1, out.Grad.Row(i))
			}
		}
	})
	return out
}

// A Linear is an affine layer. Its sizes are multiples of [dense.Tile].
type Linear struct{ Weights, Bias *Weights }

// Linear returns x·Weights + Bias.
func (t *Tape) Linear(layer Linear, x Node) Node {
	out := t.node(x.Value.Rows, layer.Weights.Cols)
	for i := range out.Value.Rows {
		copy(out.Value.Row(i), layer.Bias.Data)
	}
	dense.MulAdd(out.Value, x.Value, layer.Weights.Matrix)
	t.record(func() {
		dense.MulAdd(x.Grad, out.Grad, layer.Weights.transposed())
		dense.MulAddTransposed(layer.Weights.wholeGrad(), x.Value, out.Grad)
		bias := layer.Bias.rowGrad(0)
		for i := range out.Grad.Rows {
			dense.Axpy(bias, 1, out.Grad.Row(i))
		}
	})
	return out
}

// Rectified is Linear with its negative results set to zero.
func (t *Tape) Rectified(layer Linear, x Node) Node {
	out := t.Linear(layer, x)
	values, grads := out.Value.Data, out.Grad.Data
	// Masks, because a branch on the sign would be mispredicted half the time.
	for i, value := range values {
		bits := math.Float32bits(value)
		values[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
	t.record(func() {
		for i, value := range values {
			grads[i] = math.Float32frombits(math.Float32bits(grads[i]) & uint32(-int32(math.Float32bits(value))>>31))
		}
	})
	return out
}

// Dropout zeroes random units while learning.
func (t *Tape) Dropout(x Node) Node {
	if !t.learning() {
		return x
	}
	out := t.node(x.Value.Rows, x.Value.Cols)
	masks := make([][]float32, x.Value.Rows)
	for i := range masks {
		masks[i] = t.dropout[t.rng.IntN(len(t.dropout)-x.Value.Cols):]
		dense.AddProduct(out.Value.Row(i), x.Value.Row(i), masks[i])
	}
	t.record(func() {
		for i, mask := range masks {
			dense.AddProduct(x.Grad.Row(i), out.Grad.Row(i), mask)
		}
	})
	return out
}

// Add returns a + b.
func (t *Tape) Add(a, b Node) Node {
	out := t.node(a.Value.Rows, a.Value.Cols)
	for i := range out.Value.Rows {
		copy(out.Value.Row(i), a.Value.Row(i))
		dense.Axpy(out.Value.Row(i), 1, b.Value.Row(i))
	}
	t.record(func() {
		for i := range out.Grad.Rows {
			dense.Axpy(a.Grad.Row(i), 1, out.Grad.Row(i))
			dense.Axpy(b.Grad.Row(i), 1, out.Grad.Row(i))
		}
	})
	return out
}

// Splice makes one row for each pair: the first half of the row of x that the
// pair names first, then the second half of the other. Row -1 is all zeros.
func (t *Tape) Splice(x Node, pairs [][2]int) Node {
	out, half := t.node(len(pairs), x.Value.Cols), x.Value.Cols/2
	each := func(move func(made, from Node, i, row int)) {
		for side := range 2 {
			made, from := out.Columns(side*half, half), x.Columns(side*half, half)
			for i, pair := range pairs {
				if pair[side] >= 0 {
					move(made, from, i, pair[side])
				}
			}
		}
	}
	each(func(made, from Node, i, row int) { copy(made.Value.Row(i), from.Value.Row(row)) })
	t.record(func() {
		each(func(made, from Node, i, row int) { dense.Axpy(from.Grad.Row(row), 1, made.Grad.Row(i)) })
	})
	return out
}

// CrossEntropy sets grad to the gradient of the log loss of a softmax over scores.
func CrossEntropy(grad, scores []float32, gold int) {
	top, sum := slices.Max(scores), float32(0)
	for i, score := range scores {
		const negligible = -12
		if grad[i] = 0; score-top > negligible {
			grad[i] = float32(math.Exp(float64(score - top)))
			sum += grad[i]
		}
	}
	for i := range scores {
		grad[i] /= sum
	}
	grad[gold]--
}
