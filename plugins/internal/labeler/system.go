// Package labeler is what model1, model2 and model3 share. For each predicate a
// model proposes sites, nodes of a parse that could hold a role. A cheap gate
// drops the hopeless ones, a classifier scores the rest, and the model decodes.
package labeler

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/modelfile"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/plugins/shipped"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Method is what sets one model apart. Each goroutine has its own, and the
// later calls concern the target that Propose last saw.
type Method interface {
	// Propose returns the sites of a target.
	Propose(t *Target) []Site
	// Features appends those of a site that are the method's own.
	Features(dst []feature.Key, site int) []feature.Key
	// Gold appends the class of each site, given the right arguments in sentence order.
	Gold(dst []Class, arguments []srl.Argument) []Class
	// History appends the features of a site that come from the classes of those before it.
	History(dst []feature.Key, site int, gold []Class) []feature.Key
	// Decode appends the arguments that it finds.
	Decode(dst []srl.Argument, c *Classifier) []srl.Argument
}

// A Design describes one model.
type Design struct {
	Kind        modelfile.Kind
	Needs, Uses srl.Layers // of syntax, besides tags
	// NewMethod returns a method for one goroutine.
	NewMethod func(Options) Method
}

// Options are a model's table in the project file.
type Options struct {
	Learner string `json:"learner"` // when training
	Rounds  int    `json:"rounds"`  // AdaBoost's most trees for one class
	Decoder string `json:"decoder"` // when tagging
}

// The values of the options.
const (
	Linear   = "linear"
	AdaBoost = "adaboost"
	Viterbi  = "viterbi"
	Greedy   = "greedy"
)

type system struct {
	Design
	config  plugin.Config
	options Options
	model   func() (*model, error)
	workers sync.Pool
}

// Open returns a system that labels and trains. It loads its model at the first Label.
func (d Design) Open(config plugin.Config, decoders ...string) (plugin.System, error) {
	s := &system{Design: d, config: config, options: Options{Learner: Linear, Rounds: 2000, Decoder: decoders[0]}}
	if err := config.Decode(&s.options); err != nil {
		return nil, err
	}
	switch o := s.options; {
	case o.Learner != Linear && o.Learner != AdaBoost:
		return nil, fmt.Errorf("options: the learner is %q; it may be %q or %q", o.Learner, Linear, AdaBoost)
	case !slices.Contains(decoders, o.Decoder):
		return nil, fmt.Errorf("options: the decoder is %q; %s has %q", o.Decoder, d.Kind.Name, decoders)
	case o.Rounds < 1:
		return nil, fmt.Errorf("options: rounds is %d; it must be at least 1", o.Rounds)
	}
	s.model = sync.OnceValues(s.load)
	return s, nil
}

func (s *system) Describe() plugin.Description {
	return plugin.Description{
		Name: s.Kind.Name, Version: strconv.Itoa(s.Kind.Version),
		Needs: srl.Words | srl.Tags | srl.Targets | s.Needs, Uses: srl.Lemmas | srl.Entities | s.Uses,
	}
}

func (s *system) load() (*model, error) {
	m := new(model)
	if err := shipped.Load(s.config.Model, s.Kind, m); err != nil {
		return nil, err
	}
	if err := m.check(); err != nil {
		return nil, fmt.Errorf("%s: %w; train it again", s.config.Model, err)
	}
	var err error
	if m.Lexicon.Rolesets.Lemmas.Len() == 0 {
		m.Lexicon.Rolesets, err = readRolesets(s.config.Rolesets, nil)
	}
	return m, err
}

// checkLayers names what a sentence lacks. A tree can stand in for chunks and clauses.
func (s *system) checkLayers(sentence *srl.Sentence) error {
	layers := sentence.Layers()
	if layers.Has(srl.Trees) {
		layers |= srl.Chunks | srl.Clauses
	}
	if missing := s.Describe().Needs &^ layers; missing != 0 {
		return fmt.Errorf(`%s needs %s, which sentence %d lacks; use a corpus that has them, or add syntax = { builtin = "syntax" } to the project file`,
			s.Kind.Name, missing, sentence.Index)
	}
	return nil
}

func (s *system) Label(ctx context.Context, request plugin.Request) (plugin.Reply, error) {
	m, err := s.model()
	if err != nil {
		return plugin.Reply{}, plugin.Fatal(err)
	}
	const block = 16 // sentences that a goroutine takes at once
	sentences := make([]srl.Sentence, len(request.Sentences))
	err = parallel.Try((len(sentences)+block-1)/block, func(n int) error {
		c, ok := s.workers.Get().(*Classifier)
		if !ok {
			c = m.newClassifier(s.NewMethod(s.options))
		}
		defer s.workers.Put(c)
		for i := n * block; i < min(len(sentences), (n+1)*block); i++ {
			sentence := &request.Sentences[i]
			if err := s.checkLayers(sentence); err != nil {
				return err
			}
			sentences[i] = srl.Sentence{Index: sentence.Index, Length: sentence.Length, Frames: c.label(sentence)}
		}
		return ctx.Err()
	})
	if err != nil {
		return plugin.Reply{}, err
	}
	return plugin.Reply{Sentences: sentences}, nil
}
