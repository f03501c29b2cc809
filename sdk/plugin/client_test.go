//go:build unix

package plugin

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// ask makes a request of two sentences, whose first word tells the fake what to do.
func ask(word string) Request {
	return Request{Count: 2, Sentences: []srl.Sentence{
		{Index: 0, Length: 2, Words: []string{word, "now"}},
		{Index: 1, Length: 2, Words: []string{"yes", "please"}},
	}}
}

func TestDescription(t *testing.T) {
	t.Parallel()
	command := watched(t, "well")
	command.Config = Config{Model: "m", Rolesets: "r"}
	c := launch(t, command)
	want := Description{Name: "fake", Fingerprint: "mr", Needs: srl.Words, Uses: srl.AllLayers &^ srl.Roles, Provides: srl.Tags}
	if c.Description != want || !c.Labels || !c.Annotates || !c.Trains {
		t.Errorf("got %+v", c)
	}
}

func TestGoldStaysWithTheHost(t *testing.T) {
	t.Parallel()
	request := ask("echo")
	request.Sentences[0].Frames = []srl.Frame{{Predicate: 1, Lemma: "now", Sense: "01", Arguments: []srl.Argument{{Label: "A0", Span: srl.Span{End: 1}}}}}
	reply, err := launch(t, watched(t, "well")).Label(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := reply.Sentences[0].Frames, []srl.Frame{{Predicate: 1, Lemma: "now", Arguments: []srl.Argument{}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("the plugin saw %+v", got)
	}
}

func TestUnusualAnswersThatAreRight(t *testing.T) {
	t.Parallel()
	c := launch(t, watched(t, "well"))
	for word, right := range map[string]func(Reply) bool{
		"flood":      func(r Reply) bool { return r.Sentences[0].Frames[0].Arguments[0].Label == "A0" },
		"end":        func(r Reply) bool { return r.End && len(r.Sentences) == 1 },
		"retokenize": func(r Reply) bool { return r.Sentences[0].Length == 3 && r.Sentences[0].Words[2] == "ize" },
	} {
		if reply, err := c.Label(t.Context(), ask(word)); err != nil || !right(reply) {
			t.Errorf("%s: got %+v, %v", word, reply, err)
		}
	}
	if kept := len(c.process.output.take()); kept > 2*tailBytes {
		t.Errorf("the host kept %d bytes of the flood", kept)
	}
}

func TestWrongAnswersAreRefusedAndThePluginLives(t *testing.T) {
	t.Parallel()
	c := launch(t, watched(t, "well"))
	for word, want := range map[string]string{
		"fail":     "too hard",
		"fatal":    "no model",
		"skip":     "sentence 2 came where sentence 1 was due",
		"reorder":  "sentence 2 came where sentence 1 was due",
		"short":    "1 sentences came for the 2 asked",
		"extra":    "3 sentences came for the 2 asked",
		"length":   "has 2 tokens, and its answer has 9",
		"span":     "end 99 is not a span of the 2 tokens",
		"wrap":     "is not a span",
		"nan":      "probability NaN",
		"negative": "is not between 0 and 1",
		"infinite": "NaN or infinite",
	} {
		reply, err := c.Label(t.Context(), ask(word))
		if failure := expectError(t, err, want); failure.Dead || failure.Fatal != (word == "fatal") || failure.Invalid == (word == "fail" || word == "fatal") || reply.Sentences != nil {
			t.Errorf("%s: got %+v and %#v", word, reply, failure)
		}
	}
}

func TestDeaths(t *testing.T) {
	for word, want := range map[string][]string{
		"exit":   {"crashed (exit status 7)", "last words"},
		"panic":  {"crashed (exit status 2)", "panic: out of cheese"},
		"hang":   {"no answer in 300ms"},
		"freeze": {"no answer in 300ms"},
	} {
		t.Run(word, func(t *testing.T) {
			t.Parallel()
			c := launch(t, watched(t, "well"))
			if _, err := c.Label(t.Context(), ask("spawn")); err != nil {
				t.Fatal(err)
			}
			if len(want) == 1 {
				c.command.Timeout = impatient
			}
			_, err := c.Label(t.Context(), ask(word))
			if failure := expectError(t, err, want...); !failure.Dead || failure.Fatal {
				t.Errorf("got %#v", failure)
			}
			if _, err := c.Label(t.Context(), ask("echo")); !expectError(t, err).Dead {
				t.Errorf("the next call got %v", err)
			}
		})
	}
}

func TestMessageLimit(t *testing.T) {
	t.Parallel()
	c := launch(t, watched(t, "well"))
	if _, err := c.Label(t.Context(), ask(strings.Repeat("x", 5<<20))); err != nil {
		t.Errorf("a request over gRPC's default limit: %v", err)
	}
	_, err := c.Label(t.Context(), ask(strings.Repeat("x", MaxMessage)))
	if failure := expectError(t, err, "limit of 64 MiB"); failure.Dead || failure.Fatal {
		t.Errorf("the host must be free to split the batch: %#v", failure)
	}
}

func TestFuncOnlyLabels(t *testing.T) {
	t.Parallel()
	command := watched(t, "well")
	command.Config.Options = []byte(`{"load":"function"}`)
	c := launch(t, command)
	if reply, err := c.Label(t.Context(), ask("any")); err != nil || len(reply.Sentences) != 2 || c.Inputs() != srl.Words|srl.Targets {
		t.Errorf("sent %v, got %+v, %v", c.Inputs(), reply, err)
	}
	_, err := c.Annotate(t.Context(), ask("any").Sentences, srl.Tags)
	if !expectError(t, err, "cannot annotate").Fatal || c.Annotates {
		t.Error("it claims to annotate")
	}
	if err := c.Train(t.Context(), Training{}, &bytes.Buffer{}); !expectError(t, err, "cannot be trained").Fatal || c.Trains {
		t.Error("it claims to train")
	}
}

func TestAnnotate(t *testing.T) {
	t.Parallel()
	c := launch(t, watched(t, "well"))
	got, err := c.Annotate(t.Context(), append(ask("tag").Sentences[:1], srl.Sentence{Index: 1, Text: "a|bc"}), srl.Tags)
	want := []srl.Sentence{
		{Index: 0, Length: 2, Words: []string{"tag", "now"}, Tags: []string{"TAG", "NOW"}},
		{Index: 1, Length: 1, Words: []string{"a"}, Tags: []string{"A"}, Text: "a", Offsets: []srl.Span{{End: 1}}},
		{Index: 1, Length: 1, Words: []string{"bc"}, Tags: []string{"BC"}, Text: "bc", Origin: 2, Offsets: []srl.Span{{End: 2}}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for word, want := range map[string]string{"drop": "must come back as one sentence", "mistag": "sentence 1: 1 tags for 2 tokens"} {
		_, err := c.Annotate(t.Context(), ask(word).Sentences, srl.Tags)
		_ = expectError(t, err, want)
	}
}

func TestTrain(t *testing.T) {
	t.Parallel()
	c := launch(t, watched(t, "well"))
	gold := srl.Sentence{Length: 2, Frames: []srl.Frame{{Predicate: 1, Arguments: []srl.Argument{{Label: "A3", Span: srl.Span{End: 1}}}}}}
	var model bytes.Buffer
	steps := 0
	c.command.Timeout = 2 * time.Second // less than the whole takes, and more than any silence
	err := c.Train(t.Context(), Training{
		Train: slices.Repeat([]srl.Sentence{gold}, 1000), HeldOut: slices.Repeat([]srl.Sentence{gold}, 300), Seed: 25,
		Progress: func(stage string, done, total int) {
			if steps++; stage != "learning" || done != steps || total != 25 {
				t.Errorf("step %d is %s %d/%d", steps, stage, done, total)
			}
		},
	}, &model)
	if want := "1000 300 A3" + strings.Repeat(".", 5<<20); err != nil || steps != 25 || model.String() != want {
		t.Errorf("after %d steps, a model of %d bytes, %.20q: %v", steps, model.Len(), model.String(), err)
	}
	_ = expectError(t, c.Train(t.Context(), Training{}, &model), "nothing to learn from")
}
