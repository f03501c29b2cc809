package syntax_test

import (
	"flag"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

var (
	split     = flag.String("split", "test", "the split to measure accuracy on")
	modelPath = flag.String("model", "", "the model to measure, in place of the shipped one")
)

// A tally compares lists of found and right things, sentence by sentence.
type tally struct{ right, found, matched int }

func add[T comparable](t *tally, right, found []T) {
	left := map[T]int{}
	for _, thing := range right {
		left[thing]++
	}
	for _, thing := range found {
		if left[thing]--; left[thing] >= 0 {
			t.matched++
		}
	}
	t.right, t.found = t.right+len(right), t.found+len(found)
}

func (c tally) require(t *testing.T, name string, least float64) {
	t.Helper()
	matched := 100 * float64(c.matched)
	f1 := 2 * matched / float64(c.right+c.found)
	t.Logf("%-22s precision %.2f, recall %.2f, F1 %.2f of %d", name, matched/float64(c.found), matched/float64(c.right), f1, c.right)
	if !(f1 >= least) {
		t.Errorf("%s: F1 is %.2f, below %v", name, f1, least)
	}
}

type placed struct {
	at   int
	text string
}

func each(layer []string, normal func(string) string) (all []placed) {
	for i, text := range layer {
		all = append(all, placed{i, normal(text)})
	}
	return all
}

func predicates(frames []srl.Frame, named bool) (all []placed) {
	for _, frame := range frames {
		if all = append(all, placed{at: frame.Predicate}); named {
			all[len(all)-1].text = frame.Lemma
		}
	}
	return all
}

func only(sentences []srl.Sentence, layers srl.Layers) []srl.Sentence {
	kept := make([]srl.Sentence, len(sentences))
	for i := range sentences {
		kept[i] = sentences[i].Only(layers)
	}
	return kept
}

func TestAccuracyFromWords(t *testing.T) {
	gold := treebank(t, *split)
	var tags, brackets, chunks, clauses, targets, rolesets tally
	for i, s := range annotate(t, open(t, *modelPath), everything, only(gold, srl.Words)...) {
		g := gold[i]
		add(&tags, each(g.Tags, strings.ToUpper), each(s.Tags, strings.ToUpper))
		add(&brackets, g.Tree[1:], s.Tree[1:]) // the root is always right
		add(&chunks, syntax.DeriveChunks(g.Tree, g.Tags), s.Chunks)
		add(&clauses, syntax.DeriveClauses(g.Tree), s.Clauses)
		add(&targets, predicates(g.Frames, false), predicates(s.Frames, false))
		add(&rolesets, predicates(g.Frames, true), predicates(s.Frames, true))
	}
	tags.require(t, "tags", 93.5)
	brackets.require(t, "labelled brackets", 80)
	chunks.require(t, "chunks", 88)
	clauses.require(t, "clauses", 80)
	targets.require(t, "predicates", 90)
	rolesets.require(t, "predicates with lemma", 88)
}

func TestAccuracyOfLemmas(t *testing.T) {
	gold := slices.Concat(documents(t, *split)...)
	var lemmas tally
	for i, s := range annotate(t, open(t, *modelPath), srl.Lemmas, only(gold, srl.Words)...) {
		add(&lemmas, each(gold[i].Lemmas, strings.ToLower), each(s.Lemmas, strings.ToLower))
	}
	lemmas.require(t, "lemmas", 95)
}

// spans places tokens and sentences by counting the characters that are not white space.
func spans(sentences []srl.Sentence) (tokens, wholes []srl.Span) {
	at := 0
	for _, s := range sentences {
		start := at
		for _, word := range s.Words {
			length := len(slices.DeleteFunc([]rune(word), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }))
			tokens, at = append(tokens, srl.Span{Start: at, End: at + length}), at+length
		}
		wholes = append(wholes, srl.Span{Start: start, End: at})
	}
	return tokens, wholes
}

func TestAccuracyFromText(t *testing.T) {
	var tokens, sentences tally
	for _, document := range documents(t, *split) {
		var texts []string
		for _, s := range document {
			texts = append(texts, s.Text)
		}
		rightTokens, rightSentences := spans(document)
		foundTokens, foundSentences := spans(annotate(t, open(t, ""), srl.Words, srl.Sentence{Text: strings.Join(texts, " ")}))
		add(&tokens, rightTokens, foundTokens)
		add(&sentences, rightSentences, foundSentences)
	}
	tokens.require(t, "tokens", 98)
	sentences.require(t, "sentences", 65)
}

func BenchmarkAnnotate(b *testing.B) {
	var texts []srl.Sentence
	for _, s := range slices.Concat(documents(b, *split)...) {
		texts = append(texts, s.Only(srl.Text))
	}
	system := open(b, *modelPath)
	annotate(b, system, everything, texts[0])
	for b.Loop() {
		_, err := system.Annotate(b.Context(), texts, everything)
		must(b, err)
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(texts)), "µs/sentence")
}

func BenchmarkColdSentence(b *testing.B) {
	for b.Loop() {
		annotate(b, open(b, *modelPath), everything, srl.Sentence{Text: "The committee rejected the plan on Monday."})
	}
}
