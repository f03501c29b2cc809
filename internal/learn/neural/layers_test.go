package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/dense"
	"github.com/rolecall-srl/rolecall/internal/dense/tape"
)

var stretch = Stretch{Rows: []int32{2, 0, 1}, Spans: []int32{0, 3, 5}}

// checkGradient compares what one call of loss adds to the nodes' gradients with finite differences.
func checkGradient(t *testing.T, loss func() float64, nodes ...tape.Node) {
	t.Helper()
	loss()
	var gradients [][]float32 // later calls add to the originals
	for _, n := range nodes {
		gradients = append(gradients, slices.Clone(n.Grad.Data))
	}
	for i, n := range nodes {
		for at, value := range n.Value.Data {
			const h = 2e-3
			n.Value.Data[at] = value + h
			above := loss()
			n.Value.Data[at] = value - h
			below := loss()
			n.Value.Data[at] = value
			if got, want := float64(gradients[i][at]), (above-below)/(2*h); !near(got, want, 1e-3) {
				t.Errorf("node %d, element %d: the gradient is %v, but the loss has slope %v", i, at, got, want)
			}
		}
	}
}

func TestSegmentsGradient(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	first, last, span := randomNode(random, 3), randomNode(random, 3), randomNode(random, 6)
	var c Segments
	checkGradient(t, func() float64 {
		c.Set(first, last, span, 1)
		return c.Learn(stretch, []Segment{{Start: 1, End: 3, Label: 4}})
	}, first, last, span)
}

func TestGradientOfClassifyingAJoin(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	parts := [3]tape.Node{randomNode(random, 2), randomNode(random, 2), randomNode(random, 1)}
	links, classes := Links{{0, 1, 0}, {1, 1, 0}, {0, 0, 0}}, []int32{3, -1, 31}
	var join Join
	checkGradient(t, func() (loss float64) {
		scores := join.Forward(parts, links)
		Classify(scores, classes, 0.5)
		join.Backward()
		for _, i := range []int{0, 2} {
			total := 0.0
			for _, score := range scores.Value.Row(i) {
				total += math.Exp(float64(score))
			}
			loss += 0.5 * (math.Log(total) - float64(scores.Value.Row(i)[classes[i]]))
		}
		return loss
	}, parts[:]...)
}

func TestMarginalsMatchEnumeration(t *testing.T) {
	const n, temperature = 3, 1.5
	random := rand.New(rand.NewPCG(1, 0))
	first, last, span := randomNode(random, n), randomNode(random, n), randomNode(random, 6)

	mass, total := map[Segment]float64{}, 0.0
	var enumerate func(at int, marked []Segment, score float64)
	enumerate = func(at int, marked []Segment, score float64) {
		if at == n {
			total += math.Exp(score / temperature)
			for _, s := range marked {
				mass[s] += math.Exp(score / temperature)
			}
			return
		}
		enumerate(at+1, marked, score)
		inside := float32(0)
		for end := at + 1; end <= n; end++ {
			inside += insideScale * first.Value.Row(int(stretch.Rows[end-1]))[0]
			for label := 1; label < dense.Tile; label++ {
				own := first.Value.Row(int(stretch.Rows[at]))[label] + last.Value.Row(int(stretch.Rows[end-1]))[label] + span.Value.Row(int(stretch.Spans[at]) + end - 1 - at)[label]
				enumerate(end, append(marked, Segment{Start: at, End: end, Label: label}), score+float64(own+inside))
			}
		}
	}
	enumerate(0, nil, 0)

	var c Segments
	c.Set(first, last, span, temperature)
	likely := c.Likely(nil, stretch, 1e-12)
	if len(likely) != len(mass) {
		t.Fatalf("got %d segments, want %d", len(likely), len(mass))
	}
	for _, s := range likely {
		if want := mass[Segment{Start: s.Start, End: s.End, Label: s.Label}] / total; !near(s.Prob/want, 1, 1e-4) {
			t.Errorf("%+v: want probability %v", s, want)
		}
	}
}
