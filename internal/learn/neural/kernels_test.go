package neural

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/dense"
	"github.com/rolecall-srl/rolecall/internal/dense/tape"
)

func randomNode(random *rand.Rand, rows int) tape.Node {
	n := tape.Node{Value: dense.New(rows, dense.Tile), Grad: dense.New(rows, dense.Tile)}
	for i := range n.Value.Data {
		n.Value.Data[i] = float32(random.NormFloat64())
	}
	return n
}

func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*max(1, math.Abs(want))
}

func TestKernelsMatchThePortableOnes(t *testing.T) {
	for name, call := range map[string]func(k kernels, to, x, y, z []float32){
		"rectify":  func(k kernels, to, x, y, z []float32) { k.rectify(to, x, y, z) },
		"addWhere": func(k kernels, to, x, y, _ []float32) { k.addWhere(to, x, y) },
		"exp":      func(k kernels, to, x, _, _ []float32) { k.exp(to, x, 2) },
		"held exp": func(k kernels, to, x, _, _ []float32) { k.exp(to, x, 100) },
		"dot":      func(k kernels, to, x, y, z []float32) { to[0] = k.dot(x, y, z) },
	} {
		run := func(k kernels) []float32 {
			m := randomNode(rand.New(rand.NewPCG(1, 0)), 4).Value
			call(k, m.Row(0), m.Row(1), m.Row(2), m.Row(3))
			return m.Data
		}
		want := run(portable)
		for i, got := range run(kernel) {
			if !near(float64(got), float64(want[i]), 1e-4) {
				t.Errorf("%s, element %d: got %v, want %v", name, i, got, want[i])
			}
		}
	}
}
