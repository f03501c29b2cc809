package neural

import "math"

// Adam is the AdamW optimizer (Loshchilov and Hutter, 2019).
type Adam struct {
	nodes        []*Node
	mean, square []Matrix
	steps        int
}

type adamStep struct{ meanRate, squareRate, keep, rate, epsilon float32 }

// NewAdam returns an optimizer of some weights.
func NewAdam(p *Parameters) *Adam {
	a := &Adam{nodes: p.nodes}
	for _, n := range p.nodes {
		a.mean, a.square = append(a.mean, newMatrix(n.Rows, n.Cols)), append(a.square, newMatrix(n.Rows, n.Cols))
	}
	return a
}

// Step moves the weights against their gradient, and clears it. A row with no
// gradient, like most of an embedding table, is left as it is.
func (a *Adam) Step(rate, decay float64) {
	const meanRate, squareRate = 0.1, 0.02
	a.steps++
	unbiased := math.Sqrt(1-math.Pow(1-squareRate, float64(a.steps))) / (1 - math.Pow(1-meanRate, float64(a.steps)))
	step := &adamStep{meanRate, squareRate, float32(1 - rate*decay), float32(rate * unbiased), 1e-6}
	for i, n := range a.nodes {
		for row := range n.Rows {
			if g := n.grad.Row(row); kernel.dot(g, g, g) != 0 {
				kernel.adam(n.Row(row), g, a.mean[i].Row(row), a.square[i].Row(row), step)
			}
		}
	}
}
