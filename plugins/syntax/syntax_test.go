package syntax_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/plugins/syntax"
	"github.com/rolecall-srl/rolecall/plugins/syntax/segment"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

const everything = srl.Words | srl.Offsets | srl.Tags | srl.Lemmas | srl.Chunks | srl.Clauses | srl.Trees | srl.Targets

type pipeline interface {
	plugin.System
	plugin.Annotator
	plugin.Trainer
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func open(tb testing.TB, model string) pipeline {
	tb.Helper()
	system, err := syntax.Open(plugin.Config{Model: model})
	must(tb, err)
	return system.(pipeline)
}

func annotate(tb testing.TB, system pipeline, want srl.Layers, sentences ...srl.Sentence) []srl.Sentence {
	tb.Helper()
	annotated, err := system.Annotate(tb.Context(), sentences, want)
	must(tb, err)
	for _, s := range annotated {
		must(tb, s.Check())
		if !s.Layers().Has(want) {
			tb.Fatalf("sentence %d lacks %v", s.Index, want&^s.Layers())
		}
	}
	return annotated
}

func given(words string) srl.Sentence {
	fields := strings.Fields(words)
	return srl.Sentence{Length: len(fields), Words: fields}
}

func phrase(name string, start, end int) srl.Phrase {
	return srl.Phrase{Type: name, Span: srl.Span{Start: start, End: end}}
}

func TestTextToEveryLayer(t *testing.T) {
	text := srl.Sentence{Index: 7, ID: []byte(`"x"`), Origin: 100, Text: "Café! The committee rejected the plan."}
	found := annotate(t, open(t, ""), everything, text)
	equal(t, "the first sentence's frames", found[0].Frames, []srl.Frame{})
	equal(t, "the rest", found[1:], []srl.Sentence{{
		Index: 7, ID: text.ID, Length: 6, Text: "The committee rejected the plan.", Origin: 106,
		Offsets: []srl.Span{{End: 3}, {Start: 4, End: 13}, {Start: 14, End: 22}, {Start: 23, End: 26}, {Start: 27, End: 31}, {Start: 31, End: 32}},
		Words:   strings.Fields("The committee rejected the plan ."),
		Tags:    strings.Fields("DT NN VBD DT NN ."),
		Lemmas:  strings.Fields("the committee reject the plan ."),
		Chunks:  []srl.Phrase{phrase("NP", 0, 2), phrase("VP", 2, 3), phrase("NP", 3, 5)},
		Clauses: []srl.Phrase{phrase("S", 0, 6)},
		Tree:    srl.Tree{phrase("TOP", 0, 6), phrase("S", 0, 6), phrase("NP", 0, 2), phrase("VP", 2, 5), phrase("NP", 3, 5)},
		Frames:  []srl.Frame{{Predicate: 2, Lemma: "reject"}, {Predicate: 4, Lemma: "plan"}}, TargetsOnly: true,
	}})
}

func TestAddsOnlyWhatIsWanted(t *testing.T) {
	system, s := open(t, ""), given("She said that prices fell .")
	whole := annotate(t, system, everything, s)[0]
	for _, layer := range []srl.Layers{srl.Tags, srl.Lemmas, srl.Chunks, srl.Clauses, srl.Trees, srl.Targets} {
		equal(t, layer.String(), annotate(t, system, layer, s)[0], whole.Only(srl.Words|layer))
	}
}

func TestKeepsWhatIsGiven(t *testing.T) {
	s := given("Her decision picked it up")
	s.Tags, s.Tree, s.Chunks = strings.Fields("X NN VBD X RP"), srl.Tree{phrase("Y", 0, 5)}, []srl.Phrase{}
	s.Frames, s.TargetsOnly = []srl.Frame{{Predicate: 1}, {Predicate: 2}, {Predicate: 3, Lemma: "mine"}}, true
	found := annotate(t, open(t, ""), everything, s)[0]
	const kept = srl.Tags | srl.Trees | srl.Chunks
	equal(t, "layers", found.Only(kept), s.Only(kept))
	equal(t, "frames", found.Frames, []srl.Frame{{Predicate: 1, Lemma: "decide"}, {Predicate: 2, Lemma: "pick_up"}, {Predicate: 3, Lemma: "mine"}})
	equal(t, "the caller's frame", s.Frames[0].Lemma, "")
}

func TestBatchingChangesNothing(t *testing.T) {
	system, sentences := open(t, ""), only(treebank(t, "dev")[:150], srl.Words)
	for i, together := range annotate(t, system, everything, sentences...) {
		equal(t, "a sentence alone", annotate(t, system, everything, sentences[i])[0], together)
	}
}

func TestAwkwardText(t *testing.T) {
	system := open(t, "")
	for text, sentences := range map[string]int{
		"": 0, " \n\t\x00": 0, "👩‍👩‍👧 🇫🇷": 1, "https://example.org/a?b=c.": 1, "今日は晴れ。明日は雨。": 2, "مرحبا بالعالم": 1, "bad \xff\xfe bytes": 1,
		strings.Repeat("x", 1<<20): 1, strings.Repeat("I think ", segment.MaxTokens): 2, strings.Repeat("(", segment.MaxTokens): 1,
	} {
		equal(t, "sentences in "+text[:min(len(text), 20)], len(annotate(t, system, everything, srl.Sentence{Text: text})), sentences)
	}
	annotate(t, system, srl.Syntax&^srl.Entities|srl.Targets, srl.Sentence{Words: []string{}}, srl.Sentence{Length: 1, Words: []string{""}})
}

func TestLongestSentence(t *testing.T) {
	system, s := open(t, ""), given(strings.Repeat("the old dog near the big red barn barked ;\n", srl.MaxTokens/10))
	found := annotate(t, system, srl.Trees|srl.Chunks, s)[0]
	equal(t, "the root", found.Tree[0], phrase("TOP", 0, srl.MaxTokens))
	if last := phrase("NP", srl.MaxTokens-6, srl.MaxTokens-2); !slices.Contains(found.Tree, last) || !slices.Contains(found.Chunks, last) {
		t.Errorf("the last noun phrase, %v, is missing", last)
	}
	_, err := system.Annotate(t.Context(), []srl.Sentence{given(strings.Repeat("She ran . ", srl.MaxFrames+100))}, srl.Targets)
	failsWith(t, err, "over the limit")
}

func failsWith(t *testing.T, err error, message string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), message) {
		t.Errorf("got error %v, want one that says %q", err, message)
	}
}

func TestRefusals(t *testing.T) {
	_, err := syntax.Open(plugin.Config{Options: []byte(`{"beam":4}`)})
	failsWith(t, err, "beam")

	missing := open(t, filepath.Join(t.TempDir(), "missing"))
	annotate(t, missing, srl.Words|srl.Offsets, srl.Sentence{Text: "Tokens need no model."})
	_, err = missing.Annotate(t.Context(), []srl.Sentence{given("Tags do")}, srl.Tags)
	equal(t, "a missing model is reported", errors.Is(err, os.ErrNotExist), true)

	_, err = missing.Annotate(t.Context(), []srl.Sentence{{Length: 3}}, srl.Tags)
	failsWith(t, err, "neither words nor text")

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = open(t, "").Annotate(cancelled, []srl.Sentence{given("Stop")}, srl.Tags)
	equal(t, "the error once cancelled", err, context.Canceled)
}
