package dense

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func random(rng *rand.Rand, rows, cols int) Matrix {
	m := New(rows, cols+3)
	for i := range m.Data {
		m.Data[i] = float32(rng.NormFloat64())
	}
	return m.Columns(1, cols) // a view, so that strides and alignment are tested too
}

func near(t *testing.T, what string, got float32, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestArithmetic(t *testing.T) { checkArithmetic(t) }

func TestPlainArithmetic(t *testing.T) {
	defer func(t, v bool) { tiled, vectorized = t, v }(tiled, vectorized)
	tiled, vectorized = false, false
	checkArithmetic(t)
}

func checkArithmetic(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		checkProducts(t, rng)
		checkVectors(t, rng)
		checkAdam(t, rng)
	}
}

func checkProducts(t *testing.T, rng *rand.Rand) {
	rows, depth, cols := rng.IntN(15), rng.IntN(40), Tile*(1+rng.IntN(3))
	a, b, turned, c := random(rng, rows, depth), random(rng, depth, cols), New(depth, rows), New(rows, cols)
	turned.Transpose(a)
	MulAdd(c, a, b)
	MulAddTransposed(c, turned, b)
	for i := range rows {
		for j := range cols {
			want := 0.0
			for k := range depth {
				want += 2 * float64(a.Row(i)[k]) * float64(b.Row(k)[j])
			}
			near(t, "a product", c.Row(i)[j], want, 1e-4)
		}
	}
}

func checkVectors(t *testing.T, rng *rand.Rand) {
	m := random(rng, 2, rng.IntN(40))
	a, b, y := m.Row(0), m.Row(1), make([]float32, m.Cols)
	Axpy(y, 3, a)
	AddProduct(y, a, b)
	Tanh(y)
	dot := 0.0
	for i := range y {
		dot += float64(a[i] * b[i])
		near(t, "tanh(3a+ab)", y[i], math.Tanh(float64(3*a[i]+a[i]*b[i])), 2e-4)
	}
	near(t, "an inner product", Dot(a, b), dot, 1e-4)
}

func checkAdam(t *testing.T, rng *rand.Rand) {
	m := random(rng, 3, rng.IntN(40))
	weights, grad, mean, square := slices.Clone(m.Row(0)), slices.Clone(m.Row(1)), slices.Clone(m.Row(2)), slices.Repeat([]float32{2}, m.Cols)
	Adam(weights, grad, mean, square, &AdamTerms{ForgetMean: 0.1, ForgetSquare: 0.25, Floor: 1, Rate: 0.5, Keep: 0.8})
	for i := range weights {
		w, g := float64(m.Row(0)[i]), float64(m.Row(1)[i])
		wantMean, wantSquare := 0.9*float64(m.Row(2)[i])+0.1*g, 0.75*2+0.25*(g*g+1)
		near(t, "the mean", mean[i], wantMean, 1e-5)
		near(t, "the mean square", square[i], wantSquare, 1e-5)
		near(t, "a weight", weights[i], 0.8*w-0.5*wantMean/math.Sqrt(wantSquare), 1e-5)
		near(t, "a used gradient", grad[i], 0, 0)
	}
}

func BenchmarkMulAdd(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	x, w, y := random(rng, 300, 192), New(192, 576), New(300, 576)
	for b.Loop() {
		MulAdd(y, x, w)
	}
	b.ReportMetric(float64(b.N)*300*192*576/b.Elapsed().Seconds()/1e9, "GMAC/s")
}
