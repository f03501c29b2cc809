// Package neural holds the layers that label spans, for networks built with
// package tape: a join of token vectors into pairs, a semi-Markov CRF and a softmax loss.
//
// The width of every matrix is a multiple of [dense.Tile].
package neural

import (
	"math"

	"github.com/rolecall-srl/rolecall/internal/dense"
	"github.com/rolecall-srl/rolecall/internal/scratch"
)

// kernels are the inner loops. Their slices are as long as the first, a positive multiple of 8.
type kernels struct {
	// rectify does to = max(x+y+z, 0).
	rectify func(to, x, y, z []float32)
	// addWhere does to += x where gate is positive.
	addWhere func(to, x, gate []float32)
	// exp does to = e^(scale*x), with the exponent held within maxExponent.
	exp func(to, x []float32, scale float32)
	// dot returns the sum of x*y*z.
	dot func(x, y, z []float32) float32
}

// maxExponent keeps a product of three exponentials within single precision.
const maxExponent = 28

var kernel = fastest()

var portable = kernels{
	rectify: func(to, x, y, z []float32) {
		for i := range to {
			to[i] = max(x[i]+y[i]+z[i], 0)
		}
	},
	addWhere: func(to, x, gate []float32) {
		for i := range to {
			if gate[i] > 0 {
				to[i] += x[i]
			}
		}
	},
	exp: func(to, x []float32, scale float32) {
		for i := range to {
			to[i] = float32(math.Exp(float64(min(max(scale*x[i], -maxExponent), maxExponent))))
		}
	},
	dot: func(x, y, z []float32) (sum float32) {
		for i := range x {
			sum += x[i] * y[i] * z[i]
		}
		return sum
	},
}

func reshaped(m dense.Matrix, rows, cols int) dense.Matrix {
	return dense.Of(rows, cols, scratch.Resized(m.Data, rows*cols))
}
