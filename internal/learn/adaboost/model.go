package adaboost

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
	"github.com/rolecall-srl/rolecall/internal/modelfile"
)

// A Model is the trees compiled into rules. An example with no features gets
// Bias. Each split then becomes a rule: an example that reaches it and has its
// feature gains the difference that this makes. A rule is filed under the
// rarest feature that it requires, so scoring never looks at most of them.
type Model struct {
	Index   *feature.Index
	Bias    modelfile.Packed[float32] // by class
	Ends    modelfile.Packed[uint32]  // of each feature's rules, after a 0
	Tests   modelfile.Packed[uint32]  // a rule's other conditions, depth-1 of them
	Classes []uint8                   // by rule
	Gains   modelfile.Packed[float32] // by rule
}

// A condition is a number: always, or 2f+2 for "lacks feature f", or 2f+3 for "has it".
const always = 0

func lacks(id int32) uint32 { return uint32(2*id + 2) }
func has(id int32) uint32   { return lacks(id) + 1 }

type rule struct {
	trigger int32
	tests   [depth - 1]uint32
	class   uint8
}

func compile(forests [][]tree, index *feature.Index) *Model {
	m := &Model{Bias: make([]float32, len(forests)), Ends: []uint32{0}}
	gains := map[rule]float32{}
	numbers := make([]int32, index.Len()) // in the model, plus 1
	for class, forest := range forests {
		for i := range forest {
			m.Bias[class] += forest[i].rules(gains, uint8(class), 1, nil)
			for _, id := range forest[i].features {
				if id != leaf {
					numbers[id] = 1
				}
			}
		}
	}
	var keys []feature.Key
	for id, key := range index.Keys() {
		if numbers[id] != 0 {
			keys = append(keys, key)
			numbers[id] = int32(len(keys))
		}
	}
	m.Index, m.Ends = feature.NewIndex(keys), make([]uint32, len(keys)+1)
	for _, r := range slices.SortedFunc(maps.Keys(gains), func(a, b rule) int {
		return cmp.Or(cmp.Compare(a.trigger, b.trigger), slices.Compare(a.tests[:], b.tests[:]), cmp.Compare(a.class, b.class))
	}) {
		for _, test := range r.tests {
			if test != always {
				test = lacks(numbers[test/2-1]-1) + test%2
			}
			m.Tests = append(m.Tests, test)
		}
		m.Classes, m.Gains = append(m.Classes, r.class), append(m.Gains, gains[r])
		m.Ends[numbers[r.trigger]]++
	}
	for i := range keys {
		m.Ends[i+1] += m.Ends[i]
	}
	return m
}

// rules adds those of the subtree that path leads to, and returns its value
// for an example with none of its features.
func (t *tree) rules(gains map[rule]float32, class uint8, node int, path []uint32) float32 {
	id := t.features[node]
	if id == leaf {
		return t.values[node]
	}
	without := t.rules(gains, class, 2*node, append(path, lacks(id)))
	conditions := append(slices.Clone(path), has(id))
	with := t.rules(gains, class, 2*node+1, conditions)
	// Features are numbered from the commonest, so this puts the rarest required one first.
	slices.SortFunc(conditions, func(a, b uint32) int { return cmp.Or(cmp.Compare(b%2, a%2), cmp.Compare(b, a)) })
	r := rule{trigger: int32(conditions[0]/2 - 1), class: class}
	copy(r.tests[:], conditions[1:])
	gains[r] += with - without
	return without
}

// Check refuses a stored model whose parts do not fit together.
func (m *Model) Check() error {
	rules := len(m.Gains)
	if m.Index == nil || len(m.Ends) != m.Index.Len()+1 || !slices.IsSorted(m.Ends) || int(m.Ends[len(m.Ends)-1]) != rules ||
		len(m.Tests) != (depth-1)*rules || len(m.Classes) != rules ||
		rules > 0 && (int(slices.Max(m.Classes)) >= len(m.Bias) || slices.Max(m.Tests) >= lacks(int32(m.Index.Len()))) {
		return errors.New("the AdaBoost model's tables do not fit together")
	}
	return nil
}

type scorer struct {
	*Model
	ids, distinct []int32
	shared        int     // how many of ids came from Set
	holds         []uint8 // by condition
	scores        []float32
}

// NewScorer returns a scorer for one goroutine.
func (m *Model) NewScorer() sparse.Scorer {
	s := &scorer{Model: m, holds: make([]uint8, lacks(int32(m.Index.Len()))), scores: make([]float32, len(m.Bias))}
	for condition := always; condition < len(s.holds); condition += 2 {
		s.holds[condition] = 1
	}
	return s
}

func (s *scorer) Set(keys []feature.Key) {
	s.ids = s.Index.Append(s.ids[:0], keys)
	s.shared = len(s.ids)
}

func (s *scorer) Scores(extra []feature.Key) []float32 {
	s.ids = s.Index.Append(s.ids[:s.shared], extra)
	s.distinct = s.distinct[:0]
	for _, id := range s.ids {
		if s.holds[has(id)] == 0 {
			s.holds[lacks(id)], s.holds[has(id)] = 0, 1
			s.distinct = append(s.distinct, id)
		}
	}
	copy(s.scores, s.Bias)
	for _, id := range s.distinct {
		s.apply(int(s.Ends[id]), int(s.Ends[id+1]))
	}
	for _, id := range s.distinct {
		s.holds[lacks(id)], s.holds[has(id)] = 1, 0
	}
	for class, logOdds := range s.scores {
		const linear = -7 // below this, the log of a probability is its log odds
		if logOdds > linear {
			s.scores[class] = float32(-softplus(float64(-logOdds)))
		}
	}
	return s.scores
}

// apply multiplies where it could branch, since the tests are unpredictable.
func (s *scorer) apply(from, to int) {
	holds, scores, classes, tests := s.holds, s.scores, s.Classes[from:to], s.Tests[(depth-1)*from:]
	for i, gain := range s.Gains[from:to] {
		t := (*[depth - 1]uint32)(tests[(depth-1)*i:])
		scores[classes[i]] += gain * truth[holds[t[0]]&holds[t[1]]&holds[t[2]]&1]
	}
}

var truth = [2]float32{0, 1}
