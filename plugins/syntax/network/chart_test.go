package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/dense"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func randomRows(rng *rand.Rand, rows int) dense.Matrix {
	m := dense.New(rows, 4)
	for i := range m.Data {
		m.Data[i] = float32(rng.NormFloat64())
	}
	return m
}

func TestChartAgreesWithEnumeration(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var c chart
	for _, length := range []int{3, 1, 5, 2, 4} {
		starts, ends := randomRows(rng, length+1), randomRows(rng, length+1)
		var spans []srl.Span
		for end := range length + 1 {
			for start := range end {
				spans = append(spans, srl.Span{Start: start, End: end})
			}
		}
		total, weights := 0.0, map[srl.Span]float64{}
		var enumerate func(chosen, rest []srl.Span, score float32)
		enumerate = func(chosen, rest []srl.Span, score float32) {
			weight := math.Exp(float64(score))
			total += weight
			for _, span := range chosen {
				weights[span] += weight
			}
			for i, span := range rest {
				if !slices.ContainsFunc(chosen, span.Crosses) {
					enumerate(append(chosen, span), rest[i+1:], score+dense.Dot(starts.Row(span.Start), ends.Row(span.End)))
				}
			}
		}
		enumerate(nil, spans, 0)
		c.fill(starts, ends)
		for _, span := range spans {
			if got, want := c.probability[c.at(span)], weights[span]/total; !(math.Abs(got-want) < 1e-5) {
				t.Errorf("span %v of %d tokens has probability %v, want %v", span, length, got, want)
			}
		}
	}
}
