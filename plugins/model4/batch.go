package model4

import (
	"slices"

	"github.com/rolecall-srl/rolecall/internal/dense/tape"
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/learn/neural"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

const (
	// reach is how many tokens an argument may lie from its predicate. It keeps long sentences linear.
	reach = 64
	// distances is the number of values of feature.Bucket, which runs from -9 to 9.
	distances = 19
)

// A batch lays passages out as three kinds of row: tokens, spans of tokens,
// and pairs of a predicate and a token within its reach.
type batch struct {
	tokens tape.Batch
	clues  [][]int32 // the known clues of each token

	spans     [][]int32 // by passage and token: the row of the span of just that token; longer spans follow
	spanLinks neural.Links

	pairs     tape.Batch
	pairLinks neural.Links
	windows   []window // in the order of passages and their predicates
}

// A window is the tokens within reach of a predicate.
type window struct {
	srl.Span
	passage, frame, predicate int
	rows                      []int32 // the pair of each token
}

// newBatch lays out passages that are sorted by length, the longest first. Some have predicates.
func newBatch(passages []passage) *batch {
	b := &batch{}
	b.addTokens(passages)
	b.addSpans(passages)
	b.addPairs(passages)
	return b
}

func (b *batch) addTokens(passages []passage) {
	lengths := make([]int, len(passages))
	for i, p := range passages {
		lengths[i] = p.length()
	}
	b.tokens = tape.NewBatch(lengths)
	b.clues = make([][]int32, b.tokens.Rows())
	for i, p := range passages {
		for token, clues := range p.clues {
			b.clues[b.tokens.Row(i, token)] = clues
		}
	}
}

func (b *batch) addSpans(passages []passage) {
	b.spans = make([][]int32, len(passages))
	count := 0
	for i, p := range passages {
		b.spans[i] = make([]int32, p.length())
		for first := range b.spans[i] {
			b.spans[i][first] = int32(count)
			count += min(reach, p.length()-first)
		}
	}
	b.spanLinks = make(neural.Links, 0, count)
	for i, p := range passages {
		for first := range p.length() {
			for last := first; last < min(first+reach, p.length()); last++ {
				b.spanLinks = append(b.spanLinks, b.link(i, first, last))
			}
		}
	}
}

func (b *batch) addPairs(passages []passage) {
	for i, p := range passages {
		for frame, predicate := range p.predicates {
			b.windows = append(b.windows, window{Span: reachOf(predicate, p.length()), passage: i, frame: frame, predicate: predicate})
		}
	}
	sorted, lengths := make([]*window, len(b.windows)), make([]int, len(b.windows))
	for i := range sorted {
		sorted[i] = &b.windows[i]
	}
	slices.SortStableFunc(sorted, func(v, w *window) int { return w.Len() - v.Len() })
	for i, w := range sorted {
		lengths[i] = w.Len()
	}
	b.pairs = tape.NewBatch(lengths)
	b.pairLinks = make(neural.Links, b.pairs.Rows())
	for i, w := range sorted {
		w.rows = make([]int32, w.Len())
		for at := range w.rows {
			w.rows[at] = int32(b.pairs.Row(i, at))
			b.pairLinks[w.rows[at]] = b.link(w.passage, w.predicate, w.Start+at)
		}
	}
}

func (b *batch) link(passage, from, to int) [3]int32 {
	return [3]int32{int32(b.tokens.Row(passage, from)), int32(b.tokens.Row(passage, to)), int32(feature.Bucket(to-from) + distances/2)}
}

func reachOf(predicate, length int) srl.Span {
	return srl.Span{Start: max(0, predicate-reach), End: min(length, predicate+1+reach)}
}

// sides returns the tokens before the predicate and those after it. No argument crosses from one to the other.
func (w *window) sides() [2]srl.Span {
	return [2]srl.Span{{Start: w.Start, End: w.predicate}, {Start: w.predicate + 1, End: w.End}}
}

func (b *batch) stretch(w *window, side srl.Span) neural.Stretch {
	return neural.Stretch{Rows: w.rows[side.Start-w.Start : side.End-w.Start], Spans: b.spans[w.passage][side.Start:side.End]}
}

// group cuts items 0 to n-1 into runs, each ending once its sizes sum to the budget.
func group(n, budget int, size func(int) int) []srl.Span {
	var runs []srl.Span
	start, sum := 0, 0
	for i := range n {
		if sum += size(i); sum >= budget || i == n-1 {
			runs = append(runs, srl.Span{Start: start, End: i + 1})
			start, sum = i+1, 0
		}
	}
	return runs
}
