package dense

// plainProduct keeps eight sums in registers, which is as fast as plain Go goes.
func plainProduct(c Matrix, a []float32, down, across int, b Matrix) {
	for column := 0; column < c.Cols; column += 8 {
		for i := range c.Rows {
			out := (*[8]float32)(c.Data[i*c.Stride+column:])
			s0, s1, s2, s3, s4, s5, s6, s7 := out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7]
			for k := range b.Rows {
				x, y := a[i*down+k*across], (*[8]float32)(b.Data[k*b.Stride+column:])
				s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
				s4, s5, s6, s7 = s4+x*y[4], s5+x*y[5], s6+x*y[6], s7+x*y[7]
			}
			*out = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
		}
	}
}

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
