package srl_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func TestCheckAcceptsWhatSystemsProduce(t *testing.T) {
	s := full()
	s.Frames = append(s.Frames, srl.Frame{Quote: &srl.Quote{Text: "ran"}}, srl.Frame{Predicate: 0, Arguments: []srl.Argument{
		argument("A0", 0, 2), argument("A0", 0, 1), argument("C-A1", 1, 2), {Label: "A2", Quote: &srl.Quote{Text: "Zoë"}},
		{Label: "C-ARG3", Span: span(0, 1), Prob: new(1.00001), Scores: map[srl.Label]float64{"A3": -2}},
	}})
	if err := s.Check(); err != nil {
		t.Error(err)
	}
	if score, ok := s.Frames[2].Arguments[4].OwnScore(); score != -2 || !ok {
		t.Error(score, ok)
	}
}

func TestCheckRefuses(t *testing.T) {
	node := func(start, end int) srl.Phrase { return srl.Phrase{Type: "X", Span: span(start, end)} }
	for want, spoil := range map[string]func(s *srl.Sentence, a *srl.Argument){
		"the length is -1":   func(s *srl.Sentence, _ *srl.Argument) { s.Length = -1 },
		"tokens is over":     func(s *srl.Sentence, _ *srl.Argument) { s.Length = srl.MaxTokens + 1 },
		"predicates is over": func(s *srl.Sentence, _ *srl.Argument) { s.Frames = make([]srl.Frame, srl.MaxFrames+1) },
		"arguments, over": func(s *srl.Sentence, _ *srl.Argument) {
			s.Frames[0].Arguments = make([]srl.Argument, srl.MaxArguments+1)
		},
		"1 tags for 2 tokens":    func(s *srl.Sentence, _ *srl.Argument) { s.Tags = s.Tags[:1] },
		"outside the text of 8":  func(s *srl.Sentence, _ *srl.Argument) { s.Offsets[1].End = 9 },
		"out of order":           func(s *srl.Sentence, _ *srl.Argument) { slices.Reverse(s.Offsets) },
		`chunk "X"`:              func(s *srl.Sentence, _ *srl.Argument) { s.Chunks = []srl.Phrase{node(1, 1)} },
		"does not nest":          func(s *srl.Sentence, _ *srl.Argument) { s.Tree = srl.Tree{node(0, 1), node(0, 2)} },
		"deeper than":            func(s *srl.Sentence, _ *srl.Argument) { s.Tree = slices.Repeat(s.Tree, srl.MaxTreeDepth+1) },
		"predicate 2 is outside": func(s *srl.Sentence, _ *srl.Argument) { s.Frames[0].Predicate = 2 },
		"predicate 1 has two": func(s *srl.Sentence, _ *srl.Argument) {
			s.Frames = append(s.Frames, srl.Frame{}, srl.Frame{Predicate: 1})
		},
		"end 3 is not a span": func(_ *srl.Sentence, a *srl.Argument) { a.End = 3 },
		"start -1":            func(_ *srl.Sentence, a *srl.Argument) { a.Start = -1 },
		"a label is":          func(_ *srl.Sentence, a *srl.Argument) { a.Label = "" },
		"printable":           func(_ *srl.Sentence, a *srl.Argument) { a.Label = "A\n0" },
		"probability NaN":     func(_ *srl.Sentence, a *srl.Argument) { a.Prob = new(math.NaN()) },
		"probability 1.5":     func(_ *srl.Sentence, a *srl.Argument) { a.Prob = new(1.5) },
		"NaN or infinite":     func(_ *srl.Sentence, a *srl.Argument) { a.Scores = map[srl.Label]float64{"A0": math.Inf(1)} },
		"scores lack its own": func(_ *srl.Sentence, a *srl.Argument) { a.Scores = map[srl.Label]float64{"A1": 1} },
	} {
		s := full()
		spoil(&s, &s.Frames[0].Arguments[0])
		if err := s.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
