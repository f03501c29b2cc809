package combine

import (
	"context"

	"github.com/rolecall-srl/rolecall/host/features"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/dense"
	"github.com/rolecall-srl/rolecall/internal/dense/tape"
	"github.com/rolecall-srl/rolecall/internal/learn/logit"
	"github.com/rolecall-srl/rolecall/internal/learn/mlp"
	"github.com/rolecall-srl/rolecall/internal/modelfile"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/internal/scratch"
)

// A stack has two learners. Small networks weigh a candidate's evidence, and
// logistic regression corrects them by its words and syntax. One pair is
// trained without each fold, whose scores calibrate their mean.
type stack struct {
	Vocabulary
	Networks    []*mlp.Network
	Corrections modelfile.Packed[float32]
	// Trust is the learners' share of the log-odds. The rest is the members' mean probability.
	Trust float64
	// Lean is added to the probability of what the best member proposes, and taken from the rest.
	Lean float64
}

const (
	stackFolds = 6
	// The other sets reach the networks as evidence.
	correctingSets = features.PartialSyntax | features.FullSyntax | features.Lexical
	// With this many training candidates, about 50 sentences' worth, the learners are half trusted.
	halfTrust = 500
	// The prior on each correction tightens with their number, so that their sum varies alike with any feature sets.
	precisionPerFeature = 3
)

// A describer writes the networks' input for one pool at a time.
type describer struct {
	*encoder
	sets    features.Sets
	beliefs []float32
}

func (d *describer) describe(p *pool.Pool, evidence dense.Matrix, first int) {
	d.Reset(p)
	d.beliefs = features.Belief(d.beliefs[:0], p)
	for c := range p.Candidates {
		d.Evidence(evidence.Row(first+c), c, d.beliefs, d.sets)
	}
}

func evidenceWidth(m *Model) int {
	return (features.EvidenceWidth(len(m.Members)) + dense.Tile - 1) / dense.Tile * dense.Tile
}

func (s *stack) scoring(m *Model) func(*pool.Pool, []float64) {
	describer, width := &describer{encoder: s.newEncoder(), sets: m.Features}, evidenceWidth(m)
	var layers tape.Tape
	var numbers []float32
	var ids []int32
	return func(p *pool.Pool, scores []float64) {
		numbers = scratch.Zeroed(numbers, len(scores)*width)
		evidence := dense.Of(len(scores), width, numbers)
		describer.describe(p, evidence, 0)
		mlp.Predict(&layers, evidence, scores, s.Networks...)
		for c := range scores {
			ids = describer.example(p, c, ids).Features
			scores[c] = s.blend(scores[c]+logit.Sum(s.Corrections, ids), evidence.Row(c))
		}
	}
}

func (s *stack) blend(learned float64, evidence []float32) float64 {
	return s.Trust*learned + (1-s.Trust)*features.PriorLogOdds(evidence)
}

// A trainedStack is what the methods that use a stack share.
type trainedStack struct {
	stack
	heldOut [][]float64
}

func fitStack(ctx context.Context, m *Model, data *Data) ([][]float64, error) {
	trained, err := shared(data, [2]uint64{uint64(m.Features), m.Settings.Seed}, func() (*trainedStack, error) { return trainStack(ctx, m, data) })
	if err != nil {
		return nil, err
	}
	s := trained.stack
	m.scorer, m.Calibration = &s, calibrate(data, trained.heldOut)
	return trained.heldOut, s.chooseThreshold(m, data, trained.heldOut)
}

func trainStack(ctx context.Context, m *Model, data *Data) (*trainedStack, error) {
	e := data.encode(m.Features & correctingSets)
	s := &trainedStack{stack: stack{Vocabulary: e.Vocabulary, Networks: make([]*mlp.Network, stackFolds), Corrections: make([]float32, e.Index.Len())}}
	evidence, positive := dense.New(len(e.examples), evidenceWidth(m)), make([]bool, len(e.examples))
	parallel.With(len(data.Pools), func() func(int) {
		describer := &describer{encoder: s.newEncoder(), sets: m.Features}
		return func(i int) {
			describer.describe(&data.Pools[i], evidence, e.starts[i])
			copy(positive[e.starts[i]:], data.Keys[i].Correct)
		}
	})
	s.heldOut, s.Trust = data.newScores(), float64(len(positive))/float64(len(positive)+halfTrust)
	precision := 1.0
	for _, example := range e.examples {
		precision += precisionPerFeature * float64(len(example.Features)) / float64(len(e.examples))
	}
	corrections := make([][]float32, stackFolds)
	err := parallel.Try(stackFolds, func(fold int) (err error) {
		first, end := Block(len(data.Pools), fold, stackFolds)
		from, to := e.starts[first], e.starts[end]
		if s.Networks[fold], err = mlp.Train(ctx, evidence, positive, from, to, m.Settings.Seed*stackFolds+uint64(fold)); err != nil {
			return err
		}
		logOdds, bags := make([]float64, len(positive)), make([][]int32, len(positive))
		mlp.Predict(&tape.Tape{}, evidence, logOdds, s.Networks[fold])
		for i := range bags {
			if i < from || i >= to {
				bags[i] = e.examples[i].Features
			}
		}
		corrections[fold] = logit.Fit(e.Index.Len(), bags, logOdds, positive, precision)
		for i := first; i < end; i++ {
			for c, example := range e.of(i, i+1) {
				s.heldOut[i][c] = s.blend(logOdds[e.starts[i]+c]+logit.Sum(corrections[fold], example.Features), evidence.Row(e.starts[i]+c))
			}
		}
		return nil
	})
	for fold := 0; fold < stackFolds && err == nil; fold++ {
		dense.Axpy(s.Corrections, 1.0/stackFolds, corrections[fold])
	}
	return s, err
}
