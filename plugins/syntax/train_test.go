package syntax_test

import (
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// toyTreebank draws sentences such as "the dog saw a cat near the barn" from a small grammar.
func toyTreebank(seed uint64, count int) []srl.Sentence {
	rng, sentences := rand.New(rand.NewPCG(seed, 0)), make([]srl.Sentence, count)
	for i := range sentences {
		s := &sentences[i]
		word := func(tag string, choices ...string) {
			s.Words, s.Tags, s.Length = append(s.Words, choices[rng.IntN(len(choices))]), append(s.Tags, tag), s.Length+1
		}
		group := func(label string, inside func()) {
			at := len(s.Tree)
			s.Tree = append(s.Tree, phrase(label, s.Length, 0))
			inside()
			s.Tree[at].End = s.Length
		}
		noun := func() {
			word("DT", "the", "a")
			for range rng.IntN(2) {
				word("JJ", "old", "grey")
			}
			word("NN", "dog", "cat", "barn", "saw")
		}
		verb := func() {
			s.Frames, s.TargetsOnly = []srl.Frame{{Predicate: s.Length, Lemma: "view"}}, true
			word("VBD", "saw", "watched")
			group("NP", noun)
			for range rng.IntN(2) {
				group("PP", func() { word("IN", "near", "behind"); group("NP", noun) })
			}
		}
		group("TOP", func() { group("S", func() { group("NP", noun); group("VP", verb) }) })
	}
	return sentences
}

func training(sentences []srl.Sentence) plugin.Training {
	return plugin.Training{Train: sentences, Seed: 1, Progress: func(string, int, int) {}}
}

func train(t *testing.T, sentences []srl.Sentence) []byte {
	var model bytes.Buffer
	must(t, open(t, "no such model").Train(t.Context(), training(sentences), &model))
	return model.Bytes()
}

func store(t *testing.T, model []byte) string {
	path := filepath.Join(t.TempDir(), "syntax.model")
	must(t, os.WriteFile(path, model, 0o600))
	return path
}

func TestLearnsAGrammar(t *testing.T) {
	const learned = srl.Words | srl.Tags | srl.Trees | srl.Targets
	model, unseen := train(t, toyTreebank(1, 60)), toyTreebank(2, 20)
	equal(t, "analyses", annotate(t, open(t, store(t, model)), learned, only(unseen, srl.Words)...), unseen)
}

func TestTrainingIsRepeatable(t *testing.T) {
	model := train(t, toyTreebank(1, 4))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	equal(t, "one core gives the same bytes", bytes.Equal(model, train(t, toyTreebank(1, 4))), true)
}

func TestLearnsFromOneWord(t *testing.T) {
	s := given("Hello")
	s.Tags, s.Tree, s.Frames = []string{"UH"}, srl.Tree{phrase("TOP", 0, 1)}, []srl.Frame{}
	found := annotate(t, open(t, store(t, train(t, []srl.Sentence{s}))), everything, given("Any words"))
	equal(t, "tags", found[0].Tags, []string{"UH", "UH"})
}

func TestTrainingRefusals(t *testing.T) {
	trainer, sentences := open(t, ""), toyTreebank(1, 3)
	failsWith(t, trainer.Train(t.Context(), training(only(sentences, srl.Words|srl.Tags)), io.Discard), "a tree")
	failsWith(t, trainer.Train(t.Context(), training(only(sentences, srl.Words|srl.Syntax)), io.Discard), "predicates")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	equal(t, "the error once cancelled", trainer.Train(cancelled, training(sentences), io.Discard), context.Canceled)
}
