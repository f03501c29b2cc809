package labeler_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/syntax/syntaxtest"
	"github.com/rolecall-srl/rolecall/plugins/model1"
	"github.com/rolecall-srl/rolecall/plugins/model2"
	"github.com/rolecall-srl/rolecall/plugins/model3"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

var models = []plugin.Opener{model1.Open, model2.Open, model3.Open}

func forEachModel(t *testing.T, test func(*testing.T, plugin.Opener)) {
	for i, open := range models {
		t.Run(fmt.Sprint("model", i+1), func(t *testing.T) { test(t, open) })
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t testing.TB, name string, data []byte) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func training(train, heldOut []srl.Sentence) plugin.Training {
	return plugin.Training{Train: train, HeldOut: heldOut, Seed: 1, Progress: func(string, int, int) {}}
}

func train(ctx context.Context, open plugin.Opener, config plugin.Config, sentences []srl.Sentence) ([]byte, error) {
	var model bytes.Buffer
	err := must(open(config)).(plugin.Trainer).Train(ctx, training(sentences, sample(28, 2)), &model)
	return model.Bytes(), err
}

// trained returns the path of a model of the sample.
func trained(t *testing.T, open plugin.Opener, config plugin.Config) string {
	return write(t, "sample.model", must(train(t.Context(), open, config, sample(280, 1))))
}

func label(t *testing.T, open plugin.Opener, config plugin.Config, sentences ...srl.Sentence) ([]srl.Sentence, error) {
	request := plugin.Request{Count: len(sentences)}
	for _, s := range sentences {
		request.Sentences = append(request.Sentences, s.Only(srl.AllLayers&^srl.Roles))
	}
	reply, err := must(open(config)).(plugin.Labeler).Label(t.Context(), request)
	return reply.Sentences, err
}

func show(s *srl.Sentence, frames []srl.Frame) (text string) {
	for _, frame := range frames {
		text += " " + frame.Lemma + ":"
		for _, a := range frame.Arguments {
			text += fmt.Sprintf(" [%s %s]", a.Label, syntaxtest.Text(s, a.Span))
		}
	}
	return text
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("the error is %v; it should say %q", err, text)
	}
}

func TestEachLearnerAndDecoderLearnsTheSample(t *testing.T) {
	forEachModel(t, func(t *testing.T, open plugin.Opener) {
		for _, options := range []string{`{}`, `{"decoder":"greedy"}`, `{"learner":"adaboost","rounds":40}`} {
			config := plugin.Config{Options: []byte(options)}
			config.Model = trained(t, open, config)
			gold := sample(70, 3)
			for i, s := range must(label(t, open, config, gold...)) {
				if got, want := show(&gold[i], s.Frames), show(&gold[i], gold[i].Frames); got != want || s.Index != i {
					t.Fatalf("%s, sentence %d:%s\nwant%s", options, s.Index, got, want)
				}
				for _, a := range s.Frames[len(s.Frames)-1].Arguments {
					if a.Label != srl.Verb && !(*a.Prob > 0.5 && *a.Prob <= 1) {
						t.Errorf("%s: %s has probability %v", options, a.Label, *a.Prob)
					}
				}
			}
		}
	})
}

func TestTheModelDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, options := range []string{`{}`, `{"learner":"adaboost","rounds":10}`} {
		var stored [2][]byte
		for i := range stored {
			runtime.GOMAXPROCS(1 + 3*i)
			stored[i] = must(train(t.Context(), model1.Open, plugin.Config{Options: []byte(options)}, sample(140, 1)))
		}
		if !bytes.Equal(stored[0], stored[1]) {
			t.Errorf("%s: the models differ", options)
		}
	}
}

