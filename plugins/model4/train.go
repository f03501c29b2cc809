package model4

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/dense/tape"
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/learn/neural"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

const (
	batchTokens   = 600
	layerRate     = 0.003
	embeddingRate = 0.012
	weightDecay   = 0.04
	tokenDropout  = 0.27
	pairDropout   = 0.1
	clueDropout   = 0.15
	minCount      = 3 // rarer clues are left out of the vocabulary
)

// An example is a passage with all that training asks about it.
type example struct {
	passage
	arguments [][]neural.Segment // of each predicate
	classes   [taskCount][]uint8
}

type trainer struct {
	*model
	tutor              tutor
	embeddings, layers *tape.Optimizer
	random             *rand.Rand
	reading            reading
	hide               []float32 // for each clue in the vocabulary, how often training hides it
	examples           []example
}

func train(ctx context.Context, training plugin.Training, epochs int) (*model, error) {
	t := newTrainer(usable(training.Train), training.Seed)
	if len(t.Roles) == 0 {
		return nil, errors.New("no training sentence has both words and arguments")
	}
	for epoch := range epochs {
		batches := t.shuffle()
		for i, examples := range batches {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			t.learn(examples)
			pace := schedule((float64(epoch) + (float64(i)+0.5)/float64(len(batches))) / float64(epochs))
			t.embeddings.Step(pace*embeddingRate, weightDecay)
			t.layers.Step(pace*layerRate, weightDecay)
		}
		training.Progress("epochs", epoch+1, epochs)
	}
	return t.model, t.calibrate(ctx, training.HeldOut)
}

// usable picks the sentences with words and known frames. One with no predicate still has syntax to teach.
func usable(all []srl.Sentence) (sentences []*srl.Sentence) {
	for i := range all {
		if s := &all[i]; s.Annotated() && len(s.Words) > 0 {
			sentences = append(sentences, s)
		}
	}
	return sentences
}

// schedule is the share of the full learning rate to use when a share of training is done.
func schedule(done float64) float64 {
	const warming, cooling = 0.02, 0.7
	return min(done/warming, 1, (1-done)/cooling)
}

func newTrainer(sentences []*srl.Sentence, seed uint64) *trainer {
	counts := feature.Counts{}
	for _, s := range sentences {
		for _, token := range cluesOf(s) {
			counts.Add(token[:])
		}
	}
	delete(counts, 0)
	t := &trainer{random: rand.New(rand.NewPCG(seed, 0))}
	t.embeddings, t.layers = tape.NewOptimizer(t.random), tape.NewOptimizer(t.random)
	t.reading = reading{lower: tape.NewLearner(t.random, tokenDropout), upper: tape.NewLearner(t.random, pairDropout)}
	t.model = &model{Vocabulary: counts.Index(minCount), Roles: commonRoles(sentences), Temperature: 1}
	t.Network, t.tutor = newNetwork(t.Vocabulary.Len(), t.embeddings, t.layers), newTutor(t.layers)
	for _, key := range t.Vocabulary.Keys() {
		t.hide = append(t.hide, 1/float32(1+counts[key]))
	}
	for _, s := range sentences {
		e := example{passage: newPassage(s, t.Vocabulary)}
		for i := range s.Frames {
			e.arguments = append(e.arguments, t.segments(&s.Frames[i]))
		}
		t.examples = append(t.examples, e)
	}
	setClasses(t.examples, sentences)
	return t
}

// shuffle deals the examples into batches.
func (t *trainer) shuffle() (batches [][]example) {
	t.random.Shuffle(len(t.examples), func(i, j int) { t.examples[i], t.examples[j] = t.examples[j], t.examples[i] })
	for _, run := range group(len(t.examples), batchTokens, func(i int) int { return t.examples[i].length() }) {
		examples := t.examples[run.Start:run.End]
		slices.SortStableFunc(examples, func(a, b example) int { return b.length() - a.length() })
		if slices.ContainsFunc(examples, func(e example) bool { return len(e.predicates) > 0 }) {
			batches = append(batches, examples)
		}
	}
	return batches
}

// learn adds the gradient of one batch.
func (t *trainer) learn(examples []example) {
	passages := make([]passage, len(examples))
	for i, e := range examples {
		passages[i] = t.obscure(e.passage)
	}
	r, b := &t.reading, newBatch(passages)
	r.forward(t.Network, b, 1)
	for i := range b.windows {
		w := &b.windows[i]
		for _, side := range w.sides() {
			var gold []neural.Segment
			for _, s := range examples[w.passage].arguments[w.frame] {
				if side.Contains(srl.Span{Start: s.Start, End: s.End}) {
					gold = append(gold, neural.Segment{Start: s.Start - side.Start, End: s.End - side.Start, Label: s.Label})
				}
			}
			r.arguments.Learn(b.stretch(w, side), gold)
		}
	}
	t.tutor.teach(r, b, examples)
	r.backward()
}

// obscure hides some clues, rare ones more often, so that the network learns
// to manage with unknown words and with predicates that nobody marked.
func (t *trainer) obscure(p passage) passage {
	p.clues = slices.Clone(p.clues)
	for i, rows := range p.clues {
		// One draw for the token hides its rarest clues together, as an unknown word lacks them.
		draw := t.random.Float32()
		p.clues[i] = slices.DeleteFunc(slices.Clone(rows), func(row int32) bool {
			return draw < t.hide[row] || t.random.Float32() < clueDropout
		})
	}
	return p
}
