package model4

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/shareddata"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/score"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func argument(label srl.Label, start, end int) srl.Argument {
	return srl.Argument{Label: label, Span: srl.Span{Start: start, End: end}}
}

// sample makes active and passive sentences, some with a particle, and some with no syntax.
func sample(seed uint64, n int) []srl.Sentence {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(words string) string { return strings.Fields(words)[random.IntN(4)] }
	sentences := make([]srl.Sentence, n)
	for i := range sentences {
		agent, patient, verb := pick("cat dog clerk crew"), pick("box cart crate boat"), pick("push pull lift haul")
		text, tags := "the "+agent+" "+verb+"ed the "+patient+" up", "DT NN VBD DT NN RP"
		frame := srl.Frame{Predicate: 2, Lemma: verb, Arguments: []srl.Argument{
			argument("ARG0", 0, 2), argument("V", 2, 3), argument("ARG1", 3, 5), argument("C-V", 5, 6),
		}}
		if i%2 == 0 {
			text, tags = "the "+patient+" was "+verb+"ed up by the "+agent, "DT NN VBD VBN RP IN DT NN"
			frame.Predicate, frame.Arguments = 3, []srl.Argument{argument("ARG1", 0, 2), argument("V", 3, 5), argument("ARG0", 5, 8)}
		}
		words := strings.Fields(text)
		s := srl.Sentence{Index: i, Length: len(words), Words: words, Frames: []srl.Frame{frame}}
		if i%3 > 0 {
			s.Tags, s.Tree = strings.Fields(tags), srl.Tree{
				{Type: "S", Span: srl.Span{End: s.Length}}, {Type: "NP", Span: srl.Span{End: 2}}, {Type: "VP", Span: srl.Span{Start: 2, End: s.Length}},
			}
		}
		sentences[i] = s
	}
	return sentences
}

func open(tb testing.TB, config plugin.Config) *system {
	tb.Helper()
	s, err := Open(config)
	if err != nil {
		tb.Fatal(err)
	}
	return s.(*system)
}

func training(sentences []srl.Sentence) plugin.Training {
	return plugin.Training{Train: sentences, HeldOut: sample(2, 10), Seed: 1, Progress: func(string, int, int) {}}
}

func trained(t *testing.T, options string, sentences []srl.Sentence) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := open(t, plugin.Config{Options: []byte(options)}).Train(t.Context(), training(sentences), &file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func label(tb testing.TB, s *system, gold ...srl.Sentence) []srl.Sentence {
	tb.Helper()
	request := plugin.Request{Count: len(gold)}
	for i := range gold {
		request.Sentences = append(request.Sentences, gold[i].Only(needs))
	}
	reply, err := s.Label(tb.Context(), request)
	if err != nil {
		tb.Fatal(err)
	}
	return reply.Sentences
}

func withoutProbs(arguments []srl.Argument) []srl.Argument {
	arguments = slices.Clone(arguments)
	for i := range arguments {
		arguments[i].Prob = nil
	}
	return arguments
}

func TestLearnsASmallLanguage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model")
	if err := os.WriteFile(path, trained(t, `{"epochs": 60}`, sample(1, 60)), 0o600); err != nil {
		t.Fatal(err)
	}
	gold := sample(3, 20)
	for i, s := range label(t, open(t, plugin.Config{Model: path}), gold...) {
		if got, want := withoutProbs(s.Frames[0].Arguments), gold[i].Frames[0].Arguments; !reflect.DeepEqual(got, want) {
			t.Errorf("%v: got %v, want %v", s.Words, got, want)
		}
	}
}

func TestTrainingIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := trained(t, `{"epochs": 2}`, sample(1, 20))
	runtime.GOMAXPROCS(4)
	if !bytes.Equal(one, trained(t, `{"epochs": 2}`, sample(1, 20))) {
		t.Error("the models differ")
	}
}

