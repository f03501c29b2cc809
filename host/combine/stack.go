package combine

import (
	"context"
	"math"
	"slices"

	"github.com/rolecall-srl/rolecall/host/features"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/dense"
	"github.com/rolecall-srl/rolecall/internal/learn/mlp"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/sdk/score"
)

// A stack averages small networks over a candidate's evidence and binary
// features. Each network leaves out one fold, whose scores calibrate the whole.
type stack struct {
	Vocabulary
	Networks []*mlp.Network
	// Lean is added to the probability of what the best member proposes, and taken from the rest.
	Lean float64
}

var (
	StackFolds    = 6
	StackMinCount = 3
	// The other sets reach the networks as evidence.
	EmbeddedSets = features.PartialSyntax | features.FullSyntax | features.Lexical
)

// A describer writes the networks' input for one pool at a time.
type describer struct {
	*encoder
	sets    features.Sets
	beliefs []float32
}

func (d *describer) describe(p *pool.Pool, evidence dense.Matrix) {
	d.Reset(p)
	d.beliefs = features.Belief(d.beliefs[:0], p)
	for c := range p.Candidates {
		d.Evidence(evidence.Row(c), c, d.beliefs, d.sets)
	}
}

func evidenceWidth(m *Model) int {
	return (features.EvidenceWidth(len(m.Members)) + dense.Tile - 1) / dense.Tile * dense.Tile
}

func (s *stack) scoring(m *Model) func(*pool.Pool, []float64) {
	describer, predictor, width := &describer{encoder: s.newEncoder(), sets: m.Features}, mlp.NewPredictor(s.Networks...), evidenceWidth(m)
	var input mlp.Input
	var evidence []float32
	return func(p *pool.Pool, scores []float64) {
		evidence = resized(evidence, len(scores)*width)
		clear(evidence)
		input.Numbers, input.Bags = dense.Of(len(scores), width, evidence), resized(input.Bags[:cap(input.Bags)], len(scores))
		describer.describe(p, input.Numbers)
		for c := range scores {
			input.Bags[c] = describer.example(p, c, input.Bags[c]).Features
		}
		predictor.Predict(input, scores)
	}
}

func fitStack(ctx context.Context, m *Model, data *Data) ([][]float64, error) {
	e := data.encode(m.Features&EmbeddedSets, StackMinCount)
	s := &stack{Vocabulary: e.Vocabulary, Networks: make([]*mlp.Network, StackFolds)}
	m.scorer = s
	examples := mlp.Examples{Input: mlp.Input{Numbers: dense.New(len(e.examples), evidenceWidth(m))}, Features: e.Index.Len()}
	for _, example := range e.examples {
		examples.Bags, examples.Positive = append(examples.Bags, example.Features), append(examples.Positive, example.Positive)
	}
	parallel.With(len(data.Pools), func() func(int) {
		describer := &describer{encoder: s.newEncoder(), sets: m.Features}
		return func(i int) {
			if len(data.Pools[i].Candidates) > 0 {
				describer.describe(&data.Pools[i], examples.Numbers.Block(e.starts[i], len(data.Pools[i].Candidates)))
			}
		}
	})
	flat := make([]float64, len(e.examples))
	err := parallel.Try(StackFolds, func(fold int) (err error) {
		first, end := Block(len(data.Pools), fold, StackFolds)
		from, to := e.starts[first], e.starts[end]
		if s.Networks[fold], err = mlp.Train(ctx, examples, from, to, m.Settings.Seed*uint64(StackFolds)+uint64(fold)); err == nil && to > from {
			mlp.NewPredictor(s.Networks[fold]).Predict(examples.Slice(from, to), flat[from:to])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	heldOut := make([][]float64, len(data.Pools))
	for i := range heldOut {
		heldOut[i] = flat[e.starts[i]:e.starts[i+1]]
	}
	m.Calibration = calibrate(data, heldOut)
	return heldOut, s.chooseThreshold(m, data, heldOut)
}

// chooseThreshold sets the bias and the lean. Expected F1 is highest when a
// candidate is kept if its probability exceeds half of that F1 (Lipton et al. 2014).
func (s *stack) chooseThreshold(m *Model, data *Data, heldOut [][]float64) error {
	counts, err := outcomes(m, data, heldOut, 0)
	if err != nil {
		return err
	}
	threshold := max(score.Sum(counts).F1()/200, 0.05)
	m.Bias = math.Log(threshold / (1 - threshold))
	if m.Settings.Bias != nil || m.Settings.Method != "stack" {
		return nil
	}
	// Lean on the best member as far as gives the surest gain over it.
	best, surest, lean := data.memberCounts(bestMember(m)), math.Inf(-1), 0.0
	for _, s.Lean = range []float64{0, 0.1, 0.25, 1} {
		if counts, err = outcomes(m, data, heldOut, m.Bias); err != nil {
			return err
		}
		if gain := cautiousGain(counts, best); gain > surest {
			surest, lean = gain, s.Lean
		}
	}
	s.Lean = lean
	return nil
}

func bestMember(m *Model) int { return slices.Index(m.MemberF1, slices.Max(m.MemberF1)) }

// cautiousGain is F1(a) − F1(b) less its standard error, by the delta method.
func cautiousGain(a, b []score.Counts) float64 {
	sumA, sumB := score.Sum(a), score.Sum(b)
	influence := func(c, sum score.Counts) float64 {
		size := func(c score.Counts) float64 { return float64(2*c.Correct + c.Excess + c.Missed) }
		return (200*float64(c.Correct) - sum.F1()*size(c)) / max(size(sum), 1)
	}
	variance := 0.0
	for i := range a {
		difference := influence(a[i], sumA) - influence(b[i], sumB)
		variance += difference * difference
	}
	return sumA.F1() - sumB.F1() - math.Sqrt(variance)
}

// leanOnBest keeps the ensemble from falling below its best member where training showed no sure gain.
func leanOnBest(d *Decider) {
	lean := d.Model.scorer.(*stack).Lean
	if lean == 0 || d.Model.Settings.Bias != nil {
		return
	}
	best := bestMember(d.Model)
	for _, target := range d.Pool.Targets {
		for c := target.First; c < target.End && target.Present.Has(best); c++ {
			if d.Pool.Votes[c].Has(best) {
				d.Worth[c] += lean
			} else {
				d.Worth[c] -= lean
			}
		}
	}
}
