package syntax

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rolecall-srl/rolecall/internal/shareddata"
	"github.com/rolecall-srl/rolecall/internal/syntax/syntaxtest"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func drawSpan(t *rapid.T, within srl.Span) srl.Span {
	start := rapid.IntRange(within.Start, within.End-1).Draw(t, "start")
	return srl.Span{Start: start, End: rapid.IntRange(start+1, within.End).Draw(t, "end")}
}

var labels = rapid.SampledFrom([]string{"S", "NP", "VP", "PP", "ADVP", "TOP", "NN", "VBN", "POS", "CC", ",", "odd", ""})

// drawSentence draws any that passes Check, however odd: its chunks and clauses may cross.
func drawSentence(t *rapid.T) *srl.Sentence {
	s := &srl.Sentence{Length: rapid.IntRange(1, 12).Draw(t, "length"), Tree: srl.Tree{}}
	s.Words = rapid.SliceOfN(rapid.SampledFrom([]string{"", "a", "was", "É"}), s.Length, s.Length).Draw(t, "words")
	s.Tags = rapid.SliceOfN(labels, s.Length, s.Length).Draw(t, "tags")
	phrase := rapid.Custom(func(t *rapid.T) srl.Phrase {
		return srl.Phrase{Type: labels.Draw(t, "type"), Span: drawSpan(t, srl.Span{End: s.Length})}
	})
	for _, layer := range []*[]srl.Phrase{&s.Chunks, &s.Clauses, &s.Entities} {
		*layer = rapid.SliceOfN(phrase, 0, 4).Draw(t, "phrases")
	}
	for _, p := range rapid.SliceOfN(phrase, 0, 12).Draw(t, "tree") {
		if p.Type != "TOP" && p.Type != "" && !slices.ContainsFunc(s.Tree, func(q srl.Phrase) bool { return q.Crosses(p.Span) }) {
			s.Tree = append(s.Tree, p)
		}
	}
	slices.SortStableFunc(s.Tree, func(a, b srl.Phrase) int { return a.Compare(b.Span) })
	return s
}

func TestConstituentsAndCrossingsAgreeWithASearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSentence(t)
		span := drawSpan(t, srl.Span{End: s.Length})
		constituent, crossings := span.Len() == 1, 0
		for _, phrase := range s.Tree {
			constituent = constituent || phrase.Span == span
			if phrase.Crosses(span) {
				crossings++
			}
		}
		if v := NewView(s); v.IsConstituent(span) != constituent || v.Crossings(span) != crossings {
			t.Fatalf("constituent %v with %d crossings, want %v with %d", v.IsConstituent(span), v.Crossings(span), constituent, crossings)
		}
	})
}

func TestAReusedViewIsAsGoodAsNewWithAnyLayers(t *testing.T) {
	var reused View
	rapid.Check(t, func(t *rapid.T) {
		s := drawSentence(t).Only(srl.Layers(rapid.IntRange(0, int(srl.Words|srl.Syntax)).Draw(t, "layers")))
		span, predicate := drawSpan(t, srl.Span{End: s.Length}), rapid.IntRange(0, s.Length-1).Draw(t, "predicate")
		reused.Reset(&s)
		partial, full := NewView(&s).PartialFeatures(nil, predicate, span), NewView(&s).FullFeatures(nil, predicate, span)
		if !slices.Equal(partial, reused.PartialFeatures(nil, predicate, span)) || !slices.Equal(full, reused.FullFeatures(nil, predicate, span)) {
			t.Fatal("the features differ")
		}
		if (len(full) > 0) != (s.Tree != nil) || len(partial) > 0 && s.Layers()&(srl.Chunks|srl.Clauses|srl.Trees|srl.Entities) == 0 {
			t.Fatalf("%d partial and %d full features from %s", len(partial), len(full), s.Layers())
		}
	})
}

func TestASpanMapsToTheLargestPhraseAtItsStart(t *testing.T) {
	s := syntaxtest.Figure3()
	v := NewView(&s)
	exact, loose := v.FullFeatures(nil, 8, syntaxtest.Find(&s, "the senior league")), v.FullFeatures(nil, 8, syntaxtest.Find(&s, "the senior league will"))
	if exact[0] == loose[0] || !slices.Equal(exact[1:], loose[1:]) {
		t.Error("the features should differ just in whether the mapping is exact")
	}
	derived := s.Only(srl.Words | srl.Tags | srl.Trees)
	span := syntaxtest.Find(&s, "from the majors")
	if !slices.Equal(v.PartialFeatures(nil, 8, span), NewView(&derived).PartialFeatures(nil, 8, span)) {
		t.Error("chunks and clauses derived from the tree give other features")
	}
}

// The release's chunks come from a chunker and its trees from a parser, so they are independent answers.
func TestDerivedChunksAgreeWithCoNLL2005(t *testing.T) {
	sentences, err := format.ReadFile(shareddata.Path(t, "conll05", "devel"), format.Options{})
	if err != nil {
		t.Fatal(err)
	}
	agreed, all := 0, 0
	for _, s := range sentences {
		derived := DeriveChunks(s.Tree, s.Tags)
		for _, chunk := range s.Chunks {
			if all++; slices.Contains(derived, chunk) {
				agreed++
			}
		}
	}
	t.Logf("%d of %d", agreed, all)
	if agreed < all*85/100 {
		t.Errorf("only %d of %d chunks agree", agreed, all)
	}
}
