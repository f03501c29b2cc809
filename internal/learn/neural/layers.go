package neural

import "math"

// A Pick names, for each row of a result, a row of a node or -1 for none.
type Pick struct {
	From *Node
	Rows []int32
}

// Gather sums picked rows. It looks up embeddings, and joins tokens into pairs.
func (t *Tape) Gather(picks ...Pick) *Node {
	y := t.node(t.zeros(len(picks[0].Rows), picks[0].From.Cols))
	for i := range y.Rows {
		sum := y.Row(i)
		for _, pick := range picks {
			if row := pick.Rows[i]; row >= 0 {
				kernel.add(sum, pick.From.Row(int(row)))
			}
		}
	}
	t.onBackward(func() {
		for i := range y.Rows {
			for _, pick := range picks {
				if row := pick.Rows[i]; row >= 0 {
					kernel.add(pick.From.grad.Row(int(row)), y.grad.Row(i))
				}
			}
		}
	})
	return y
}

// Add returns a + b.
func (t *Tape) Add(a, b *Node) *Node {
	y := t.node(t.scratch(a.Rows, a.Cols))
	copy(y.Data, a.Data)
	kernel.add(y.Data, b.Data)
	t.onBackward(func() {
		kernel.add(a.grad.Data, y.grad.Data)
		kernel.add(b.grad.Data, y.grad.Data)
	})
	return y
}

// Rectify returns max(x, 0).
func (t *Tape) Rectify(x *Node) *Node {
	y := t.node(t.zeros(x.Rows, x.Cols))
	kernel.addWhere(y.Data, x.Data, x.Data)
	t.onBackward(func() { kernel.addWhere(x.grad.Data, y.grad.Data, x.Data) })
	return y
}

// Dropout, in training, zeroes a share of x and scales up the rest.
func (t *Tape) Dropout(x *Node, rate float32) *Node {
	if !t.training() || rate == 0 {
		return x
	}
	// Cutting each row's mask from one pattern costs a random number a row, not one an element.
	const patternLength = 1 << 15
	pattern := t.masks[rate]
	for len(pattern) < patternLength+x.Cols {
		pattern = append(pattern, 0)
		if t.random.Float32() >= rate {
			pattern[len(pattern)-1] = 1 / (1 - rate)
		}
	}
	t.masks[rate] = pattern
	y, cuts := t.node(t.zeros(x.Rows, x.Cols)), make([]int, x.Rows)
	for i := range cuts {
		cuts[i] = t.random.IntN(patternLength)
		kernel.addTimes(y.Row(i), x.Row(i), pattern[cuts[i]:])
	}
	t.onBackward(func() {
		for i, cut := range cuts {
			kernel.addTimes(x.grad.Row(i), y.grad.Row(i), pattern[cut:])
		}
	})
	return y
}

// A Linear layer computes x·weights + bias.
type Linear struct{ weights, bias *Node }

// Linear adds a linear layer.
func (p *Parameters) Linear(in, out int) Linear {
	return Linear{p.add(in, out, 1/math.Sqrt(float64(in))), p.add(1, out, 0)}
}

// Apply runs the layer on each row of x.
func (l Linear) Apply(t *Tape, x *Node) *Node {
	y := t.node(l.forward(t, x))
	t.onBackward(func() { l.backward(t, x, y.grad) })
	return y
}

func (l Linear) forward(t *Tape, x *Node) Matrix {
	y := t.scratch(x.Rows, l.weights.Cols)
	for i := range y.Rows {
		copy(y.Row(i), l.bias.Data)
	}
	addProduct(y, x.Matrix, l.weights.Matrix)
	return y
}

func (l Linear) backward(t *Tape, x *Node, dy Matrix) {
	for i := range dy.Rows {
		kernel.add(l.bias.grad.Data, dy.Row(i))
	}
	addTransposedProduct(l.weights.grad, x.Matrix, dy)
	addProduct(x.grad, dy, t.transposed(l.weights.Matrix))
}

// Classify adds a loss to a training tape, and returns it: weight times the
// cross-entropy of the layer's softmax on each row of x. A class of -1 is not known.
func (l Linear) Classify(t *Tape, x *Node, classes []int32, weight float32) (loss float64) {
	y := l.forward(t, x)
	kernel.exp(y.Data, y.Data, 1)
	ones := t.scratch(1, y.Cols).Data
	for i := range ones {
		ones[i] = 1
	}
	for i, class := range classes {
		row := y.Row(i)
		if class < 0 {
			clear(row)
			continue
		}
		total := kernel.dot(row, ones, ones)
		loss -= math.Log(float64(row[class] / total))
		scale := weight / total
		for j := range row {
			row[j] *= scale
		}
		row[class] -= weight
	}
	l.backward(t, x, y)
	return float64(weight) * loss
}
