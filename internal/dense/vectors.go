package dense

import "math"

// lanes is how many of n numbers the vector kernels take: whole vectors of eight.
func lanes(n int) int {
	if !vectorized {
		return 0
	}
	return n &^ 7
}

// Axpy adds scale·x to y.
func Axpy(y []float32, scale float32, x []float32) {
	x = x[:len(y)]
	done := lanes(len(y))
	if done > 0 {
		axpyVectors(&y[0], &x[0], done, scale)
	}
	for i := done; i < len(y); i++ {
		y[i] += scale * x[i]
	}
}

// AddProduct adds a[i]·b[i] to each y[i].
func AddProduct(y, a, b []float32) {
	a, b = a[:len(y)], b[:len(y)]
	done := lanes(len(y))
	if done > 0 {
		addProductVectors(&y[0], &a[0], &b[0], done)
	}
	for i := done; i < len(y); i++ {
		y[i] += a[i] * b[i]
	}
}

// Dot returns the inner product of a and b.
func Dot(a, b []float32) (sum float32) {
	b = b[:len(a)]
	done := lanes(len(a))
	if done > 0 {
		sum = dotVectors(&a[0], &b[0], done)
	}
	for i := done; i < len(a); i++ {
		sum += a[i] * b[i]
	}
	return sum
}

// tanhTerms holds where Lambert's continued fraction for tanh, cut at seven
// levels, reaches ∓1, and then its coefficients.
var tanhTerms = [...]float32{-4.97, 4.97, 378, 17325, 135135, 28, 3150, 62370}

// Tanh replaces each number with its hyperbolic tangent, to within 0.0002.
func Tanh(values []float32) {
	done, t := lanes(len(values)), &tanhTerms
	if done > 0 {
		tanhVectors(&values[0], done, t)
	}
	for i := done; i < len(values); i++ {
		x := min(max(values[i], t[0]), t[1])
		s := x * x
		values[i] = x * (((s+t[2])*s+t[3])*s + t[4]) / (((s*t[5]+t[6])*s+t[7])*s + t[4])
	}
}

// AdamTerms are the constants of one step of Adam.
type AdamTerms struct {
	ForgetMean, ForgetSquare float32 // how far each moment moves towards the gradient's
	Floor                    float32 // added to each squared gradient
	Rate, Keep               float32 // the step size, and the share of a weight that does not decay
}

// Adam moves weights against their gradient, updates its moments, and clears it.
func Adam(weights, grad, mean, square []float32, t *AdamTerms) {
	grad, mean, square = grad[:len(weights)], mean[:len(weights)], square[:len(weights)]
	done := lanes(len(weights))
	if done > 0 {
		adamVectors(&weights[0], &grad[0], &mean[0], &square[0], done, t)
	}
	for i := done; i < len(weights); i++ {
		mean[i] += t.ForgetMean * (grad[i] - mean[i])
		square[i] += t.ForgetSquare * (grad[i]*grad[i] + t.Floor - square[i])
		weights[i] = t.Keep*weights[i] - t.Rate*mean[i]/float32(math.Sqrt(float64(square[i])))
	}
	clear(grad)
}
