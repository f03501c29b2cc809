// Package neural is just enough to train and run small recurrent networks on a
// CPU: matrix kernels, reverse-mode differentiation, a bidirectional LSTM, a
// semi-Markov CRF and AdamW.
//
// Each row of a result is computed from its own inputs in a fixed order, so an
// example gets the same answer, bit for bit, in any batch.
package neural

// Lanes divides the width of every matrix, so that kernels need no ragged ends.
const Lanes = 32

// A Matrix is stored row by row.
type Matrix struct {
	Rows, Cols int
	Data       []float32
}

func newMatrix(rows, cols int) Matrix { return Matrix{rows, cols, make([]float32, rows*cols)} }

// Row returns row i, sharing its memory.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Cols : (i+1)*m.Cols] }

func (m Matrix) slice(from, rows int) Matrix {
	return Matrix{rows, m.Cols, m.Data[from*m.Cols : (from+rows)*m.Cols]}
}

const (
	stripRows = 6   // the rows of a product that fit in vector registers
	maxDepth  = 128 // the rows of its right factor that stay in cache
)

// A strip is the task c += a·b for a few rows of c. The strides of a let it be read transposed.
type strip struct {
	c, a, b            []float32
	rows, cols, depth  int
	rowStep, depthStep int
}

// addProduct adds a·b to c.
func addProduct(c, a, b Matrix) { addStrips(c, a.Data, a.Cols, 1, b) }

// addTransposedProduct adds aᵀ·b to c.
func addTransposedProduct(c, a, b Matrix) { addStrips(c, a.Data, 1, a.Cols, b) }

func addStrips(c Matrix, a []float32, rowStep, depthStep int, b Matrix) {
	for k := 0; k < b.Rows; k += maxDepth {
		depth := min(maxDepth, b.Rows-k)
		for i := 0; i < c.Rows; i += stripRows {
			rows := min(stripRows, c.Rows-i)
			first := i*rowStep + k*depthStep
			last := first + (rows-1)*rowStep + (depth-1)*depthStep
			kernel.multiply(strip{
				c.slice(i, rows).Data, a[first : last+1], b.slice(k, depth).Data,
				rows, c.Cols, depth, rowStep, depthStep,
			})
		}
	}
}

func transpose(to, from Matrix) {
	const block = 8 // rows read together, so that writes are neighbours
	for i := 0; i < from.Rows; i += block {
		for j := range from.Cols {
			column := (*[block]float32)(to.Data[j*to.Cols+i:])
			for k := range column {
				column[k] = from.Data[(i+k)*from.Cols+j]
			}
		}
	}
}
