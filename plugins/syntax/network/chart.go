package network

import (
	"cmp"
	"math"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/dense"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A chart is a conditional random field over the sets of spans that do not
// cross: a set's weight is the product of its spans' odds. The inside-outside
// algorithm finds each span's probability, in time cubic in the length.
type chart struct {
	length int
	memory []float64

	// Each table is a square with a place for every span, at end*(length+1)+start.
	// An item is a token or a phrase, and a run is one item or more.
	odds        []float64
	item, run   []float64 // inside weights; run is transposed, so that sums go along rows
	itemOutside []float64
	runOutside  []float64 // transposed like run
	probability []float64
}

func (c *chart) at(span srl.Span) int { return span.End*(c.length+1) + span.Start }

// fill scores every span by the rows of its start and end, and finds its probability.
func (c *chart) fill(starts, ends dense.Matrix) {
	const limit = 25 // a surer score than this would only risk overflow
	c.length = starts.Rows - 1
	size := starts.Rows * starts.Rows
	tables := []*[]float64{&c.odds, &c.item, &c.run, &c.itemOutside, &c.runOutside, &c.probability}
	c.memory = slices.Grow(c.memory[:0], len(tables)*size)[:len(tables)*size]
	clear(c.memory)
	for i, table := range tables {
		*table = c.memory[i*size:][:size]
	}
	for end := 1; end <= c.length; end++ {
		for start := range end {
			score := dense.Dot(starts.Row(start), ends.Row(end))
			if score > -limit {
				c.odds[c.at(srl.Span{Start: start, End: end})] = math.Exp(float64(min(score, limit)))
			}
		}
	}
	c.inside()
	c.outside()
}

func (c *chart) inside() {
	side := c.length + 1
	for end := 1; end < side; end++ {
		items, odds := c.item[end*side:][:end], c.odds[end*side:][:end]
		items[end-1] = 1 + odds[end-1]
		c.run[(end-1)*side+end] = items[end-1]
		for start := end - 2; start >= 0; start-- {
			several, runs := 0.0, c.run[start*side:][:end]
			for split := start + 1; split < end; split++ {
				several += runs[split] * items[split]
			}
			items[start] = odds[start] * several
			c.run[start*side+end] = items[start] + several
		}
		// Every set has one item that ends here, so a common factor changes no
		// probability. This one keeps all weights at or below 1.
		scale := 1 / c.run[end]
		for start := range end {
			items[start] *= scale
			c.run[start*side+end] *= scale
		}
	}
}

func (c *chart) outside() {
	side := c.length + 1
	c.runOutside[c.length] = 1
	for end := c.length; end > 0; end-- {
		items, outsides := c.item[end*side:][:end], c.itemOutside[end*side:][:end]
		odds, probability := c.odds[end*side:][:end], c.probability[end*side:][:end]
		for start := range end {
			runs, runOutsides := c.run[start*side:][:side], c.runOutside[start*side:][:side]
			outside := outsides[start] + runOutsides[end]
			probability[start] = outside * items[start]
			several := runOutsides[end] + outside*odds[start]
			for split := start + 1; split < end; split++ {
				runOutsides[split] += several * items[split]
				outsides[split] += several * runs[split]
			}
		}
		probability[end-1] *= odds[end-1] / (1 + odds[end-1]) // else the item is the bare token
	}
}

// threshold is the least probability of a phrase. It is below a half because an
// argument that is no phrase is lost, while a spare phrase is merely passed over.
const threshold = 0.45

// best returns the likely spans in tree order. Of two that cross, the likelier stays.
func (c *chart) best() []srl.Span {
	likely := make([]srl.Span, 0, c.length+1)
	for end := 1; end <= c.length; end++ {
		for start := range end {
			if span := (srl.Span{Start: start, End: end}); c.probability[c.at(span)] >= threshold {
				likely = append(likely, span)
			}
		}
	}
	slices.SortStableFunc(likely, func(a, b srl.Span) int { return cmp.Compare(c.probability[c.at(b)], c.probability[c.at(a)]) })
	kept := likely[:0]
	for _, span := range likely {
		if !slices.ContainsFunc(kept, span.Crosses) {
			kept = append(kept, span)
		}
	}
	slices.SortFunc(kept, srl.Span.Compare)
	return kept
}
