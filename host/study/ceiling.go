package study

import (
	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/sdk/score"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Ceiling is the best that could be made of a pool: the two oracles of section 8.2.
type Ceiling struct {
	Candidates float64            `json:"candidates_per_sentence"`
	Frames     float64            `json:"frames_per_sentence"`
	Oracle     experiment.Figures `json:"oracle"`        // picks every correct candidate
	Reranking  experiment.Figures `json:"rerank_oracle"` // picks each predicate's best whole frame
}

// Ceiling measures the pools that fitted models draw on.
func (s *Study) Ceiling(split *Split, fitted *experiment.Fitted) (ceiling Ceiling, err error) {
	var oracle, reranking experiment.Result
	var renderer pool.Renderer
	var p pool.Pool
	for i := range split.Rows {
		row := &split.Rows[i]
		builder := fitted.For(row).Builder(s.Systems)
		if err := builder.Build(&p, row); err != nil {
			return ceiling, err
		}
		key, chosen := p.Grade(row.Gold), make([]bool, len(p.Candidates))
		oracle.Add(row, renderer.Frames(&p, key.Correct))
		p.ChooseFrames(chosen, func(target *pool.Target, frame []int) float64 {
			return frameF1(key, frame, srl.FrameAt(row.Gold, target.Predicate))
		})
		reranking.Add(row, renderer.Frames(&p, chosen))
		ceiling.Candidates += float64(len(p.Candidates)) / float64(len(split.Rows))
		for t := range p.Targets {
			ceiling.Frames += float64(len(p.DistinctFrames(&p.Targets[t]))) / float64(len(split.Rows))
		}
	}
	ceiling.Oracle, ceiling.Reranking = oracle.Figures(), reranking.Figures()
	return ceiling, nil
}

// frameF1 scores one frame. Among frames with nothing right, the shortest does least harm.
func frameF1(key pool.Key, frame []int, gold *srl.Frame) float64 {
	counts := score.Counts{Excess: len(frame)}
	for _, whole := range gold.Wholes(nil) {
		if whole.Role != srl.VerbRole {
			counts.Missed++
		}
	}
	for _, c := range frame {
		if key.Correct[c] {
			counts.Add(score.Counts{Correct: 1, Excess: -1, Missed: -1})
		}
	}
	if counts.Correct == 0 {
		return -float64(counts.Excess)
	}
	return counts.F1()
}
