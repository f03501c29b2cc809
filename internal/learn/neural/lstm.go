package neural

import (
	"math"
	"slices"
)

// A Packing lays sequences out as the rows of one matrix: all first elements,
// then all second ones, and so on, the longest sequence first. One step of
// every sequence is then one matrix product.
type Packing struct {
	rank   []int // of each sequence, by length
	starts []int // the first row of each step, then the number of rows
}

// Pack lays out sequences of the given lengths.
func Pack(lengths []int) Packing {
	order := make([]int, len(lengths))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return lengths[b] - lengths[a] })
	p := Packing{rank: make([]int, len(lengths)), starts: []int{0}}
	for rank, sequence := range slices.Backward(order) {
		p.rank[sequence] = rank
		for len(p.starts) <= lengths[sequence] {
			p.starts = append(p.starts, p.Rows()+rank+1)
		}
	}
	return p
}

// Rows is the total length of the sequences.
func (p Packing) Rows() int { return p.starts[len(p.starts)-1] }

// Row is the place of one element of a sequence.
func (p Packing) Row(sequence, position int) int32 {
	return int32(p.starts[position] + p.rank[sequence])
}

// A step is a run of rows. The first few continue the rows from previous on; the others start afresh.
type step struct{ first, rows, previous, continued int }

func (p Packing) steps(reverse bool) []step {
	steps := make([]step, len(p.starts)-1)
	for i := range steps {
		steps[i] = step{first: p.starts[i], rows: p.starts[i+1] - p.starts[i]}
	}
	if reverse {
		slices.Reverse(steps)
	}
	for i := 1; i < len(steps); i++ {
		steps[i].previous, steps[i].continued = steps[i-1].first, min(steps[i-1].rows, steps[i].rows)
	}
	return steps
}

// before returns the state that row i of the step continues, or else fresh.
func (s step) before(states Matrix, i int, fresh []float32) []float32 {
	if i < s.continued {
		return states.Row(s.previous + i)
	}
	return fresh
}

// A BiLSTM reads sequences in both directions. Each gives half of its output.
type BiLSTM [2]struct {
	input     Linear
	recurrent *Node
}

// BiLSTM adds a bidirectional LSTM layer. Its output width is a multiple of twice Lanes.
func (p *Parameters) BiLSTM(in, out int) (l BiLSTM) {
	width := out / 2
	for d := range l {
		l[d].input = p.Linear(in, 4*width)
		l[d].recurrent = p.add(width, 4*width, 0.5/math.Sqrt(float64(width)))
		for i := range width {
			l[d].input.bias.Data[width+i] = 1 // start by remembering
		}
	}
	return l
}

// Apply runs the layer on packed sequences. In training it drops a share of the recurrent weights.
func (l BiLSTM) Apply(t *Tape, x *Node, packing Packing, dropout float32) *Node {
	width := l[0].recurrent.Rows
	y := t.node(t.scratch(x.Rows, 2*width))
	for d, direction := range l {
		r := recurrence{
			steps: packing.steps(d == 1), weights: t.Dropout(direction.recurrent, dropout),
			gates: direction.input.forward(t, x), fresh: t.zeros(1, width).Data,
			hidden: t.scratch(x.Rows, width), memory: t.scratch(x.Rows, width),
		}
		r.forward()
		for i := range y.Rows {
			copy(y.Row(i)[d*width:], r.hidden.Row(i))
		}
		t.onBackward(func() {
			dHidden := t.scratch(x.Rows, width)
			for i := range y.Rows {
				copy(dHidden.Row(i), y.grad.Row(i)[d*width:])
			}
			r.backward(t, dHidden)
			direction.input.backward(t, x, r.gates)
		})
	}
	return y
}

// A recurrence is one direction's pass over a batch.
type recurrence struct {
	steps                 []step
	weights               *Node
	gates, hidden, memory Matrix
	fresh                 []float32
}

func (r *recurrence) forward() {
	for _, s := range r.steps {
		addProduct(r.gates.slice(s.first, s.continued), r.hidden.slice(s.previous, s.continued), r.weights.Matrix)
		for i := range s.rows {
			row := s.first + i
			kernel.cell(r.hidden.Row(row), r.memory.Row(row), s.before(r.memory, i, r.fresh), r.gates.Row(row))
		}
	}
}

// backward replaces the gates by their gradient.
func (r *recurrence) backward(t *Tape, dHidden Matrix) {
	transposed := t.transposed(r.weights.Matrix)
	carry, inputs := t.zeros(dHidden.Rows, dHidden.Cols), t.scratch(dHidden.Rows, dHidden.Cols)
	for _, s := range slices.Backward(r.steps) {
		for i := range s.rows {
			row := s.first + i
			kernel.uncell(dHidden.Row(row), carry.Row(i), r.memory.Row(row), s.before(r.memory, i, r.fresh), r.gates.Row(row))
			copy(inputs.Row(row), s.before(r.hidden, i, r.fresh))
		}
		addProduct(dHidden.slice(s.previous, s.continued), r.gates.slice(s.first, s.continued), transposed)
	}
	addTransposedProduct(r.weights.grad, inputs, r.gates)
}