func TestRefusals(t *testing.T) {
	opening := func(options string) error {
		_, err := Open(plugin.Config{Options: []byte(options)})
		return err
	}
	labeling := func(model string, sentences ...srl.Sentence) error {
		_, err := open(t, plugin.Config{Model: model}).Label(t.Context(), plugin.Request{Sentences: sentences})
		return err
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	s := open(t, plugin.Config{})
	for want, err := range map[string]error{
		"epochs is 0":          opening(`{"epochs": 0}`),
		"unknown field":        opening(`{"layers": 3}`),
		"absent.model":         labeling(filepath.Join(t.TempDir(), "absent.model")),
		"has no words":         labeling("", srl.Sentence{Length: 2, Frames: []srl.Frame{{Predicate: 1}}}),
		"no training sentence": s.Train(t.Context(), training(nil), new(bytes.Buffer)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if err := s.Train(cancelled, training(sample(1, 20)), new(bytes.Buffer)); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled training returned %v", err)
	}
}

func sentence(text string, predicate int, lemma string) srl.Sentence {
	words := strings.Fields(text)
	return srl.Sentence{Length: len(words), Words: words, Frames: []srl.Frame{{Predicate: predicate, Lemma: lemma}}}
}

func TestShippedModelLabelsAnywhereInALongSentence(t *testing.T) {
	const clause = "The committee rejected the plan on Monday . "
	s := open(t, plugin.Config{})
	want := []srl.Argument{argument("ARG0", 0, 2), argument("V", 2, 3), argument("ARG1", 3, 5), argument("ARGM-TMP", 5, 7)}
	if got := withoutProbs(label(t, s, sentence(clause, 2, "reject"))[0].Frames[0].Arguments); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	long := sentence(strings.Repeat(clause, 100), 2, "reject")
	for predicate := 10; predicate < long.Length; predicate += 8 {
		long.Frames = append(long.Frames, srl.Frame{Predicate: predicate, Lemma: "reject"})
	}
	for _, frame := range label(t, s, long)[0].Frames {
		if patient := argument("ARG1", frame.Predicate+1, frame.Predicate+3); !slices.ContainsFunc(frame.Arguments, func(a srl.Argument) bool {
			return a.Label == patient.Label && a.Span == patient.Span
		}) {
			t.Fatalf("predicate %d has %v", frame.Predicate, withoutProbs(frame.Arguments))
		}
	}
}

func TestOddSentencesGetValidFramesWhateverTheirBatch(t *testing.T) {
	batch := append(sample(1, 40),
		srl.Sentence{Words: []string{}, Frames: []srl.Frame{}},
		srl.Sentence{Length: 1, Words: []string{"Hello"}, Frames: []srl.Frame{}},
		sentence("Go", 0, ""), sentence("\xff\xfe 🙂 走 "+strings.Repeat("x", 5000), 2, "走"),
		sentence(strings.Repeat("and ", 700), 699, "and"))
	s := open(t, plugin.Config{})
	for i, together := range label(t, s, batch...) {
		if err := together.Check(); err != nil || !together.Annotated() || len(together.Frames) != len(batch[i].Frames) {
			t.Errorf("sentence %d: frames %v, error %v", i, together.Frames, err)
		}
		if alone := label(t, s, batch[i])[0]; !reflect.DeepEqual(alone, together) {
			t.Errorf("sentence %d depends on its batch", i)
		}
	}
}

func TestAssemble(t *testing.T) {
	likely := func(label srl.Label, start, end int, prob float64) srl.Argument {
		a := argument(label, start, end)
		a.Prob = &prob
		return a
	}
	got := assemble(3, []srl.Argument{
		likely("C-A1", 6, 8, 0.5), likely("V", 4, 5, 0.9), likely("A1", 0, 2, 0.8), likely("C-A2", 8, 9, 0.7), likely("V", 9, 10, 0.6),
	})
	want := []srl.Argument{likely("A1", 0, 2, 0.5), argument("V", 3, 5), likely("C-A1", 6, 8, 0.5), argument("C-V", 9, 10)}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func dev(tb testing.TB) []srl.Sentence {
	sentences, err := format.ReadFile(shareddata.Path(tb, "ewt", "dev.gold_conll.gz"), format.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return sentences
}

func TestShippedModelIsAccurateAndCalibrated(t *testing.T) {
	gold := dev(t)
	var tally score.Tally
	expected := 0.0
	for i, s := range label(t, open(t, plugin.Config{}), gold...) {
		tally.Add(gold[i].Frames, s.Frames)
		expected += expectedCorrect(s.Frames)
	}
	if f1 := tally.Overall.F1(); f1 < 77 {
		t.Errorf("F1 is %.2f", f1)
	}
	if right := float64(tally.Overall.Correct); math.Abs(expected/right-1) > 0.01 {
		t.Errorf("%v arguments are right, but their probabilities promise %.0f", right, expected)
	}
}

func BenchmarkLabel(b *testing.B) {
	gold, s := dev(b), open(b, plugin.Config{})
	label(b, s)
	for b.Loop() {
		label(b, s, gold...)
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(gold)), "µs/sentence")
}
