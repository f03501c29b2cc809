package tape

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/rolecall-srl/rolecall/internal/dense"
)

// Weights are a matrix that is learned. An [Optimizer] makes them.
type Weights struct {
	dense.Matrix

	grad, mean, square dense.Matrix // the gradient and Adam's moments of it
	touched            []bool       // the rows that have a gradient
	transpose          dense.Matrix
}

func (w *Weights) rowGrad(row int) []float32 {
	w.touched[row] = true
	return w.grad.Row(row)
}

func (w *Weights) wholeGrad() dense.Matrix {
	for row := range w.touched {
		w.touched[row] = true
	}
	return w.grad
}

func (w *Weights) transposed() dense.Matrix {
	if w.transpose.Data == nil {
		w.transpose = dense.New(w.Cols, w.Rows)
	}
	w.transpose.Transpose(w.Matrix)
	return w.transpose
}

// MarshalBinary stores the width, then each row as a scale and one byte a weight.
func (w *Weights) MarshalBinary() ([]byte, error) {
	data := binary.LittleEndian.AppendUint32(nil, uint32(w.Cols))
	for i := range w.Rows {
		scale := float32(1e-12)
		for _, weight := range w.Row(i) {
			scale = max(scale, weight/math.MaxInt8, -weight/math.MaxInt8)
		}
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(scale))
		for _, weight := range w.Row(i) {
			data = append(data, byte(int8(math.Round(float64(weight/scale)))))
		}
	}
	return data, nil
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler. The weights can predict, but not learn.
func (w *Weights) UnmarshalBinary(data []byte) error {
	if len(data) < 4 {
		return errors.New("a matrix has no width")
	}
	cols, data := int(binary.LittleEndian.Uint32(data)), data[4:]
	if len(data)%(4+cols) != 0 {
		return errors.New("a matrix is cut short")
	}
	w.Matrix = dense.New(len(data)/(4+cols), cols)
	for i := range w.Rows {
		stored, row := data[i*(4+cols):], w.Row(i)
		scale := math.Float32frombits(binary.LittleEndian.Uint32(stored))
		for j, level := range stored[4:][:cols] {
			row[j] = scale * float32(int8(level))
		}
	}
	return nil
}
