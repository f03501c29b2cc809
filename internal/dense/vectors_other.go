//go:build !amd64

package dense

// Only amd64 has kernels for vectors, so these are never called.
var vectorized = false

func axpyVectors(_, _ *float32, _ int, _ float32)          {}
func addProductVectors(_, _, _ *float32, _ int)            {}
func dotVectors(_, _ *float32, _ int) float32              { return 0 }
func tanhVectors(_ *float32, _ int, _ *[8]float32)         {}
func adamVectors(_, _, _, _ *float32, _ int, _ *AdamTerms) {}
