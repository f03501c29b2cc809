package tape

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// TestGradients compares every operation's gradient with the slope of the loss.
func TestGradients(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	o := NewOptimizer(rng)
	table, lstm, hidden, output := o.Weights(5, 32, 0.5), o.BiLSTM(32, 32), o.Linear(64, 64), o.Linear(64, 3)
	batch, bags := NewBatch([]int{4, 2, 1}), [][]int32{{0}, {1, 2}, {3}, {4, 0}, {}, {2}, {1}}
	run := func() (tape *Tape, loss float64) {
		tape = NewLearner(rand.New(rand.NewPCG(3, 4)), 0.2)
		states := tape.BiLSTM(lstm, batch, tape.Dropout(tape.Embed(table, bags)))
		pairs := tape.Splice(states, [][2]int{{6, 0}, {-1, 1}, {4, -1}, {2, 2}})
		scores := tape.Linear(output, tape.Add(pairs, tape.Rectified(hidden, pairs))).Columns(0, 3)
		for i := range scores.Value.Rows {
			row, sum := scores.Value.Row(i), 0.0
			for _, score := range row {
				sum += math.Exp(float64(score))
			}
			loss += math.Log(sum) - float64(row[i%3])
			CrossEntropy(scores.Grad.Row(i), row, i%3)
		}
		return tape, loss
	}
	tape, before := run()
	tape.Backward()
	for n, w := range o.weights {
		for _, i := range append(rng.Perm(len(w.Data))[:5], slices.Index(w.grad.Data, slices.Max(w.grad.Data))) {
			const nudge = 1e-3
			was := w.Data[i]
			w.Data[i] = was + nudge
			_, above := run()
			w.Data[i] = was - nudge
			_, below := run()
			w.Data[i] = was
			if slope := (above - below) / (2 * nudge); !(math.Abs(slope-float64(w.grad.Data[i])) < 2e-3) {
				t.Errorf("weight %d of matrix %d has gradient %v, but the slope is %v", i, n, w.grad.Data[i], slope)
			}
		}
	}
	o.Step(0.001, 0)
	if _, after := run(); after >= before {
		t.Errorf("a step took the loss from %v to %v", before, after)
	}
}

func TestStoredWeightsStayClose(t *testing.T) {
	w := NewOptimizer(rand.New(rand.NewPCG(1, 2))).Weights(3, 5, 1)
	data, _ := w.MarshalBinary()
	var stored Weights
	if err := stored.UnmarshalBinary(data); err != nil || stored.Rows != 3 || stored.Cols != 5 {
		t.Fatalf("read %d by %d: %v", stored.Rows, stored.Cols, err)
	}
	if !slices.EqualFunc(w.Data, stored.Data, func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.02 }) {
		t.Errorf("wrote %v, read %v", w.Data, stored.Data)
	}
	if stored.UnmarshalBinary(data[:len(data)-1]) == nil {
		t.Error("a short matrix was accepted")
	}
}
