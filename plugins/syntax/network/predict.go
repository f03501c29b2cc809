package network

import (
	"context"
	"sync"

	"github.com/rolecall-srl/rolecall/internal/dense/tape"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// predictTokens is the size of a batch: enough to keep the arithmetic busy, and
// few enough that its values stay in the processor's cache.
const predictTokens = 192

type scratch struct {
	tape  tape.Tape
	chart chart
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// Predict analyses sentences of the given lengths on all cores, and finds their
// phrases too if asked. That takes time cubic in each length.
func (n *Network) Predict(ctx context.Context, lengths []int, input func(sentence int) Input, phrases bool) ([]Analysis, error) {
	analyses := make([]Analysis, len(lengths))
	for i, length := range lengths {
		analyses[i] = Analysis{Columns: make([][]string, len(n.Classes)), Phrases: []srl.Phrase{}}
		for c := range n.Classes {
			analyses[i].Columns[c] = make([]string, length)
		}
	}
	groups := batches(lengths, func(sentence int) int { return lengths[sentence] }, predictTokens)
	parallel.For(len(groups), func(g int) {
		if ctx.Err() != nil {
			return
		}
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		group := groups[g]
		var current Input
		p := n.read(&s.tape, pick(lengths, group), func(ids []int32, sentence, token int) []int32 {
			if token == 0 {
				current = input(group[sentence])
			}
			return n.Features.Append(ids, current[token])
		})
		for i, sentence := range group {
			p.classify(i, analyses[sentence].Columns)
		}
		if phrases && len(n.Chains) > 0 {
			for i, found := range p.phrases(&s.chart) {
				analyses[group[i]].Phrases = found
			}
		}
	})
	return analyses, ctx.Err()
}

func (p *pass) classify(sentence int, columns [][]string) {
	for c, classes := range p.Classes {
		scores := p.column(c).Value
		for token := range columns[c] {
			columns[c][token] = highest(classes, scores.Row(p.batch.Row(sentence, token)))
		}
	}
}

func (p *pass) phrases(c *chart) [][]srl.Phrase {
	phrases, spans := make([][]srl.Phrase, len(p.lengths)), make([][]srl.Span, len(p.lengths))
	p.readGaps()
	for sentence := range spans {
		starts, ends := p.bounds(sentence)
		c.fill(starts.Value, ends.Value)
		spans[sentence] = c.best()
	}
	scores, row := p.label(spans).Value, 0
	for sentence := range spans {
		phrases[sentence] = make([]srl.Phrase, 0, len(spans[sentence])+2)
		for _, span := range spans[sentence] {
			for _, label := range highest(p.Chains, scores.Row(row)) {
				phrases[sentence] = append(phrases[sentence], srl.Phrase{Type: label, Span: span})
			}
			row++
		}
	}
	return phrases
}

func highest[T any](choices []T, scores []float32) T {
	best := 0
	for i := range choices {
		if scores[i] > scores[best] {
			best = i
		}
	}
	return choices[best]
}
