package tagger

import (
	"slices"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/internal/syntax/syntaxtest"
	"github.com/rolecall-srl/rolecall/plugins/internal/labeler"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// tagged returns the tokens of a frame, each with its gold tag.
func tagged(s *srl.Sentence, frame *srl.Frame, full bool) (tokens []string) {
	t, view := &tagger{full: full}, syntax.NewView(s)
	sites := t.Propose(&labeler.Target{View: view, Partner: -1, Predicate: view.Predicate(frame.Predicate)})
	for i, class := range t.Gold(nil, frame.Arguments) {
		tag := "O"
		if class.Inside {
			tag = "I-" + string(class.Role.Name)
		} else if class.Role != nil {
			tag = "B-" + string(class.Role.Name)
		}
		tokens = append(tokens, tag+" "+syntaxtest.Text(s, sites[i].Span))
	}
	return tokens
}

func TestFigure4(t *testing.T) {
	const hoped = "the senior league will be their bridge back into the big-time"
	s := syntaxtest.Figure3()
	release, hope := &s.Frames[0], &s.Frames[1]
	for column, c := range map[string]struct {
		frame *srl.Frame
		full  bool
		want  []string
	}{
		"release-PP": {release, false, []string{"B-A1 Others", "O ,", "B-AM-TMP just", "B-A2 from", "I-A2 the majors", "O ,", "O hope", "O " + hoped}},
		"release-FP": {release, true, []string{"B-A1 Others", "O ,", "B-AM-TMP just", "B-A2 from the majors", "O ,", "O hope " + hoped}},
		"hope-PP":    {hope, false, []string{"B-A0 Others", "I-A0 ,", "I-A0 just", "I-A0 released", "I-A0 from", "I-A0 the majors", "I-A0 ,", "B-A1 " + hoped}},
		"hope-FP":    {hope, true, []string{"B-A0 Others , just released from the majors ,", "B-A1 " + hoped}},
	} {
		if got := tagged(&s, c.frame, c.full); !slices.Equal(got, c.want) {
			t.Errorf("%s: %q\nwant %q", column, got, c.want)
		}
	}
}

func TestAnArgumentThatCutsATokenIsNotLearned(t *testing.T) {
	s := syntaxtest.Parse("(S (NP We/PRP) (VP saw/VBD (NP it/PRP) (PP in/IN (NP May/NNP) today/NN)))")
	syntaxtest.AddFrame(&s, "see", "V=saw", "A0=We", "A1=it in May")
	if got, want := tagged(&s, &s.Frames[0], true), []string{"B-A0 We", "O it", "O in May today"}; !slices.Equal(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
}

func TestAnAdjectiveCanTakePartOfAVerbGroup(t *testing.T) {
	s := syntaxtest.Parse("(S (NP It/PRP) (VP is/VBZ not/RB (ADJP easy/JJ)))")
	syntaxtest.AddFrame(&s, "easy", "V=easy", "A1=It", "AM-NEG=not")
	if got, want := tagged(&s, &s.Frames[0], false), []string{"B-A1 It", "O is", "B-AM-NEG not"}; !slices.Equal(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
}
