package syntax

import (
	"slices"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/syntax/syntaxtest"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func TestHeadChild(t *testing.T) {
	for rule, want := range map[string]int{
		"S NP VP .": 1, "S-TPC NP-SBJ VP": 1, "VP MD RB VP": 0, "VP ADVP VBN PP": 1, "VP AUX VP": 0,
		"NP DT JJ NN NNS": 3, "NP NP , NP": 0, "NP NP PP": 0, "NP NNP POS": 1, "NP PRP": 0,
		"PP IN NP": 0, "SBAR WHNP S": 0, "ADJP RB JJ PP": 1, "FRAG NP ADJP .": 1, "NEW , ODD ODD": 1,
	} {
		labels := strings.Fields(rule)
		if got := HeadChild(labels[0], labels[1:]); got != want {
			t.Errorf("%s: child %d, want %d", rule, got, want)
		}
	}
}

func TestHeadAndContentWords(t *testing.T) {
	s := syntaxtest.Parse("(S (NP (NP Ann/NNP 's/POS) firm/NN) (VP had/VBD (VP placed/VBN (NP ads/NNS) (PP in/IN (NP the/DT press/NN)))))")
	full := NewView(&s).Full()
	for text, want := range map[string]string{
		"in the press": "in press", "had placed ads in the press": "had placed", "Ann 's": "'s Ann", "Ann 's firm": "firm firm",
	} {
		n := full.Largest(syntaxtest.Find(&s, text))
		if got := s.Words[n.Head] + " " + s.Words[n.Content]; got != want {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
}

func TestVoice(t *testing.T) {
	for sentence, want := range map[string]Voice{
		"sold/VBD": Active, "has/VBZ not/RB sold/VBN": Active, "Have/VBP you/PRP sold/VBN": Active,
		"has/VBZ built/VBN and/CC sold/VBN": Active, "was/VBD built/VBN and/CC sold/VBN": Passive,
		"has/VBZ been/VBN sold/VBN": Passive, "cars/NNS sold/VBN": Passive, "to/TO just/RB sell/VB": Infinitive,
		"is/VBZ selling/VBG": Progressive, "it/PRP is/VBZ": Copulative, "the/DT sale/NN": Nonverbal,
	} {
		s := syntaxtest.Parse(sentence)
		if got := NewView(&s).Predicate(s.Length - 1).Voice; got != want {
			t.Errorf("%s: voice %d, want %d", sentence, got, want)
		}
	}
}

func show(s *srl.Sentence, phrases []srl.Phrase) (text string) {
	for _, phrase := range phrases {
		text += "[" + phrase.Type + " " + syntaxtest.Text(s, phrase.Span) + "]"
	}
	return text
}

func TestDerive(t *testing.T) {
	s := syntaxtest.Parse(`(TOP (S (NP (NP Ann/NNP 's/POS) (ADJP very/RB old/JJ) dog/NN) (VP has/VBZ (ADVP never/RB) (VP tried/VBN
		(S (VP to/TO (VP give/VB (PRT up/RP) (SBAR if/IN (S (NP it/PRP) (VP (VP sat/VBD) and/CC (VP ate/VBD (PP at/IN (NP home/NN))))))))))) ./.))`)
	want := "[NP Ann][NP 's very old dog][VP has never tried][VP to give][PRT up][SBAR if][NP it][VP sat and ate][PP at][NP home]"
	if got := show(&s, DeriveChunks(s.Tree, s.Tags)); got != want {
		t.Errorf("chunks %s\nwant   %s", got, want)
	}
	if got := DeriveClauses(s.Tree); len(got) != 4 || got[2].Span != syntaxtest.Find(&s, "if it sat and ate at home") {
		t.Errorf("clauses %s", show(&s, got))
	}
	figure := syntaxtest.Figure3()
	if got := DeriveChunks(figure.Tree, figure.Tags); !slices.Equal(got, figure.Chunks) {
		t.Errorf("the chunks of Figure 3 are %s", show(&figure, got))
	}
	if got := DeriveClauses(figure.Tree); !slices.Equal(got, figure.Clauses) {
		t.Errorf("the clauses of Figure 3 are %s", show(&figure, got))
	}
}

func TestPath(t *testing.T) {
	s := syntaxtest.Figure3()
	full := NewView(&s).Full()
	var path Path
	path.Find(full.Largest(syntaxtest.Find(&s, "the majors")), &full.Words[syntaxtest.Find(&s, "be").Start])
	var names []string
	slices.Reverse(path.Down)
	for _, n := range slices.Concat(path.Up, []*Node{path.Ancestor}, path.Down) {
		names = append(names, n.Name)
	}
	if got, want := strings.Join(names, " "), "NP PP VP NP S VP SBAR S VP VP VB"; got != want {
		t.Errorf("path %s, want %s", got, want)
	}
	if up, down := path.Count(Clause); up != 1 || down != 2 {
		t.Errorf("%d clauses up and %d down, want 1 and 2", up, down)
	}
}

func TestTokenizeKeepsTheNearest(t *testing.T) {
	s := syntaxtest.Figure3()
	var got []string
	for _, token := range NewView(&s).Partial().Tokenize(nil, syntaxtest.Find(&s, "be").Start, 3) {
		got = append(got, strings.Repeat("|", max(token.Segment, -token.Segment)-1)+syntaxtest.Text(&s, token.Span))
	}
	if want := []string{"|hope", "the senior league", "will", "their bridge", "back", "into"}; !slices.Equal(got, want) {
		t.Errorf("tokens %q, want %q", got, want)
	}
}
