package neural

import "math"

// kernels are the inner loops. Their slices are as long as the first, a
// positive multiple of Lanes, except that gates are four times that.
type kernels struct {
	multiply func(strip)
	// add does to += x.
	add func(to, x []float32)
	// addTimes does to += x*y.
	addTimes func(to, x, y []float32)
	// addWhere does to += x where gate is positive.
	addWhere func(to, x, gate []float32)
	// exp does to = e^(scale*x), with the exponent held within maxExponent.
	exp func(to, x []float32, scale float32)
	// dot returns the sum of x*y*z.
	dot func(x, y, z []float32) float32
	// cell takes one LSTM step. It activates the input, forget, output and
	// candidate gates in place.
	cell func(hidden, memory, before, gates []float32)
	// uncell is the gradient of cell. It replaces the gates by their gradient,
	// and carry, the gradient of memory, by that of before.
	uncell func(dHidden, carry, memory, before, gates []float32)
	// adam updates weights and their moments, and clears the gradient.
	adam func(weights, gradient, mean, square []float32, step *adamStep)
}

// maxExponent keeps a product of three exponentials within single precision.
const maxExponent = 28

// kernel is the fastest set that this processor runs.
var kernel = available()[0]

var portable = kernels{
	multiply: func(s strip) {
		for i := range s.rows {
			c := s.c[i*s.cols:][:s.cols]
			for j := 0; j < len(c); j += 4 {
				c0, c1, c2, c3 := c[j], c[j+1], c[j+2], c[j+3]
				for k := range s.depth {
					a, b := s.a[i*s.rowStep+k*s.depthStep], (*[4]float32)(s.b[k*s.cols+j:])
					c0, c1, c2, c3 = c0+a*b[0], c1+a*b[1], c2+a*b[2], c3+a*b[3]
				}
				c[j], c[j+1], c[j+2], c[j+3] = c0, c1, c2, c3
			}
		}
	},
	add: func(to, x []float32) {
		for i := range to {
			to[i] += x[i]
		}
	},
	addTimes: func(to, x, y []float32) {
		for i := range to {
			to[i] += x[i] * y[i]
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
			to[i] = exp(scale * x[i])
		}
	},
	dot: func(x, y, z []float32) (sum float32) {
		for i := range x {
			sum += x[i] * y[i] * z[i]
		}
		return sum
	},
	cell: func(hidden, memory, before, gates []float32) {
		n := len(hidden)
		for i := range hidden {
			in, forget, out, candidate := sigmoid(gates[i]), sigmoid(gates[n+i]), sigmoid(gates[2*n+i]), tanh(gates[3*n+i])
			gates[i], gates[n+i], gates[2*n+i], gates[3*n+i] = in, forget, out, candidate
			memory[i] = forget*before[i] + in*candidate
			hidden[i] = out * tanh(memory[i])
		}
	},
	uncell: func(dHidden, carry, memory, before, gates []float32) {
		n := len(dHidden)
		for i := range dHidden {
			in, forget, out, candidate := gates[i], gates[n+i], gates[2*n+i], gates[3*n+i]
			squashed := tanh(memory[i])
			dMemory := carry[i] + dHidden[i]*out*(1-squashed*squashed)
			gates[i] = dMemory * candidate * in * (1 - in)
			gates[n+i] = dMemory * before[i] * forget * (1 - forget)
			gates[2*n+i] = dHidden[i] * squashed * out * (1 - out)
			gates[3*n+i] = dMemory * in * (1 - candidate*candidate)
			carry[i] = dMemory * forget
		}
	},
	adam: func(weights, gradient, mean, square []float32, step *adamStep) {
		for i := range weights {
			g := gradient[i]
			mean[i] += step.meanRate * (g - mean[i])
			square[i] += step.squareRate * (g*g - square[i])
			weights[i] = weights[i]*step.keep - step.rate*mean[i]/(float32(math.Sqrt(float64(square[i])))+step.epsilon)
			gradient[i] = 0
		}
	},
}

func exp(x float32) float32 {
	return float32(math.Exp(float64(min(max(x, -maxExponent), maxExponent))))
}

func sigmoid(x float32) float32 { return 1 / (1 + exp(-x)) }

func tanh(x float32) float32 { return 2*sigmoid(2*x) - 1 }
