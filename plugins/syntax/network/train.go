package network

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/rolecall-srl/rolecall/internal/dense"
	"github.com/rolecall-srl/rolecall/internal/dense/tape"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Recipe says what size of network to train, and how.
type Recipe struct {
	Embedding, Units, Edge int // multiples of dense.Tile
	Layers, Epochs         int
	Dropout                float32
}

const (
	rate, decay, warmUp = 0.004, 0.2, 0.03
	batchTokens         = 500
	minBatches          = 16 // so that a small corpus gets enough steps
)

// dropChance is how often a feature is left out. Rare ones are missed most, and so stand in for unknown ones.
func dropChance(frequency int32) float32 { return 0.08 + 2/(2+float32(frequency)) }

// Train learns a network from at least one example, on one core. It reports each epoch.
func Train(ctx context.Context, examples []Example, recipe Recipe, seed uint64, progress func()) (*Network, error) {
	n, rng := &Network{}, rand.New(rand.NewPCG(seed, 0))
	lessons, frequencies := n.number(examples)
	optimizer := tape.NewOptimizer(rng)
	n.initialize(optimizer, recipe)
	t := trainer{Network: n, rng: rng, tape: tape.NewLearner(rng, recipe.Dropout)}
	for _, frequency := range frequencies {
		t.dropped = append(t.dropped, dropChance(frequency))
	}
	lengths, sizes, tokens := make([]int, len(lessons)), make([]int, len(lessons)), 0
	for i := range lessons {
		lengths[i] = len(lessons[i].features)
		tokens += lengths[i]
	}
	for epoch := range recipe.Epochs {
		for i, length := range lengths {
			sizes[i] = 16*length + rng.IntN(256) // roughly, so that batches differ between epochs
		}
		groups := batches(lengths, func(sentence int) int { return sizes[sentence] }, min(batchTokens, 1+tokens/minBatches))
		for i, g := range rng.Perm(len(groups)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			t.learn(pick(lessons, groups[g]), pick(lengths, groups[g]))
			done := (float64(epoch) + float64(i+1)/float64(len(groups)+1)) / float64(recipe.Epochs)
			optimizer.Step(rate*min(done/warmUp, 1-done), decay)
		}
		progress()
	}
	return n, nil
}

func (n *Network) initialize(o *tape.Optimizer, r Recipe) {
	n.Embeddings = o.Weights(n.Features.Len(), r.Embedding, 0.1)
	inputs, classes := r.Embedding, 0
	for range r.Layers {
		n.Layers, inputs = append(n.Layers, o.BiLSTM(inputs, r.Units)), 2*r.Units
	}
	for _, column := range n.Classes {
		classes += len(column)
	}
	n.Tokens, n.Lexical = o.Linear(inputs, classes), o.Linear(r.Embedding, classes)
	n.Edges, n.Seeks = o.Linear(inputs, 2*r.Edge), o.Linear(r.Edge, r.Edge)
	n.Phrase, n.Labels = o.Linear(2*r.Edge, r.Edge), o.Linear(r.Edge, max(len(n.Chains), 1))
}

type trainer struct {
	*Network
	rng     *rand.Rand
	tape    *tape.Tape
	chart   chart
	dropped []float32 // each feature's dropChance
}

// learn adds the gradient of one batch's log loss to the weights'.
func (t *trainer) learn(lessons []lesson, lengths []int) {
	p := t.read(t.tape, lengths, func(ids []int32, sentence, token int) []int32 {
		for _, id := range lessons[sentence].features[token] {
			if t.rng.Float32() >= t.dropped[id] {
				ids = append(ids, id)
			}
		}
		return ids
	})
	p.readGaps()
	spans := make([][]srl.Span, len(lessons))
	for sentence, l := range lessons {
		for c, column := range l.columns {
			scores := p.column(c)
			for token, class := range column {
				row := p.batch.Row(sentence, token)
				tape.CrossEntropy(scores.Grad.Row(row), scores.Value.Row(row), class)
			}
		}
		starts, ends := p.bounds(sentence)
		t.learnSpans(starts, ends, l.spans)
		spans[sentence] = l.spans
	}
	scores, row := p.label(spans).Columns(0, len(t.Chains)), 0
	for _, l := range lessons {
		for _, chain := range l.chains {
			tape.CrossEntropy(scores.Grad.Row(row), scores.Value.Row(row), chain)
			row++
		}
	}
	t.tape.Backward()
}

// learnSpans uses that the gradient of a span's score is its probability, less 1 if it is right.
func (t *trainer) learnSpans(starts, ends tape.Node, gold []srl.Span) {
	c := &t.chart
	c.fill(starts.Value, ends.Value)
	for _, span := range gold {
		c.probability[c.at(span)]--
	}
	for end := 1; end <= c.length; end++ {
		for start := range end {
			const negligible = 1e-4
			grad := c.probability[c.at(srl.Span{Start: start, End: end})]
			if size := math.Abs(grad); size > negligible && size < 2 { // not so where the chart overflowed
				dense.Axpy(starts.Grad.Row(start), float32(grad), ends.Value.Row(end))
				dense.Axpy(ends.Grad.Row(end), float32(grad), starts.Value.Row(start))
			}
		}
	}
}
