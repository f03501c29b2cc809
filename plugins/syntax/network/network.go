// Package network is the one learner of the syntax pipeline: a bidirectional
// LSTM that gives each token some classes and each sentence some nested phrases.
package network

import (
	"slices"

	"github.com/rolecall-srl/rolecall/internal/dense/tape"
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Network is a trained model. It is safe for concurrent use.
type Network struct {
	Features *feature.Index
	Classes  [][]string // for each column of an analysis, the classes that a token can have
	Chains   [][]string // the labels that one span can have, outermost first

	Embeddings *tape.Weights
	Layers     []tape.BiLSTM
	Tokens     tape.Linear // from a token's states to the scores of its classes
	Lexical    tape.Linear // the same from its embedding
	Edges      tape.Linear // from a gap between tokens to its looks as a start and as an end
	Seeks      tape.Linear // from a start to the end that would make a phrase of it
	Phrase     tape.Linear // from a phrase's start and end to a hidden layer
	Labels     tape.Linear // from that to the scores of its chains
}

// An Input holds the features of each token of a sentence. Unknown ones are ignored.
type Input [][]feature.Key

// An Analysis is what a network says of a sentence.
type Analysis struct {
	Columns [][]string   // one class for each token in each
	Phrases []srl.Phrase // each before those inside it
}

// Extend appends the analysis of the tokens that follow.
func (a *Analysis) Extend(next Analysis) {
	shift := len(a.Columns[0])
	for c, column := range next.Columns {
		a.Columns[c] = append(a.Columns[c], column...)
	}
	for _, phrase := range next.Phrases {
		phrase.Span = srl.Span{Start: phrase.Start + shift, End: phrase.End + shift}
		a.Phrases = append(a.Phrases, phrase)
	}
}

// A pass takes one batch of sentences, longest first, through the network.
type pass struct {
	*Network
	tape    *tape.Tape
	lengths []int
	batch   tape.Batch
	gaps    []int // the row, in edges and seeks, of the gap before each sentence

	states, classes, edges, seeks tape.Node
}

// read runs the layers that tokens and phrases share. It asks for each token's feature numbers.
func (n *Network) read(t *tape.Tape, lengths []int, features func(ids []int32, sentence, token int) []int32) *pass {
	t.Reset()
	p := &pass{Network: n, tape: t, lengths: lengths, batch: tape.NewBatch(lengths)}
	bags, ids := make([][]int32, p.batch.Rows()), make([]int32, 0, 12*p.batch.Rows())
	for sentence, length := range lengths {
		for token := range length {
			first := len(ids)
			ids = features(ids, sentence, token)
			bags[p.batch.Row(sentence, token)] = ids[first:]
		}
	}
	embedded := t.Dropout(t.Embed(n.Embeddings, bags))
	states := t.BiLSTM(n.Layers[0], p.batch, embedded)
	for _, layer := range n.Layers[1:] {
		states = t.Add(states, t.BiLSTM(layer, p.batch, t.Dropout(states)))
	}
	p.states = t.Dropout(states)
	p.classes = t.Add(t.Linear(n.Tokens, p.states), t.Linear(n.Lexical, embedded))
	return p
}

// readGaps describes each gap between tokens by the states that arrive at it from both sides.
func (p *pass) readGaps() {
	sides := make([][2]int, 0, p.batch.Rows()+len(p.lengths))
	for sentence, length := range p.lengths {
		p.gaps = append(p.gaps, len(sides))
		before := -1
		for token := range length {
			after := p.batch.Row(sentence, token)
			sides, before = append(sides, [2]int{before, after}), after
		}
		sides = append(sides, [2]int{before, -1})
	}
	p.edges = p.tape.Dropout(p.tape.Rectified(p.Edges, p.tape.Splice(p.states, sides)))
	p.seeks = p.tape.Linear(p.Seeks, p.edges.Columns(0, p.Seeks.Weights.Rows))
}

// bounds returns two nodes with a row for each gap of a sentence. The score of
// a span is the inner product of its start's row in one and its end's in the other.
func (p *pass) bounds(sentence int) (starts, ends tape.Node) {
	first, count, half := p.gaps[sentence], p.lengths[sentence]+1, p.Seeks.Weights.Rows
	return p.seeks.Block(first, count), p.edges.Columns(half, half).Block(first, count)
}

// label scores every chain for each sentence's spans, a row for each.
func (p *pass) label(spans [][]srl.Span) tape.Node {
	pairs := make([][2]int, 0, p.batch.Rows())
	for sentence, first := range p.gaps {
		for _, span := range spans[sentence] {
			pairs = append(pairs, [2]int{first + span.Start, first + span.End})
		}
	}
	return p.tape.Linear(p.Labels, p.tape.Rectified(p.Phrase, p.tape.Splice(p.edges, pairs)))
}

// column views the scores of one column's classes.
func (p *pass) column(column int) tape.Node {
	first := 0
	for _, classes := range p.Classes[:column] {
		first += len(classes)
	}
	return p.classes.Columns(first, len(p.Classes[column]))
}

// batches groups sentences of like size, about so many tokens at a time, each
// group longest first. Empty sentences are left out.
func batches(lengths []int, size func(sentence int) int, tokens int) [][]int {
	var order []int
	for sentence, length := range lengths {
		if length > 0 {
			order = append(order, sentence)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return size(b) - size(a) })
	var groups [][]int
	for len(order) > 0 {
		count := 0
		for filled := 0; count < len(order) && filled < tokens; count++ {
			filled += lengths[order[count]]
		}
		slices.SortStableFunc(order[:count], func(a, b int) int { return lengths[b] - lengths[a] })
		groups, order = append(groups, order[:count]), order[count:]
	}
	return groups
}

func pick[T any](all []T, chosen []int) []T {
	picked := make([]T, len(chosen))
	for i, at := range chosen {
		picked[i] = all[at]
	}
	return picked
}
