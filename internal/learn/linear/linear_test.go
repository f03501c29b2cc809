package linear

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
)

func key(n int) feature.Key { return feature.Of("test").Int(n) }

func TestProbabilitiesAreTheFrequencies(t *testing.T) {
	counts := [][]int{{700, 200, 100}, {100, 0, 900}, {10, 190, 0}}
	var examples []sparse.Example
	for n, row := range counts {
		for class, count := range row {
			for range count {
				examples = append(examples, sparse.Example{Keys: []feature.Key{key(n)}, Class: class})
			}
		}
	}
	m, err := Train(t.Context(), sparse.NewData(examples, 3, 1), Options{Epochs: 20, Rate: 0.3, Progress: func(int, int) {}})
	if err != nil || m.Check() != nil {
		t.Fatal(err, m.Check())
	}
	for n, row := range counts {
		scores := m.NewScorer().Scores([]feature.Key{key(n), key(99)})
		sparse.Softmax(scores)
		for class, count := range row {
			if want := float64(count) / float64(row[0]+row[1]+row[2]); math.Abs(float64(scores[class])-want) > 0.04 {
				t.Errorf("feature %d, class %d: %v, want %v", n, class, scores[class], want)
			}
		}
	}
}

// There are more wide rows here than 16 bits can sum, and one class is at the limit in all.
func TestPackedRowsSumAsTheWeightsDo(t *testing.T) {
	const classes, features = 21, 900
	random := rand.New(rand.NewPCG(1, 1))
	weights := &trainer{classes: classes}
	var keys []feature.Key
	var want [classes]float64
	for n := range features {
		row := []weight{{value: math.MaxInt8}}
		for _, class := range random.Perm(classes - 1)[:random.IntN(3*pairs)] {
			row = append(row, weight{value: float32(random.IntN(255) - 127), class: uint8(class + 1)})
		}
		for _, w := range row {
			want[w.class] += float64(w.value) / 2
		}
		weights.rows, keys = append(weights.rows, row), append(keys, key(n))
	}
	m := weights.compile(feature.NewIndex(keys), 0.5)
	scorer := m.NewScorer()
	scorer.Set(keys[:800])
	scorer.Scores(keys[:50]) // must leave no trace
	for class, got := range scorer.Scores(keys[800:]) {
		if float64(got) != want[class] {
			t.Errorf("class %d: %v, want %v", class, got, want[class])
		}
	}
	if m.Wide = m.Wide[1:]; m.Check() == nil {
		t.Error("a short table passes the check")
	}
}
