// Package sparse is what the learners over sparse binary features have in
// common: their examples, and the way they score new ones.
package sparse

import (
	"math"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/feature"
)

// MaxClasses is the most classes that a learner tells apart.
const MaxClasses = 255

// An Example is a list of features with its class, counted from 0.
type Example struct {
	Keys  []feature.Key
	Class int
}

// Data is a set of examples whose features are numbered, the commonest first.
type Data struct {
	Index   *feature.Index
	Classes int
	Rows    [][]int32 // each example's features, ascending
	Labels  []uint8
}

// NewData numbers the features that occur at least minimum times, and drops the rest.
func NewData(examples []Example, classes, minimum int) *Data {
	counts := feature.Counts{}
	for _, example := range examples {
		counts.Add(example.Keys)
	}
	return (&Data{Index: counts.Index(minimum), Classes: classes}).Like(examples)
}

// Like numbers other examples as d does.
func (d *Data) Like(examples []Example) *Data {
	other := &Data{d.Index, d.Classes, make([][]int32, len(examples)), make([]uint8, len(examples))}
	var ids []int32
	for i, example := range examples {
		ids = d.Index.Append(ids[:0], example.Keys)
		slices.Sort(ids)
		other.Rows[i], other.Labels[i] = slices.Clone(ids), uint8(example.Class)
	}
	return other
}

// Distinct returns the same examples with no feature repeated.
func (d *Data) Distinct() *Data {
	other := &Data{d.Index, d.Classes, make([][]int32, len(d.Rows)), d.Labels}
	for i, row := range d.Rows {
		other.Rows[i] = slices.Compact(slices.Clone(row))
	}
	return other
}

// A Scorer applies a model on one goroutine. It takes an example in two parts,
// so that a tagger pays once for the features that all its histories share.
// Features that the model lacks are ignored.
type Scorer interface {
	// Set starts an example.
	Set(keys []feature.Key)
	// Scores returns each class's log probability, give or take a constant,
	// for the example with these features added. The result holds until the next call.
	Scores(extra []feature.Key) []float32
}

// Softmax turns scores into probabilities, in place. A class far behind the best gets exactly 0.
func Softmax(scores []float32) {
	const hopeless = -9
	best, sum := scores[0], float32(0)
	for _, score := range scores {
		if score > best {
			best = score
		}
	}
	for class, score := range scores {
		scores[class] = 0
		if score-best > hopeless {
			scores[class] = float32(math.Exp(float64(score - best)))
			sum += scores[class]
		}
	}
	inverse := 1 / sum
	for class := range scores {
		scores[class] *= inverse
	}
}
