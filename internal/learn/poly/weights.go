// Package poly learns classifiers with the kernel (x·y + 1)² on sparse binary
// features. If x and y share n features, that kernel is 1 + 3n + 2·pairs(n),
// so a weight for each feature and each pair stands in for the support vectors,
// and training takes linear time.
package poly

import (
	"github.com/rolecall-srl/rolecall/internal/dense"
	"github.com/rolecall-srl/rolecall/internal/modelfile"
)

// An Example is a candidate's features, numbered from the commonest, in ascending order.
type Example struct {
	Features []int32
	Class    int // its label's number, or -1 if training never saw it
	Positive bool
}

// A pair's weight is in the row of its rarer feature, at the column of the other.
// Rare features share the last columns, so only pairs of two rare ones can collide.
const (
	columns       = 256
	sharedColumns = 32
)

func column(feature int32) uint8 {
	if feature < columns-sharedColumns {
		return uint8(feature)
	}
	return uint8(columns - sharedColumns + feature%sharedColumns)
}

// Weights are one function of the features.
type Weights struct {
	Bias   float32
	Single modelfile.Packed[float32]
	Pairs  []modelfile.Packed[float32] // a row for each feature that is paired; empty until it has a weight
}

// A Classifier scores an example by weights that all labels share, plus its label's own.
type Classifier struct {
	Features, Paired int // how many there are, and how many of the commonest form pairs
	Shared           Weights
	Own              []Weights
}

// A point is an example made ready for dot products.
type point struct {
	*Example
	columns []uint8 // of its paired features
}

func (c *Classifier) point(e *Example, buffer []uint8) point {
	for _, feature := range e.Features {
		if int(feature) >= c.Paired {
			break
		}
		buffer = append(buffer, column(feature))
	}
	return point{e, buffer}
}

func (c *Classifier) points(examples []Example) []point {
	points := make([]point, len(examples))
	for i := range examples {
		points[i] = c.point(&examples[i], make([]uint8, 0, len(examples[i].Features)))
	}
	return points
}

// kernel is the kernel of a point with itself.
func (p *point) kernel() float32 {
	return float32(1 + 3*len(p.Features) + len(p.columns)*(len(p.columns)-1))
}

// Score returns the margin of an example.
func (c *Classifier) Score(e *Example) float64 {
	var buffer [columns]uint8
	p := c.point(e, buffer[:0])
	return float64(c.score(&p))
}

func (c *Classifier) score(p *point) float32 {
	score := c.Shared.dot(p)
	if p.Class >= 0 && p.Class < len(c.Own) {
		score += c.Own[p.Class].dot(p)
	}
	return score
}

// ownShare weighs a label's own kernel against the shared one.
const ownShare = 0.5

// add moves the classifier by step times the kernel at p.
func (c *Classifier) add(p *point, step float32) {
	c.Shared.add(c, p, step)
	if c.Own != nil {
		c.Own[p.Class].add(c, p, ownShare*step)
	}
}

// gain is how much a step of 1 at p raises the score of p.
func (c *Classifier) gain(p *point) float32 {
	if c.Own != nil {
		return (1 + ownShare) * p.kernel()
	}
	return p.kernel()
}

func (w *Weights) dot(p *point) float32 {
	if len(w.Single) == 0 {
		return w.Bias
	}
	// Separate sums keep the additions from waiting on each other.
	var s0, s1, s2, s3 float32
	for _, feature := range p.Features {
		s0 += w.Single[feature]
	}
	for i := range p.columns {
		stored := w.Pairs[p.Features[i]]
		if len(stored) < columns {
			continue
		}
		row, rest := (*[columns]float32)(stored), p.columns[:i]
		for ; len(rest) >= 4; rest = rest[4:] {
			s0, s1, s2, s3 = s0+row[rest[0]], s1+row[rest[1]], s2+row[rest[2]], s3+row[rest[3]]
		}
		for _, column := range rest {
			s1 += row[column]
		}
	}
	return w.Bias + s0 + s1 + s2 + s3
}

func (w *Weights) allocate(c *Classifier) {
	if w.Single == nil {
		w.Single, w.Pairs = make([]float32, c.Features), make([]modelfile.Packed[float32], c.Paired)
	}
}

func (w *Weights) row(feature int32) *[columns]float32 {
	if w.Pairs[feature] == nil {
		w.Pairs[feature] = make([]float32, columns)
	}
	return (*[columns]float32)(w.Pairs[feature])
}

func (w *Weights) add(c *Classifier, p *point, step float32) {
	w.allocate(c)
	single, pair := 3*step, 2*step
	w.Bias += step
	for _, feature := range p.Features {
		w.Single[feature] += single
	}
	for i := 1; i < len(p.columns); i++ {
		row := w.row(p.Features[i])
		for _, column := range p.columns[:i] {
			row[column] += pair
		}
	}
}

// Blank returns a classifier of the same shape, with no weights.
func (c *Classifier) Blank() *Classifier {
	blank := &Classifier{Features: c.Features, Paired: c.Paired}
	if c.Own != nil {
		blank.Own = make([]Weights, len(c.Own))
	}
	return blank
}

// AddScaled adds scale times another classifier of the same shape.
func (c *Classifier) AddScaled(scale float32, other *Classifier) {
	c.Shared.addScaled(c, scale, &other.Shared)
	for class := range other.Own {
		c.Own[class].addScaled(c, scale, &other.Own[class])
	}
}

func (w *Weights) addScaled(c *Classifier, scale float32, other *Weights) {
	if w.Bias += scale * other.Bias; other.Single == nil {
		return
	}
	w.allocate(c)
	dense.Axpy(w.Single, scale, other.Single)
	for feature, row := range other.Pairs {
		if row != nil {
			dense.Axpy(w.row(int32(feature))[:], scale, row)
		}
	}
}
