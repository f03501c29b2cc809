// Package linear learns a multiclass logistic regression over sparse binary
// features, by AdaGrad with feature dropout, and stores it a byte to a weight.
package linear

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
)

// Options steer training.
type Options struct {
	Epochs   int
	Rate     float32
	Dropout  float32 // the chance that a feature is hidden from one update
	Seed     uint64
	Progress func(done, total int)
}

// A weight ties a feature to a class.
type weight struct {
	value   float32
	squares float32 // the sum of its squared gradients
	class   uint8
}

// A trainer gives each common feature a weight for every class, in order. Any
// other has weights only for class 0 and the classes that it was seen with,
// which keeps the model small and costs next to no accuracy.
type trainer struct {
	rows    [][]weight
	classes int
}

const (
	commonCount = 100
	// damping starts each weight's sum of squares, so that one example moves it only a little.
	damping = 5
)

// Train learns a model. It stops early only if ctx ends.
func Train(ctx context.Context, data *sparse.Data, options Options) (*Model, error) {
	t := newTrainer(data)
	random := rand.New(rand.NewPCG(options.Seed, 0))
	scores, keep := make([]float32, data.Classes), 1-options.Dropout
	var ids []int32
	for epoch := range options.Epochs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rate := options.Rate * min(1, 2*float32(options.Epochs-epoch)/float32(options.Epochs+1))
		for _, i := range random.Perm(len(data.Rows)) {
			ids = ids[:0]
			for _, id := range data.Rows[i] {
				if random.Float32() < keep {
					ids = append(ids, id)
				}
			}
			t.score(scores, ids)
			sparse.Softmax(scores)
			scores[data.Labels[i]]--
			t.update(ids, scores, rate)
		}
		options.Progress(epoch+1, options.Epochs)
	}
	return t.compile(data.Index, keep), nil
}

func newTrainer(data *sparse.Data) *trainer {
	counts, seen := make([]int, data.Index.Len()), make([][(sparse.MaxClasses + 63) / 64]uint64, data.Index.Len())
	for i, row := range data.Rows {
		class := data.Labels[i]
		for _, id := range row {
			counts[id]++
			seen[id][class/64] |= 1 << (class % 64)
		}
	}
	var all []weight
	ends := make([]int, len(counts))
	for id, count := range counts {
		for class := range data.Classes {
			if class == 0 || count >= commonCount || seen[id][class/64]>>(class%64)&1 != 0 {
				all = append(all, weight{squares: damping, class: uint8(class)})
			}
		}
		ends[id] = len(all)
	}
	t := &trainer{make([][]weight, len(counts)), data.Classes}
	start := 0
	for id, end := range ends {
		t.rows[id], start = all[start:end], end
	}
	return t
}

func (t *trainer) score(scores []float32, ids []int32) {
	clear(scores)
	for _, id := range ids {
		for _, w := range t.rows[id] {
			scores[w.class] += w.value
		}
	}
}

func (t *trainer) update(ids []int32, gradient []float32, rate float32) {
	const negligible = 2e-3
	var buffer [sparse.MaxClasses]uint8
	wrong := buffer[:0]
	for class, g := range gradient {
		if g > negligible || g < -negligible {
			wrong = append(wrong, uint8(class))
		} else {
			gradient[class] = 0
		}
	}
	if len(wrong) == 0 {
		return
	}
	for _, id := range ids {
		row := t.rows[id]
		if len(row) == t.classes {
			for _, class := range wrong {
				row[class].step(gradient[class], rate)
			}
			continue
		}
		for i := range row {
			row[i].step(gradient[row[i].class], rate)
		}
	}
}

func (w *weight) step(gradient, rate float32) {
	w.squares += gradient * gradient
	w.value -= rate * gradient / float32(math.Sqrt(float64(w.squares)))
}
