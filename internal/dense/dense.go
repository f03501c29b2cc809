// Package dense is the arithmetic of small neural networks, on float32
// matrices. It has assembly kernels for amd64 and arm64, and plain Go for the rest.
package dense

// Tile is the number of columns that a product works on at once. The width of
// a product must be a multiple of it.
const Tile = 32

// A Matrix is a view of numbers stored row by row.
type Matrix struct {
	Rows, Cols int
	Stride     int // from the start of one row to the next
	Data       []float32
}

// New returns a matrix of zeros.
func New(rows, cols int) Matrix { return Of(rows, cols, make([]float32, rows*cols)) }

// Of views data as a matrix.
func Of(rows, cols int, data []float32) Matrix { return Matrix{rows, cols, cols, data[:rows*cols]} }

// Row returns row i.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// Block views count rows from first on.
func (m Matrix) Block(first, count int) Matrix {
	return Matrix{count, m.Cols, m.Stride, m.Data[min(first*m.Stride, len(m.Data)):]}
}

// Columns views count columns from first on.
func (m Matrix) Columns(first, count int) Matrix {
	return Matrix{m.Rows, count, m.Stride, m.Data[min(first, len(m.Data)):]}
}

// Transpose sets m to the transpose of from.
func (m Matrix) Transpose(from Matrix) {
	for i := range m.Rows {
		row := m.Row(i)
		for j := range row {
			row[j] = from.Data[j*from.Stride+i]
		}
	}
}

// MulAdd adds the product a·b to c. A row of c depends on that row of a alone,
// to the last bit, so batching never changes an answer.
func MulAdd(c, a, b Matrix) { product(c, a.Data, a.Stride, 1, a.Rows, a.Cols, b) }

// MulAddTransposed adds the product aᵀ·b to c.
func MulAddTransposed(c, a, b Matrix) { product(c, a.Data, 1, a.Stride, a.Cols, a.Rows, b) }

// tileRows is the number of rows that a kernel keeps in registers.
const tileRows = 6

// A tile is the work of one kernel call: c[r] += a[r]·b, for Tile columns.
type tile struct {
	a, c         [tileRows]*float32
	b            *float32
	depth        int
	aStep, bStep int // in bytes, from one term of the sum to the next
}

// product takes the element of a in row i and column k from a[i*down+k*across].
func product(c Matrix, a []float32, down, across, rows, depth int, b Matrix) {
	if rows != c.Rows || depth != b.Rows || b.Cols != c.Cols || c.Cols%Tile != 0 {
		panic("dense: the shapes of a product do not fit")
	}
	if rows == 0 || depth == 0 {
		return
	}
	if !tiled {
		plainProduct(c, a, down, across, b)
		return
	}
	// The kernels check no bounds.
	_, _, _ = a[(rows-1)*down+(depth-1)*across], b.Row(depth-1), c.Row(rows-1)
	t := tile{depth: depth, aStep: 4 * across, bStep: 4 * b.Stride}
	for column := 0; column < c.Cols; column += Tile {
		t.b = &b.Data[column]
		for first := 0; first < rows; first += tileRows {
			for r := range tileRows {
				row := min(first+r, rows-1) // a short tile works its last row out again
				t.a[r], t.c[r] = &a[row*down], &c.Data[row*c.Stride+column]
			}
			multiplyTile(&t)
		}
	}
}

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
