package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// toy is a network with every kind of layer, and its loss on sequences of 3, 1 and 4 items.
func toy(seed uint64) (*Parameters, func() (*Tape, float64)) {
	p := &Parameters{Random: rand.New(rand.NewPCG(seed, 0))}
	table, lstm := p.add(5, 2*Lanes, 1), p.BiLSTM(2*Lanes, 2*Lanes)
	first, last, span, head := p.Linear(2*Lanes, Lanes), p.Linear(2*Lanes, Lanes), p.Linear(2*Lanes, Lanes), p.Linear(2*Lanes, Lanes)
	packing := Pack([]int{3, 1, 4})
	stretch := Stretch{Rows: []int32{packing.Row(0, 0), packing.Row(0, 1), packing.Row(0, 2)}, Spans: []int32{0, 3, 5}}
	return p, func() (*Tape, float64) {
		t := NewTrainingTape(rand.New(rand.NewPCG(0, 0)))
		x := t.Gather(Pick{table, []int32{0, 1, 2, 3, 4, 0, 1, 2}}, Pick{table, []int32{-1, 4, 4, -1, 3, 3, 2, 2}})
		y := t.Dropout(t.Add(x, lstm.Apply(t, x, packing, 0.2)), 0.3)
		loss := head.Classify(t, t.Rectify(y), []int32{3, 1, -1, 0, 31, 7, 7, 2}, 0.5)
		segments := t.Segments(first.Apply(t, y), last.Apply(t, y), span.Apply(t, y), 1)
		return t, loss + segments.Learn(stretch, []Segment{{Start: 1, End: 3, Label: 4}})
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		p, run := toy(1)
		tape, _ := run()
		tape.Backward()
		var gradients [][]float32 // later runs add to the originals
		for _, n := range p.nodes {
			gradients = append(gradients, slices.Clone(n.grad.Data))
		}
		for i, n := range p.nodes {
			steepest := slices.Index(gradients[i], slices.Max(gradients[i]))
			for _, at := range []int{0, steepest, p.Random.IntN(len(n.Data)), p.Random.IntN(len(n.Data))} {
				const h = 2e-3
				weight := n.Data[at]
				n.Data[at] = weight + h
				_, above := run()
				n.Data[at] = weight - h
				_, below := run()
				n.Data[at] = weight
				if got, want := float64(gradients[i][at]), (above-below)/(2*h); !near(got, want, 5e-3) {
					t.Errorf("matrix %d, weight %d: the gradient is %v, but the loss has slope %v", i, at, got, want)
				}
			}
		}
	})
}

func TestAdamFitsAndTheStoredWeightsStillDo(t *testing.T) {
	p, run := toy(1)
	adam := NewAdam(p)
	for range 40 {
		tape, _ := run()
		tape.Backward()
		adam.Step(0.01, 0)
	}
	other, runOther := toy(2)
	_, before := runOther()
	if err := other.Restore(p.Store()); err != nil {
		t.Fatal(err)
	}
	if _, after := runOther(); before < 10 || after > 0.05 {
		t.Errorf("the loss went from %v to %v", before, after)
	}
	other.Linear(Lanes, Lanes)
	if other.Restore(p.Store()) == nil {
		t.Error("weights were restored into a network of another shape")
	}
}

func TestPackedSequencesDoNotMix(t *testing.T) {
	p := &Parameters{Random: rand.New(rand.NewPCG(1, 0))}
	lengths := []int{2, 9, 1, 9, 4, 3, 7, 5}
	table, lstm, packing := p.add(9*len(lengths), Lanes, 1), p.BiLSTM(Lanes, 2*Lanes), Pack(lengths)
	read := func(rows []int32, packing Packing) *Node {
		tape := &Tape{}
		return lstm.Apply(tape, tape.Gather(Pick{table, rows}), packing, 0.5)
	}
	all, each := make([]int32, packing.Rows()), make([][]int32, len(lengths))
	for i, length := range lengths {
		for at := range length {
			each[i] = append(each[i], int32(9*i+at))
			all[packing.Row(i, at)] = each[i][at]
		}
	}
	together := read(all, packing)
	for i, length := range lengths {
		alone := read(each[i], Pack([]int{length}))
		for at := range length {
			if !slices.Equal(alone.Row(at), together.Row(int(packing.Row(i, at)))) {
				t.Fatalf("element %d of sequence %d depends on its batch", at, i)
			}
		}
	}
}

func TestMarginalsMatchEnumeration(t *testing.T) {
	const n, temperature = 3, 1.5
	random := rand.New(rand.NewPCG(1, 0))
	first, last, span := randomMatrix(random, n, Lanes, 1), randomMatrix(random, n, Lanes, 1), randomMatrix(random, 6, Lanes, 1)
	stretch := Stretch{Rows: []int32{2, 0, 1}, Spans: []int32{0, 3, 5}}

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
			inside += insideScale * first.Row(int(stretch.Rows[end-1]))[0]
			for label := 1; label < Lanes; label++ {
				own := first.Row(int(stretch.Rows[at]))[label] + last.Row(int(stretch.Rows[end-1]))[label] + span.Row(int(stretch.Spans[at]) + end - 1 - at)[label]
				enumerate(end, append(marked, Segment{Start: at, End: end, Label: label}), score+float64(own+inside))
			}
		}
	}
	enumerate(0, nil, 0)

	likely := new(Tape).Segments(&Node{Matrix: first}, &Node{Matrix: last}, &Node{Matrix: span}, temperature).Likely(nil, stretch, 1e-12)
	if len(likely) != len(mass) {
		t.Fatalf("got %d segments, want %d", len(likely), len(mass))
	}
	for _, s := range likely {
		if want := mass[Segment{Start: s.Start, End: s.End, Label: s.Label}] / total; !near(s.Prob/want, 1, 1e-4) {
			t.Errorf("%+v: want probability %v", s, want)
		}
	}
}
