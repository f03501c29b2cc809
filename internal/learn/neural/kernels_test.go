package neural

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomMatrix(random *rand.Rand, rows, cols int, deviation float64) Matrix {
	m := newMatrix(rows, cols)
	for i := range m.Data {
		m.Data[i] = float32(random.NormFloat64() * deviation)
	}
	return m
}

func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*max(1, math.Abs(want))
}

func eachKernel(t *testing.T, test func(*testing.T)) {
	defer func(chosen kernels) { kernel = chosen }(kernel)
	for i, k := range available() {
		kernel = k
		t.Run(fmt.Sprint("kernels", i), test)
	}
}

func TestProductsMatchTheDefinition(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 0))
		for rows := range 2*stripRows + 2 {
			for _, depth := range []int{1, 7, maxDepth, 2*maxDepth + 3} {
				cols := Lanes * (1 + random.IntN(3))
				a, b, flipped := randomMatrix(random, rows, depth, 1), randomMatrix(random, depth, cols, 1), newMatrix(depth, rows)
				for i, value := range a.Data {
					flipped.Row(i % depth)[i/depth] = value
				}
				// One row more than the product has, which must stay as it is.
				start := randomMatrix(random, rows+1, cols, 1)
				plain, transposed := Matrix{rows + 1, cols, slices.Clone(start.Data)}, Matrix{rows + 1, cols, slices.Clone(start.Data)}
				addProduct(plain.slice(0, rows), a, b)
				addTransposedProduct(transposed.slice(0, rows), flipped, b)
				for at, value := range start.Data {
					want := float64(value)
					for k := 0; k < depth && at/cols < rows; k++ {
						want += float64(a.Row(at / cols)[k]) * float64(b.Row(k)[at%cols])
					}
					if !near(float64(plain.Data[at]), want, 1e-4) || transposed.Data[at] != plain.Data[at] {
						t.Fatalf("%d×%d×%d, element %d: got %v and %v, want %v", rows, depth, cols, at, plain.Data[at], transposed.Data[at], want)
					}
				}
			}
		}
	})
}

func TestVectorKernelsMatchThePortableOnes(t *testing.T) {
	if len(available()) == 1 {
		t.Skip("this processor runs only the portable kernels")
	}
	const n = 3 * Lanes
	calls := map[string]func(k kernels, v [4][]float32, gates []float32){
		"add":      func(k kernels, v [4][]float32, _ []float32) { k.add(v[0], v[1]) },
		"addTimes": func(k kernels, v [4][]float32, _ []float32) { k.addTimes(v[0], v[1], v[2]) },
		"addWhere": func(k kernels, v [4][]float32, _ []float32) { k.addWhere(v[0], v[1], v[2]) },
		"exp":      func(k kernels, v [4][]float32, _ []float32) { k.exp(v[0], v[1], 20) },
		"dot":      func(k kernels, v [4][]float32, _ []float32) { v[0][0] = k.dot(v[0], v[1], v[2]) },
		"cell":     func(k kernels, v [4][]float32, gates []float32) { k.cell(v[0], v[1], v[2], gates) },
		"uncell":   func(k kernels, v [4][]float32, gates []float32) { k.uncell(v[0], v[1], v[2], v[3], gates) },
		"adam": func(k kernels, v [4][]float32, _ []float32) {
			portable.exp(v[3], v[3], 1) // a mean square is positive
			k.adam(v[0], v[1], v[2], v[3], &adamStep{0.1, 0.02, 0.9, 0.3, 0.01})
		},
	}
	run := func(name string, k kernels) []float32 {
		m := randomMatrix(rand.New(rand.NewPCG(2, 0)), 9, n, 1.5)
		calls[name](k, [4][]float32{m.Row(0), m.Row(1), m.Row(2), m.Row(3)}, m.slice(4, 4).Data)
		return m.Data
	}
	for name := range calls {
		want := run(name, portable)
		for i, got := range run(name, kernel) {
			if !near(float64(got), float64(want[i]), 2e-4) {
				t.Fatalf("%s, element %d of vector %d: got %v, want %v", name, i%n, i/n, got, want[i])
			}
		}
	}
}

func BenchmarkProduct(b *testing.B) {
	defer func(chosen kernels) { kernel = chosen }(kernel)
	random := rand.New(rand.NewPCG(1, 0))
	x, w, y := randomMatrix(random, 192, 192, 1), randomMatrix(random, 192, 384, 1), newMatrix(192, 384)
	for i, k := range available() {
		kernel = k
		b.Run(fmt.Sprint("kernels", i), func(b *testing.B) {
			for b.Loop() {
				addProduct(y, x, w)
			}
			b.ReportMetric(2*float64(b.N*x.Rows*len(w.Data))/float64(b.Elapsed()), "GFLOPS")
		})
	}
}