func TestRolesetsForbidRoles(t *testing.T) {
	folder := filepath.Dir(write(t, "sign.xml", []byte(`<!DOCTYPE frameset SYSTEM "frameset.dtd"><frameset><predicate lemma="sign">
		<roleset id="sign.01"><aliases><alias>ink</alias></aliases><roles><role n="1"/><role n="m"/></roles></roleset>
		<roleset id="sign.02"><roles><role n="2"/></roles></roleset></predicate></frameset>`)))
	forEachModel(t, func(t *testing.T, open plugin.Opener) {
		for when, config := range map[string]plugin.Config{
			"training":  {Model: trained(t, open, plugin.Config{Rolesets: folder})},
			"labelling": {Model: trained(t, open, plugin.Config{}), Rolesets: folder},
		} {
			for lemma, allowed := range map[string]bool{"sign": false, "ink": false, "review": true} {
				s := sample(1, 3)[0]
				s.Frames[0].Lemma = lemma
				got := show(&s, must(label(t, open, config, s))[0].Frames)
				if strings.Contains(got, "ARG0") != allowed || !strings.Contains(got, "ARG1 a") {
					t.Errorf("with role sets at %s:%s", when, got)
				}
			}
		}
	})
	for folder, want := range map[string]string{
		t.TempDir(): "no .xml files", filepath.Dir(write(t, "bad.xml", []byte("<frameset>\n<a"))): "bad.xml: XML syntax error on line 2",
	} {
		_, err := train(t.Context(), model3.Open, plugin.Config{Rolesets: folder}, sample(7, 1))
		wantError(t, err, want)
	}
}

func TestAMissingLayerIsNamed(t *testing.T) {
	flat := sample(1, 1)[0].Only(srl.AllLayers &^ srl.Trees)
	forEachModel(t, func(t *testing.T, open plugin.Opener) {
		want := "needs trees, which sentence 0 lacks"
		if strings.HasSuffix(t.Name(), "model1") {
			want = "needs chunks, clauses, which"
		}
		_, err := train(t.Context(), open, plugin.Config{}, []srl.Sentence{flat})
		wantError(t, err, want)
		_, err = label(t, open, plugin.Config{Model: trained(t, open, plugin.Config{})}, flat)
		wantError(t, err, want)
	})
}

func TestRefusals(t *testing.T) {
	for options, want := range map[string]string{
		`{"learner":"svm"}`: `"linear" or "adaboost"`, `{"decoder":"viterbi"}`: `model3 has ["greedy"]`,
		`{"rounds":0}`: "at least 1", `{"depth":5}`: "depth",
	} {
		_, err := model3.Open(plugin.Config{Options: []byte(options)})
		wantError(t, err, want)
	}
	_, err := label(t, model3.Open, plugin.Config{Model: trained(t, model1.Open, plugin.Config{})})
	wantError(t, err, "this is a model1 model")
	_, err = train(t.Context(), model3.Open, plugin.Config{}, []srl.Sentence{sample(1, 1)[0].Only(srl.AllLayers &^ srl.Roles)})
	wantError(t, err, "no arguments to learn from")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if model, err := train(ctx, model3.Open, plugin.Config{}, sample(7, 1)); !errors.Is(err, context.Canceled) || len(model) > 0 {
		t.Errorf("a cancelled training wrote %d bytes, with error %v", len(model), err)
	}
}

func TestOddSentencesGetWellFormedFrames(t *testing.T) {
	const clause = "(NP the/DT crew/NN) (VP signed/VBD (NP a/DT deal/NN) "
	sentences := []srl.Sentence{
		syntaxtest.Parse("Go/VB"),
		syntaxtest.Parse("(S " + strings.Repeat(clause+") ", 200) + ")"),
		syntaxtest.Parse(strings.Repeat("(S "+clause, 200) + strings.Repeat("))", 200)),
		{Words: []string{}, Tags: []string{}, Tree: srl.Tree{}, Frames: []srl.Frame{}},
	}
	for i := range sentences {
		for token := range sentences[i].Length {
			sentences[i].Frames = append(sentences[i].Frames, srl.Frame{Predicate: token})
		}
	}
	forEachModel(t, func(t *testing.T, open plugin.Opener) {
		for i, s := range must(label(t, open, plugin.Config{Model: trained(t, open, plugin.Config{})}, sentences...)) {
			if err := s.Check(); err != nil || len(s.Frames) != sentences[i].Length || s.Frames == nil {
				t.Fatalf("sentence %d has %d frames, and error %v", i, len(s.Frames), err)
			}
			for _, frame := range s.Frames {
				if !slices.IsSortedFunc(frame.Arguments, func(later, earlier srl.Argument) int { return later.Start - earlier.End }) {
					t.Fatalf("sentence %d: arguments overlap in %v", i, frame)
				}
			}
		}
	})
}
