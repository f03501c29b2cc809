package labeler

import (
	"cmp"
	"errors"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/learn/adaboost"
	"github.com/rolecall-srl/rolecall/internal/learn/linear"
	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Class is what a site can be. The zero class, which is always class 0, is no argument.
type Class struct {
	Role   *srl.Role
	Inside bool // it continues the site before it
}

// Key is the class's hash, for use in features.
func (c Class) Key() feature.Key {
	if c.Role == nil {
		return 0
	}
	return feature.Key(c.Role.Hash).Bool(c.Inside)
}

// A model is what training stores.
type model struct {
	Labels  []srl.Label // of the classes after 0, as the training data spelled them
	Inside  []bool      // likewise
	Lexicon lexicon
	Gate    *linear.Model

	// One of these is the classifier.
	Linear   *linear.Model
	AdaBoost *adaboost.Model
}

type learned interface {
	Check() error
	NewScorer() sparse.Scorer
}

func (m *model) classifier() learned {
	if m.AdaBoost != nil {
		return m.AdaBoost
	}
	return m.Linear
}

func (m *model) check() error {
	misfit := errors.New("the model's parts do not fit together")
	if m.Gate == nil || m.Linear == nil && m.AdaBoost == nil || len(m.Inside) != len(m.Labels) || !m.Lexicon.whole() {
		return misfit
	}
	if err := cmp.Or(m.Gate.Check(), m.classifier().Check()); err != nil {
		return err
	}
	if m.Gate.Classes != 2 || len(m.classifier().NewScorer().Scores(nil)) != 1+len(m.Labels) {
		return misfit
	}
	return nil
}
