package labeler_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/shareddata"
	"github.com/rolecall-srl/rolecall/internal/syntax/syntaxtest"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/score"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A change to the features that is not followed by retraining fails here.
func TestShippedModelsFitTheirFeatures(t *testing.T) {
	s := syntaxtest.Parse("(TOP (S (NP The/DT committee/NN) (VP rejected/VBD (NP the/DT plan/NN) (PP on/IN (NP Monday/NNP))) ./.))")
	syntaxtest.AddFrame(&s, "reject", "V=rejected", "ARG0=The committee", "ARG1=the plan", "ARGM-TMP=on Monday")
	forEachModel(t, func(t *testing.T, open plugin.Opener) {
		if got, want := show(&s, must(label(t, open, plugin.Config{}, s))[0].Frames), show(&s, s.Frames); got != want {
			t.Errorf("got%s\nwant%s", got, want)
		}
		gold := must(format.ReadFile(shareddata.Path(t, "ewt", "dev.gold_conll.gz"), format.Options{}))
		var tally score.Tally
		for i, labelled := range must(label(t, open, plugin.Config{}, gold...)) {
			tally.Add(gold[i].Frames, labelled.Frames)
		}
		t.Log(tally.Overall.F1())
		if floor := 75.0; tally.Overall.F1() < floor {
			t.Errorf("F1 on dev's gold trees is %.2f, below %v", tally.Overall.F1(), floor)
		}
	})
}

// BenchmarkLabel times the shipped models on the test split's gold trees, and
// on sentences that are as long and as flat as can be.
func BenchmarkLabel(b *testing.B) {
	inputs := map[string][]srl.Sentence{
		"ewt": must(format.ReadFile(shareddata.Path(b, "ewt", "test.gold_conll.gz"), format.Options{})),
	}
	for _, clauses := range []int{20, 200} {
		s := syntaxtest.Parse("(S " + strings.Repeat("(NP the/DT crew/NN) (VP signed/VBD (NP a/DT deal/NN)) ", clauses) + ")")
		for token := 2; token < s.Length; token += 5 {
			s.Frames = append(s.Frames, srl.Frame{Predicate: token, Lemma: "sign"})
		}
		inputs[fmt.Sprint(s.Length, "-tokens")] = []srl.Sentence{s}
	}
	for i, open := range models {
		system := must(open(plugin.Config{})).(plugin.Labeler)
		for _, name := range slices.Sorted(maps.Keys(inputs)) {
			request := plugin.Request{Sentences: inputs[name]}
			must(system.Label(b.Context(), request))
			b.Run(fmt.Sprintf("model%d/%s", i+1, name), func(b *testing.B) {
				for b.Loop() {
					must(system.Label(b.Context(), request))
				}
				b.ReportMetric(float64(b.N*len(request.Sentences))/b.Elapsed().Seconds(), "sentences/s")
			})
		}
	}
}
