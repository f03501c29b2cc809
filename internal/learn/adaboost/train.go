// Package adaboost learns one class against all by AdaBoost with real-valued
// weak rules (Schapire and Singer, 1999), which here are decision trees of
// depth 4 over sparse binary features.
package adaboost

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"sync/atomic"

	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
	"github.com/rolecall-srl/rolecall/internal/parallel"
)

// Options steer training.
type Options struct {
	Rounds   int // the most trees for one class
	Seed     uint64
	Progress func(done, total int)
}

const (
	shrinkage  = 0.3
	sampleSize = 8000 // draws that choose one tree's splits
	smoothing  = 1e-4 // the share of all weight that is added to each side of a leaf
	checkEvery = 10   // rounds
	patience   = 60   // rounds with no gain on held-out data
)

// Train learns a model on all cores. A class stops when its loss on the
// held-out examples does, or after options.Rounds if there are none.
func Train(ctx context.Context, train, heldOut *sparse.Data, options Options) (*Model, error) {
	trainColumns, heldOutColumns := newColumns(train), newColumns(heldOut)
	forests := make([][]tree, train.Classes)
	var done atomic.Int64
	parallel.For(train.Classes, func(class int) {
		b := newBooster(trainColumns, uint8(class), options.Seed)
		forests[class] = b.boost(ctx, newMonitor(heldOutColumns, uint8(class)), options.Rounds)
		options.Progress(int(done.Add(1)), train.Classes)
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return compile(forests, train.Index), nil
}

// A booster learns one class.
type booster struct {
	*router
	positive bitset
	weights  []float32
	total    [2]float64 // of the weights of negative and positive examples
	random   *rand.Rand
	grower   *grower
}

func newBooster(c *columns, class uint8, seed uint64) *booster {
	b := &booster{
		router: newRouter(c), positive: c.members(class), weights: make([]float32, len(c.Rows)),
		random: rand.New(rand.NewPCG(seed, uint64(class))), grower: newGrower(c.Data),
	}
	for i := range b.weights {
		b.weights[i] = 1
		b.total[b.positive.bit(i)]++
	}
	return b
}

func (b *booster) boost(ctx context.Context, heldOut *monitor, rounds int) []tree {
	// The first tree is one leaf at full strength, which balances the two sides.
	forest := []tree{stump()}
	b.fit(&forest[0], 1)
	heldOut.add(&forest[0])
	best, bestLoss, bestScale := 1, math.Inf(1), 2.0
	for round := 1; round <= rounds && ctx.Err() == nil; round++ {
		t := b.grower.grow(b.sample())
		if t.features[1] == leaf {
			break // nothing tells the examples apart
		}
		b.fit(&t, shrinkage)
		forest = append(forest, t)
		if len(heldOut.Rows) == 0 {
			best = len(forest)
			continue
		}
		if heldOut.add(&t); round%checkEvery != 0 && round != rounds {
			continue
		}
		if loss, scale := heldOut.loss(); loss < bestLoss*(1-1e-3) {
			best, bestLoss, bestScale = len(forest), loss, scale
		} else if len(forest)-best >= patience {
			break
		}
	}
	for i := range forest[:best] {
		for node := range forest[i].values {
			forest[i].values[node] *= float32(bestScale)
		}
	}
	return forest[:best]
}

// sample trims the weights: an example as heavy as one draw is kept as it is,
// and lighter ones are drawn in proportion, so the sums stay unbiased.
func (b *booster) sample() []drawn {
	draw := float32((b.total[0] + b.total[1]) / sampleSize)
	sample, owed := b.grower.sample[:0], draw*b.random.Float32()
	for i, w := range b.weights {
		if w < draw {
			if owed -= w; owed > 0 {
				continue
			}
			owed, w = owed+draw, draw
		}
		sample = append(sample, drawn{int32(i), w / draw, uint8(b.positive.bit(i))})
	}
	return sample
}

// fit sets a tree's leaves from all the examples, and reweights them.
func (b *booster) fit(t *tree, strength float64) {
	// Scaling the mean weight back to 1 keeps it in single precision's range.
	rescale := float64(len(b.weights)) / (b.total[0] + b.total[1])
	epsilon := smoothing * (b.total[0] + b.total[1])
	b.total = [2]float64{}
	b.route(t, func(node int, members bitset) {
		negative, positive := b.sum(members)
		value := strength * math.Log((positive+epsilon)/(negative+epsilon)) / 2
		t.values[node] = float32(value)
		up, down := rescale*math.Exp(value), rescale*math.Exp(-value)
		b.scale(members, float32(up), float32(down))
		b.total[0] += negative * up
		b.total[1] += positive * down
	})
}

func (b *booster) sum(members bitset) (negative, positive float64) {
	for at, word := range members {
		if word == 0 {
			continue
		}
		weights := b.weights[at*wordSize:]
		var n, p float32
		for rest := word &^ b.positive[at]; rest != 0; rest &= rest - 1 {
			n += weights[bits.TrailingZeros64(rest)]
		}
		for rest := word & b.positive[at]; rest != 0; rest &= rest - 1 {
			p += weights[bits.TrailingZeros64(rest)]
		}
		negative, positive = negative+float64(n), positive+float64(p)
	}
	return negative, positive
}

func (b *booster) scale(members bitset, negative, positive float32) {
	const floor = 1e-20 // keeps clear of denormal numbers, which are slow
	factors := [2]float32{negative, positive}
	for at, word := range members {
		weights, signs := b.weights[at*wordSize:], b.positive[at]
		for ; word != 0; word &= word - 1 {
			i := bits.TrailingZeros64(word)
			weights[i] = weights[i]*factors[signs>>i&1] + floor
		}
	}
}

// A monitor follows the scores of held-out examples.
type monitor struct {
	*router
	positive bitset
	scores   []float32
}

func newMonitor(c *columns, class uint8) *monitor {
	return &monitor{router: newRouter(c), positive: c.members(class), scores: make([]float32, len(c.Rows))}
}

func (m *monitor) add(t *tree) {
	m.route(t, func(node int, members bitset) {
		for at, word := range members {
			for ; word != 0; word &= word - 1 {
				m.scores[at*wordSize+bits.TrailingZeros64(word)] += t.values[node]
			}
		}
	})
}

// loss returns the least logistic loss over a few scales of the scores, and
// that scale. In theory twice the score is the log odds, but boosting grows
// overconfident long before it stops improving.
func (m *monitor) loss() (least, scale float64) {
	const certain = 8
	least = math.Inf(1)
	for _, candidate := range [...]float64{2, 1.7, 1.45, 1.2, 1} {
		loss := 0.0
		for i, score := range m.scores {
			if margin := candidate * float64(score) * float64(2*m.positive.bit(i)-1); margin < certain {
				loss += softplus(-margin)
			}
		}
		if loss >= least {
			break
		}
		least, scale = loss, candidate
	}
	return least, scale
}

func softplus(x float64) float64 { return max(x, 0) + math.Log1p(math.Exp(-math.Abs(x))) }
