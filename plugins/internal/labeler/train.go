package labeler

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/learn/adaboost"
	"github.com/rolecall-srl/rolecall/internal/learn/linear"
	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

const maxClasses = 56

// How often a feature must occur. AdaBoost's is the paper's.
const minGateCount, minLinearCount, minBoostCount = 4, 3, 15

// An instance is a site to learn from.
type instance struct {
	keys  []feature.Key
	class Class
}

func (s *system) Train(ctx context.Context, training plugin.Training, w io.Writer) error {
	m, train, heldOut, err := s.prepare(ctx, training)
	if err != nil {
		return err
	}
	if err := s.learn(ctx, m, training, train, heldOut); err != nil {
		return err
	}
	return s.Kind.Write(w, m)
}

// learn gives a model its classifier.
func (s *system) learn(ctx context.Context, m *model, training plugin.Training, train, heldOut *sparse.Data) (err error) {
	progress := func(done, total int) { training.Progress("classifier", done, total) }
	if s.options.Learner == AdaBoost {
		m.AdaBoost, err = adaboost.Train(ctx, train, heldOut, adaboost.Options{Rounds: s.options.Rounds, Seed: training.Seed, Progress: progress})
		return err
	}
	m.Linear, err = linear.Train(ctx, train, linear.Options{Epochs: 9, Rate: 0.2, Dropout: 0.25, Seed: training.Seed, Progress: progress})
	return err
}

// prepare learns all of a model but its classifier, and returns the data for that.
func (s *system) prepare(ctx context.Context, training plugin.Training) (m *model, train, heldOut *sparse.Data, err error) {
	for _, sentences := range []*[]srl.Sentence{&training.Train, &training.HeldOut} {
		*sentences = slices.DeleteFunc(slices.Clone(*sentences), func(s srl.Sentence) bool { return !s.Annotated() })
		for i := range *sentences {
			if err := s.checkLayers(&(*sentences)[i]); err != nil {
				return nil, nil, nil, err
			}
		}
	}
	m = new(model)
	if m.Lexicon, err = learnLexicon(training.Train, s.config.Rolesets); err != nil {
		return nil, nil, nil, err
	}
	if m.Gate, err = s.trainGate(ctx, m, training); err != nil {
		return nil, nil, nil, err
	}
	instances := s.instances(m, training.Train)
	classes := commonClasses(instances)
	if len(classes) == 1 {
		return nil, nil, nil, errors.New("the training sentences have no arguments to learn from; train on a split that has gold frames")
	}
	var spelling srl.Spelling
	for i := 0; spelling == 0 && i < len(training.Train); i++ {
		spelling = srl.SpellingOf(training.Train[i].Frames)
	}
	for _, class := range classes[1:] {
		m.Labels, m.Inside = append(m.Labels, spelling.Of(class.Role)), append(m.Inside, class.Inside)
	}
	minimum := minLinearCount
	if s.options.Learner == AdaBoost {
		minimum = min(minBoostCount, 1+len(instances)/1000) // less in a small corpus
	}
	train = sparse.NewData(examples(instances, classes), len(classes), minimum)
	return m, train, train.Like(examples(s.instances(m, training.HeldOut), classes)), nil
}

func (s *system) trainGate(ctx context.Context, m *model, training plugin.Training) (*linear.Model, error) {
	instances := s.instances(m, training.Train)
	sketches := make([]sparse.Example, len(instances))
	for i, instance := range instances {
		if sketches[i].Keys = instance.keys; instance.class.Role != nil {
			sketches[i].Class = 1
		}
	}
	return linear.Train(ctx, sparse.NewData(sketches, 2, minGateCount), linear.Options{
		Epochs: 2, Rate: 0.2, Dropout: 0.1, Seed: training.Seed,
		Progress: func(done, total int) { training.Progress("gate", done, total) },
	})
}

// instances returns the sketches of all sites while m has no gate, and after
// that the full features of those that pass it.
func (s *system) instances(m *model, sentences []srl.Sentence) []instance {
	found := make([][]instance, len(sentences))
	parallel.With(len(sentences), func() func(int) {
		e := newExtractor(m, s.NewMethod(s.options))
		var gold []Class
		return func(i int) {
			for frame := range e.targets(&sentences[i]) {
				gold = e.method.Gold(gold[:0], learnable(frame))
				for site, class := range gold {
					if e.gate == nil {
						found[i] = append(found[i], instance{slices.Clone(e.sketch(site)), class})
					} else if e.passes(site) {
						found[i] = append(found[i], instance{slices.Clone(e.method.History(e.features(site), site, gold)), class})
					}
				}
			}
		}
	})
	return slices.Concat(found...)
}

// commonClasses lists the zero class, and then the commonest others.
func commonClasses(instances []instance) []Class {
	counts := map[Class]int{}
	for _, instance := range instances {
		if instance.class.Role != nil {
			counts[instance.class]++
		}
	}
	classes := slices.SortedFunc(maps.Keys(counts), func(a, b Class) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.Key(), b.Key()))
	})
	return append([]Class{{}}, classes[:min(len(classes), maxClasses-1)]...)
}

// examples numbers the instances' classes, and leaves out those of other classes.
func examples(instances []instance, classes []Class) []sparse.Example {
	examples := make([]sparse.Example, 0, len(instances))
	for _, instance := range instances {
		if class := slices.Index(classes, instance.class); class >= 0 {
			examples = append(examples, sparse.Example{Keys: instance.keys, Class: class})
		}
	}
	return examples
}
