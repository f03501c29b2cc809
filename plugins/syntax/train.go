package syntax

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync/atomic"

	"github.com/rolecall-srl/rolecall/internal/parallel"
	treebank "github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/plugins/syntax/lemma"
	"github.com/rolecall-srl/rolecall/plugins/syntax/network"
	"github.com/rolecall-srl/rolecall/plugins/syntax/segment"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

var (
	parserRecipe  = network.Recipe{Embedding: 128, Units: 96, Edge: 128, Layers: 2, Epochs: 28, Dropout: 0.3}
	chunkerRecipe = network.Recipe{Embedding: 64, Units: 64, Edge: 64, Layers: 2, Epochs: 12, Dropout: 0.2}
)

// Train learns from the sentences that have words, tags and a tree. Its schedule is fixed, so it needs none held out.
func (system) Train(ctx context.Context, training plugin.Training, out io.Writer) error {
	sentences := slices.DeleteFunc(slices.Clone(training.Train), func(s srl.Sentence) bool {
		return !s.Layers().Has(srl.Words|srl.Tags|srl.Trees) || s.Length == 0 || s.Length > segment.MaxTokens
	})
	if len(sentences) == 0 {
		return errors.New("no training sentence has words, tags and a tree; train on a treebank, such as a .gold_conll file")
	}
	if !slices.ContainsFunc(sentences, func(s srl.Sentence) bool { return s.Frames != nil }) {
		return errors.New("no training sentence has its predicates marked; train on a treebank with frames, such as a .gold_conll file")
	}
	m := model{Lexicon: lemma.Learn(sentences)}
	jobs := []struct {
		trained **network.Network
		recipe  network.Recipe
		example func(*srl.Sentence) network.Example
	}{{&m.Parser, parserRecipe, parserExample}, {&m.Chunker, chunkerRecipe, chunkerExample}}
	var epochs atomic.Int64
	progress := func() { training.Progress("epochs", int(epochs.Add(1)), parserRecipe.Epochs+chunkerRecipe.Epochs) }
	err := parallel.Try(len(jobs), func(j int) (err error) {
		examples := make([]network.Example, len(sentences))
		for i := range sentences {
			examples[i] = jobs[j].example(&sentences[i])
		}
		*jobs[j].trained, err = network.Train(ctx, examples, jobs[j].recipe, training.Seed, progress)
		return err
	})
	if err != nil {
		return err
	}
	return kind.Write(out, m)
}

func parserExample(s *srl.Sentence) network.Example {
	var predicates []string
	if s.Frames != nil {
		predicates = slices.Repeat([]string{notPredicate}, s.Length)
		for _, frame := range s.Frames {
			if frame.Quote == nil {
				predicates[frame.Predicate] = isPredicate
			}
		}
	}
	phrases := s.Tree
	if len(phrases) > 0 && slices.Contains([]string{root, "ROOT", "S1", ""}, phrases[0].Type) {
		phrases = phrases[1:]
	}
	columns := [][]string{tagColumn: s.Tags, predicateColumn: predicates}
	return network.Example{Input: spelling(s.Words), Analysis: network.Analysis{Columns: columns, Phrases: phrases}}
}

func chunkerExample(s *srl.Sentence) network.Example {
	chunks := chunkClasses(treebank.DeriveChunks(s.Tree, s.Tags), s.Length)
	return network.Example{
		Input:    tagged(s.Words, s.Tags),
		Analysis: network.Analysis{Columns: [][]string{chunks}, Phrases: treebank.DeriveClauses(s.Tree)},
	}
}
