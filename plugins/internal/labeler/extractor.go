package labeler

import (
	"iter"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// An extractor turns sentences into features, alike for training and for labelling.
type extractor struct {
	method Method
	gate   sparse.Scorer // nil until one is trained
	target Target
	sites  []Site
	keys   []feature.Key
}

func newExtractor(m *model, method Method) extractor {
	e := extractor{method: method, target: Target{View: &syntax.View{Cues: m.Lexicon.Cues}, lexicon: &m.Lexicon}}
	if m.Gate != nil {
		e.gate = m.Gate.NewScorer()
	}
	return e
}

// targets visits each frame of a sentence with its sites proposed.
func (e *extractor) targets(s *srl.Sentence) iter.Seq[*srl.Frame] {
	return func(yield func(*srl.Frame) bool) {
		if len(s.Frames) > 0 {
			e.target.reset(s)
		}
		for i := range s.Frames {
			e.target.aim(&s.Frames[i])
			e.sites = e.method.Propose(&e.target)
			if !yield(&s.Frames[i]) {
				return
			}
		}
	}
}

// sketch returns the few features that the gate sees.
func (e *extractor) sketch(site int) []feature.Key {
	e.keys = e.target.sketch(e.keys[:0], &e.sites[site])
	return e.keys
}

// gateOdds is the least log odds of being in an argument at which a site is classified.
const gateOdds = -3

func (e *extractor) passes(site int) bool {
	scores := e.gate.Scores(e.sketch(site))
	return scores[1]-scores[0] >= gateOdds
}

// features returns all those of a site but its history.
func (e *extractor) features(site int) []feature.Key {
	e.keys = e.method.Features(e.target.conjunctions(e.sketch(site), &e.sites[site]), site)
	return e.keys
}
