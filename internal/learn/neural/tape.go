package neural

import (
	"math/rand/v2"
	"slices"
)

// A Node is a matrix of weights or results and, in training, the gradient of the loss by it.
type Node struct {
	Matrix
	grad Matrix
}

// A Tape computes results, and in training remembers how to differentiate them.
// The zero Tape is for inference. Results are valid until Reset.
type Tape struct {
	random   *rand.Rand // nil in inference
	backward []func()
	masks    map[float32][]float32 // for each rate of dropout, a long random pattern
	memory   []float32
	used     int
}

// NewTrainingTape returns a tape that applies dropout and computes gradients.
func NewTrainingTape(random *rand.Rand) *Tape {
	return &Tape{random: random, masks: map[float32][]float32{}}
}

// Backward adds the gradient of every loss on the tape to the weights' gradients.
func (t *Tape) Backward() {
	for _, step := range slices.Backward(t.backward) {
		step()
	}
}

// Reset forgets all results, and reuses their memory.
func (t *Tape) Reset() { t.backward, t.used = t.backward[:0], 0 }

func (t *Tape) training() bool { return t.random != nil }

func (t *Tape) onBackward(step func()) {
	if t.training() {
		t.backward = append(t.backward, step)
	}
}

// scratch returns a matrix whose contents are arbitrary.
func (t *Tape) scratch(rows, cols int) Matrix {
	size := rows * cols
	if t.used+size > len(t.memory) {
		t.memory, t.used = make([]float32, max(2*len(t.memory), size, 1<<18)), 0
	}
	t.used += size
	return Matrix{rows, cols, t.memory[t.used-size : t.used : t.used]}
}

func (t *Tape) zeros(rows, cols int) Matrix {
	m := t.scratch(rows, cols)
	clear(m.Data)
	return m
}

func (t *Tape) node(value Matrix) *Node {
	n := &Node{Matrix: value}
	if t.training() {
		n.grad = t.zeros(value.Rows, value.Cols)
	}
	return n
}

func (t *Tape) transposed(m Matrix) Matrix {
	flipped := t.scratch(m.Cols, m.Rows)
	transpose(flipped, m)
	return flipped
}
