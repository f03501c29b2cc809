package adaboost

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
)

const features = 40

func key(n int) feature.Key { return feature.Of("test").Int(n) }

// draw returns examples whose class is a rule that no linear model can state.
// Later features are rarer, so both kinds of column are used.
func draw(n int, random *rand.Rand) []sparse.Example {
	examples := make([]sparse.Example, n)
	for i := range examples {
		var has [features]bool
		for n := range has {
			if has[n] = random.IntN(2+n*n/8) == 0; has[n] {
				examples[i].Keys = append(examples[i].Keys, key(n))
			}
		}
		if has[0] != has[5] {
			examples[i].Class = 1
		} else if has[30] {
			examples[i].Class = 2
		}
	}
	return examples
}

func TestLearnsAnExclusiveOr(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	train := sparse.NewData(draw(6000, random), 3, 1)
	for name, heldOut := range map[string]int{"with early stopping": 500, "without": 0} {
		m, err := Train(t.Context(), train, train.Like(draw(heldOut, random)), Options{Rounds: 60, Progress: func(int, int) {}})
		if err != nil || m.Check() != nil {
			t.Fatal(err, m.Check())
		}
		scorer := m.NewScorer()
		for _, example := range draw(500, random) {
			if p := math.Exp(float64(scorer.Scores(example.Keys)[example.Class])); p < 0.5 {
				t.Fatalf("%s: class %d has probability %v", name, example.Class, p)
			}
		}
	}
}

func walk(t *tree, row []int32) float32 {
	node := 1
	for t.features[node] != leaf {
		has := slices.Contains(row, t.features[node])
		if node *= 2; has {
			node++
		}
	}
	return t.values[node]
}

func TestRulesAndBitsetsAgreeWithWalkingTheTrees(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	examples := draw(1000, random)
	data := sparse.NewData(examples, 3, 1)
	forest := make([]tree, 50)
	routed := newMonitor(newColumns(data), 0)
	for i := range forest {
		forest[i] = stump()
		for node := 1; node < nodes; node++ {
			forest[i].values[node] = random.Float32() - 0.5
			if node < nodes/2 && random.IntN(8) > 0 && (node == 1 || forest[i].features[node/2] != leaf) {
				forest[i].features[node] = int32(random.IntN(1 + random.IntN(data.Index.Len())))
			}
		}
		routed.add(&forest[i])
	}
	scorer := compile([][]tree{forest}, data.Index).NewScorer()
	for i, example := range examples {
		var sum float64
		for j := range forest {
			sum += float64(walk(&forest[j], data.Rows[i]))
		}
		scorer.Set(example.Keys[:len(example.Keys)/2+len(example.Keys)%2])
		got := scorer.Scores(example.Keys[len(example.Keys)/2:])[0] // one feature may be in both parts
		if want := -math.Log1p(math.Exp(-sum)); math.Abs(float64(got)-want) > 1e-3 || math.Abs(float64(routed.scores[i])-sum) > 1e-3 {
			t.Fatalf("example %d: rules give %v, want %v; bitsets give %v, want %v", i, got, want, routed.scores[i], sum)
		}
	}
}
