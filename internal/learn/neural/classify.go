package neural

import (
	"slices"

	"github.com/rolecall-srl/rolecall/internal/dense"
	"github.com/rolecall-srl/rolecall/internal/dense/tape"
)

// Classify adds to scores the gradient of a loss: weight times the
// cross-entropy of each row's softmax. A class of -1 is not known.
func Classify(scores tape.Node, classes []int32, weight float32) {
	odds, ones := make([]float32, scores.Value.Cols), slices.Repeat([]float32{1}, scores.Value.Cols)
	for i, class := range classes {
		if class >= 0 {
			kernel.exp(odds, scores.Value.Row(i), 1)
			grad := scores.Grad.Row(i)
			dense.Axpy(grad, weight/dense.Dot(odds, ones), odds)
			grad[class] -= weight
		}
	}
}
