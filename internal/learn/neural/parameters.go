package neural

import (
	"errors"
	"math"
	"math/rand/v2"

	"github.com/rolecall-srl/rolecall/internal/modelfile"
)

// Parameters are the weights of a network, in the order in which its layers were added.
type Parameters struct {
	// Random draws the first weights. It is nil where they will be restored.
	Random *rand.Rand
	nodes  []*Node
}

func (p *Parameters) add(rows, cols int, deviation float64) *Node {
	if cols <= 0 || cols%Lanes != 0 {
		panic("neural: a layer's width is not a multiple of Lanes")
	}
	n := &Node{Matrix: newMatrix(rows, cols)}
	if p.Random != nil {
		for i := range n.Data {
			n.Data[i] = float32(p.Random.NormFloat64() * deviation)
		}
		n.grad = newMatrix(rows, cols)
	}
	p.nodes = append(p.nodes, n)
	return n
}

// Embedding adds a table of vectors for [Tape.Gather].
func (p *Parameters) Embedding(rows, cols int) *Node { return p.add(rows, cols, 0.05) }

// Stored is a network's weights at one byte each, with a scale for each run of Lanes.
type Stored struct {
	Weights modelfile.Packed[int8]
	Scales  modelfile.Packed[float32]
}

// Store rounds the weights for a model file.
func (p *Parameters) Store() (s Stored) {
	for _, n := range p.nodes {
		for at := 0; at < len(n.Data); at += Lanes {
			run, scale := n.Data[at:at+Lanes], float32(1e-12)
			for _, w := range run {
				scale = max(scale, max(w, -w)/math.MaxInt8)
			}
			s.Scales = append(s.Scales, scale)
			for _, w := range run {
				s.Weights = append(s.Weights, int8(math.Round(float64(w/scale))))
			}
		}
	}
	return s
}

// Restore sets the weights to those stored from the same layers.
func (p *Parameters) Restore(s Stored) error {
	size := 0
	for _, n := range p.nodes {
		size += len(n.Data)
	}
	if len(s.Weights) != size || len(s.Scales)*Lanes != size {
		return errors.New("the weights do not fit the network")
	}
	for _, n := range p.nodes {
		for i, w := range s.Weights[:len(n.Data)] {
			n.Data[i] = float32(w) * s.Scales[i/Lanes]
		}
		s.Weights, s.Scales = s.Weights[len(n.Data):], s.Scales[len(n.Data)/Lanes:]
	}
	return nil
}
