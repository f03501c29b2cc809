package tape

import "github.com/rolecall-srl/rolecall/internal/dense"

// A Batch lays sentences out token by token: the first tokens of all of them,
// then the second ones. A recurrent step is then one product on adjacent rows.
type Batch struct{ starts []int }

// NewBatch lays out sentences of the given lengths, which descend.
func NewBatch(lengths []int) Batch {
	starts := make([]int, lengths[0]+1)
	for token, active := 0, len(lengths); token < lengths[0]; token++ {
		for lengths[active-1] <= token {
			active--
		}
		starts[token+1] = starts[token] + active
	}
	return Batch{starts}
}

// Row is the row of one token of one sentence.
func (b Batch) Row(sentence, token int) int { return b.starts[token] + sentence }

// Rows is the number of tokens.
func (b Batch) Rows() int { return b.starts[len(b.starts)-1] }

// A step covers count rows from first on. The leading carried of them continue the rows from previous on.
type step struct{ first, count, previous, carried int }

func (b Batch) steps(reversed bool) []step {
	steps := make([]step, len(b.starts)-1)
	var last step
	for i := range steps {
		token := i
		if reversed {
			token = len(steps) - 1 - i
		}
		count := b.starts[token+1] - b.starts[token]
		last = step{b.starts[token], count, last.first, min(count, last.count)}
		steps[i] = last
	}
	return steps
}

// A BiLSTM reads sentences in both directions. Its input and forget gates are
// coupled, which saves a quarter of the work and bounds the cell.
type BiLSTM struct {
	Input     Linear
	Recurrent [2]*Weights
}

const gatesPerUnit = 3 // keep, show and the new content, each squashed by tanh

// BiLSTM returns each token's rightward state followed by its leftward one.
func (t *Tape) BiLSTM(layer BiLSTM, batch Batch, x Node) Node {
	units := layer.Recurrent[0].Rows
	gates, out := t.Linear(layer.Input, x), t.node(batch.Rows(), 2*units)
	for side, weights := range layer.Recurrent {
		r := recurrence{
			weights: weights, steps: batch.steps(side == 1), blank: t.zeros(1, units).Data,
			gates:  gates.Columns(side*gatesPerUnit*units, gatesPerUnit*units),
			states: out.Columns(side*units, units), cells: t.node(batch.Rows(), units),
		}
		r.forward()
		t.record(func() { r.backward(t.zeros(batch.Rows(), units)) })
	}
	return out
}

// A recurrence is one direction of a BiLSTM.
type recurrence struct {
	weights              *Weights
	steps                []step
	gates, states, cells Node
	blank                []float32 // the cell before the first token
}

func (r *recurrence) before(s step, i int) []float32 {
	if i < s.carried {
		return r.cells.Value.Row(s.previous + i)
	}
	return r.blank
}

func thirds(row []float32, units int) (keep, show, content []float32) {
	return row[:units], row[units:][:units], row[2*units:][:units]
}

func (r *recurrence) forward() {
	units := len(r.blank)
	for _, s := range r.steps {
		dense.MulAdd(r.gates.Value.Block(s.first, s.carried), r.states.Value.Block(s.previous, s.carried), r.weights.Matrix)
		for i := range s.count {
			gates, cell, state := r.gates.Value.Row(s.first+i), r.cells.Value.Row(s.first+i), r.states.Value.Row(s.first+i)
			dense.Tanh(gates)
			keep, show, content := thirds(gates, units)
			// cell = (before + content)/2 + keep·(before − content)/2, with state as scratch.
			dense.Axpy(state, 0.5, r.before(s, i))
			dense.Axpy(state, -0.5, content)
			copy(cell, content)
			dense.Axpy(cell, 1, state)
			dense.AddProduct(cell, keep, state)
			// state = (1 + show)·cell
			copy(state, cell)
			dense.AddProduct(state, show, cell)
		}
	}
}

// backward gathers in earlier, which is all zeros, the state that each row started from.
func (r *recurrence) backward(earlier dense.Matrix) {
	transposed := r.weights.transposed()
	for at := len(r.steps) - 1; at >= 0; at-- {
		s := r.steps[at]
		for i := range s.count {
			r.cellBackward(s.first+i, r.before(s, i))
			if i < s.carried {
				copy(r.cells.Grad.Row(s.previous+i), r.cells.Grad.Row(s.first+i))
				copy(earlier.Row(s.first+i), r.states.Value.Row(s.previous+i))
			}
		}
		dense.MulAdd(r.states.Grad.Block(s.previous, s.carried), r.gates.Grad.Block(s.first, s.carried), transposed)
	}
	dense.MulAddTransposed(r.weights.wholeGrad(), earlier, r.gates.Grad)
}

// cellBackward leaves the gradient of the cell before in place of the row's own.
func (r *recurrence) cellBackward(row int, before []float32) {
	units := len(before)
	keep, show, content := thirds(r.gates.Value.Row(row), units)
	dKeep, dShow, dContent := thirds(r.gates.Grad.Row(row), units)
	cell, dCell, dState := r.cells.Value.Row(row)[:units], r.cells.Grad.Row(row)[:units], r.states.Grad.Row(row)[:units]
	for u := range units {
		k, s, c := keep[u], show[u], content[u]
		half := (dCell[u] + dState[u]*(1+s)) / 2
		dShow[u] = dState[u] * cell[u] * (1 - s*s)
		dKeep[u] = half * (before[u] - c) * (1 - k*k)
		dContent[u] = half * (1 - k) * (1 - c*c)
		dCell[u] = half * (1 + k)
	}
}
