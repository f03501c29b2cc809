package neural

import (
	"math"

	"github.com/rolecall-srl/rolecall/internal/dense"
	"github.com/rolecall-srl/rolecall/internal/dense/tape"
	"github.com/rolecall-srl/rolecall/internal/scratch"
)

// Segments is a semi-Markov CRF (Sarawagi and Cohen, 2004): a distribution over
// the ways to mark labelled, disjoint segments in a stretch of positions. A
// segment scores the sum of a score for its first position, one for its last
// and one for its span, each in the column of its label.
//
// Labels count from 1. Column 0 of the first-position scores holds instead what
// a position scores for lying inside any segment.
type Segments struct {
	first, last, span             tape.Node
	expFirst, expLast, expSpan    dense.Matrix
	scale                         float32
	inside, ahead, behind, weight []float64 // of the current stretch
}

// A Stretch locates the scores of a run of positions.
type Stretch struct {
	Rows  []int32 // each position's row of first and last scores
	Spans []int32 // the row of the span of just that position; longer spans from it follow
}

// A Segment is the positions [Start, End) of a stretch, with a label.
type Segment struct {
	Start, End, Label int
	Prob              float64
}

// insideScale damps the inside scores, since a long segment sums many.
const insideScale = 0.25

// Set defines the distribution by scores, divided by a temperature.
func (c *Segments) Set(first, last, span tape.Node, temperature float32) {
	c.first, c.last, c.span, c.scale = first, last, span, 1/temperature
	exponentiate := func(to *dense.Matrix, scores dense.Matrix) {
		*to = reshaped(*to, scores.Rows, scores.Cols)
		for i := range scores.Rows {
			row := to.Row(i)
			kernel.exp(row, scores.Row(i), c.scale)
			row[0] = 0
		}
	}
	exponentiate(&c.expFirst, first.Value)
	exponentiate(&c.expLast, last.Value)
	exponentiate(&c.expSpan, span.Value)
}

// visit sums over all markings by the forward-backward algorithm, and returns
// the log of that sum. Each span at least as likely as floor is passed to
// found, with the factor that turns a label's three exponentials into a probability.
func (c *Segments) visit(s Stretch, floor float64, found func(start, last int, prob, factor float64)) float64 {
	n := len(s.Rows)
	c.inside, c.weight = scratch.Resized(c.inside, n), scratch.Resized(c.weight, n*n)
	c.ahead, c.behind = scratch.Resized(c.ahead, n+1), scratch.Resized(c.behind, n+1)
	clear(c.ahead)
	for i, row := range s.Rows {
		c.inside[i] = math.Exp(float64(insideScale * c.scale * c.first.Value.Row(int(row))[0]))
	}
	c.behind[n] = 1
	for i := n - 1; i >= 0; i-- {
		first, inside, sum := c.expFirst.Row(int(s.Rows[i])), 1.0, c.behind[i+1]
		for j := i; j < n; j++ {
			inside *= c.inside[j]
			c.weight[i*n+j] = inside * float64(kernel.dot(first, c.expLast.Row(int(s.Rows[j])), c.expSpan.Row(int(s.Spans[i])+j-i)))
			sum += c.weight[i*n+j] * c.behind[j+1]
		}
		c.behind[i] = sum
	}
	c.ahead[0] = 1 / c.behind[0]
	for i := range n {
		c.ahead[i+1] += c.ahead[i]
		inside := 1.0
		for j := i; j < n; j++ {
			inside *= c.inside[j]
			through := c.ahead[i] * c.weight[i*n+j]
			c.ahead[j+1] += through
			if prob := through * c.behind[j+1]; prob >= floor {
				found(i, j, prob, c.ahead[i]*inside*c.behind[j+1])
			}
		}
	}
	return math.Log(c.behind[0])
}

// rows returns where the three scores of a span are.
func (s Stretch) rows(start, last int) (int, int, int) {
	return int(s.Rows[start]), int(s.Rows[last]), int(s.Spans[start]) + last - start
}

// Likely appends the segments whose marginal probability is at least floor.
func (c *Segments) Likely(segments []Segment, s Stretch, floor float64) []Segment {
	c.visit(s, floor, func(start, last int, _, factor float64) {
		a, b, ab := s.rows(start, last)
		for label, weight := range c.expFirst.Row(a) {
			if prob := factor * float64(weight*c.expLast.Row(b)[label]*c.expSpan.Row(ab)[label]); prob >= floor {
				segments = append(segments, Segment{start, last + 1, label, min(prob, 1)})
			}
		}
	})
	return segments
}

// Learn adds the gradient of a loss to the scores, and returns the loss: the negative
// log probability that exactly the gold segments are marked. The temperature must be 1.
func (c *Segments) Learn(s Stretch, gold []Segment) float64 {
	const negligible = 1e-5 // most spans are less likely than this, and skipping them saves most of the work
	addInside := func(start, last int, amount float64) {
		for _, row := range s.Rows[start : last+1] {
			c.first.Grad.Row(int(row))[0] += float32(insideScale * amount)
		}
	}
	probs := make([]float32, c.first.Value.Cols)
	loss := c.visit(s, negligible, func(start, last int, prob, factor float64) {
		a, b, ab := s.rows(start, last)
		x, y, z := c.expFirst.Row(a), c.expLast.Row(b), c.expSpan.Row(ab)
		for label := range probs {
			probs[label] = float32(factor * float64(x[label]*y[label]*z[label]))
		}
		dense.Axpy(c.first.Grad.Row(a), 1, probs)
		dense.Axpy(c.last.Grad.Row(b), 1, probs)
		dense.Axpy(c.span.Grad.Row(ab), 1, probs)
		addInside(start, last, prob)
	})
	for _, g := range gold {
		a, b, ab := s.rows(g.Start, g.End-1)
		loss -= float64(c.first.Value.Row(a)[g.Label] + c.last.Value.Row(b)[g.Label] + c.span.Value.Row(ab)[g.Label])
		c.first.Grad.Row(a)[g.Label]--
		c.last.Grad.Row(b)[g.Label]--
		c.span.Grad.Row(ab)[g.Label]--
		for _, row := range s.Rows[g.Start:g.End] {
			loss -= insideScale * float64(c.first.Value.Row(int(row))[0])
		}
		addInside(g.Start, g.End-1, -1)
	}
	return loss
}
