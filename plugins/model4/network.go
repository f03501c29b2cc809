package model4

import (
	"github.com/rolecall-srl/rolecall/internal/dense"
	"github.com/rolecall-srl/rolecall/internal/dense/tape"
	"github.com/rolecall-srl/rolecall/internal/learn/neural"
)

// The shape of a new network.
const (
	embeddingWidth = 96
	tokenWidth     = 192
	tokenLayers    = 3
	spanWidth      = 64
	pairWidth      = 128
	roleColumns    = dense.Tile
)

// A network reads each sentence once, and then lightly once more for each predicate.
type network struct {
	Clues   *tape.Weights
	Encoder []tape.BiLSTM

	Spans     joiner
	SpanRoles tape.Linear

	Pairs     joiner
	Reader    tape.BiLSTM
	EdgeRoles tape.Linear // for the first token of an argument, then for its last
}

// A joiner makes the parts of a [neural.Join].
type joiner struct {
	Tokens    tape.Linear
	Distances *tape.Weights
}

func newNetwork(vocabulary int, embeddings, layers *tape.Optimizer) *network {
	const deviation = 0.05
	newJoiner := func(width int) joiner {
		return joiner{layers.Linear(tokenWidth, 2*width), embeddings.Weights(distances, width, deviation)}
	}
	n := &network{
		Clues: embeddings.Weights(vocabulary, embeddingWidth, deviation), Encoder: []tape.BiLSTM{layers.BiLSTM(embeddingWidth, tokenWidth/2)},
		Spans: newJoiner(spanWidth), SpanRoles: layers.Linear(spanWidth, roleColumns),
		Pairs: newJoiner(pairWidth), Reader: layers.BiLSTM(pairWidth, pairWidth/2), EdgeRoles: layers.Linear(pairWidth, 2*roleColumns),
	}
	for len(n.Encoder) < tokenLayers {
		n.Encoder = append(n.Encoder, layers.BiLSTM(tokenWidth, tokenWidth/2))
	}
	return n
}

var everyDistance = func() (bags [distances][]int32) {
	for i := range bags {
		bags[i] = []int32{int32(i)}
	}
	return bags
}()

func (j joiner) parts(t *tape.Tape, tokens tape.Node) [3]tape.Node {
	both, width := t.Linear(j.Tokens, tokens), j.Distances.Cols
	return [3]tape.Node{both.Columns(0, width), both.Columns(width, width), t.Embed(j.Distances, everyDistance[:])}
}

// A reading is what the network makes of a batch: a vector for each row, and
// the arguments that they suggest. The next batch reuses its memory.
type reading struct {
	tokens, spans, pairs tape.Node
	arguments            neural.Segments

	lower, upper       *tape.Tape // below and above the joins
	spanJoin, pairJoin neural.Join
}

func (r *reading) forward(n *network, b *batch, temperature float32) {
	lower, upper := r.lower, r.upper
	lower.Reset()
	upper.Reset()
	x := lower.BiLSTM(n.Encoder[0], b.tokens, lower.Dropout(lower.Embed(n.Clues, b.clues)))
	for _, layer := range n.Encoder[1:] {
		x = lower.Add(x, lower.BiLSTM(layer, b.tokens, lower.Dropout(x)))
	}
	r.tokens = lower.Dropout(x)
	r.spans = r.spanJoin.Forward(n.Spans.parts(lower, r.tokens), b.spanLinks)
	r.pairs = upper.Dropout(upper.BiLSTM(n.Reader, b.pairs, r.pairJoin.Forward(n.Pairs.parts(lower, r.tokens), b.pairLinks)))
	edges := upper.Linear(n.EdgeRoles, r.pairs)
	r.arguments.Set(edges.Columns(0, roleColumns), edges.Columns(roleColumns, roleColumns), upper.Linear(n.SpanRoles, r.spans), temperature)
}

func (r *reading) backward() {
	r.upper.Backward()
	r.spanJoin.Backward()
	r.pairJoin.Backward()
	r.lower.Backward()
}
