package plugintest

import (
	"strconv"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Sample returns a few English sentences with every layer that a plugin may ask for.
func Sample() []srl.Sentence {
	return numbered([]srl.Sentence{
		parse("(S (NP The/DT committee/NN ) (VP *approved/VBD/approve (NP the/DT budget/NN ) (PP on/IN (NP Tuesday/NNP ) ) ) ./. )"),
		parse("(S (NP Sales/NNS/sale ) (VP *rose/VBD/rise (ADVP sharply/RB ) (PP in/IN (NP Lisbon/NNP ) ) ) ./. )", phrase("LOC", 4, 5)),
		parse("(S (NP She/PRP ) (VP *said/VBD/say (SBAR that/IN (S (NP the/DT bridge/NN ) (VP would/MD not/RB (VP *open/VB ) ) ) ) ) ./. )"),
		parse("(S (NP The/DT old/JJ mill/NN ) (VP was/VBD/be (VP *sold/VBN/sell (PP by/IN (NP its/PRP$ owners/NNS/owner ) ) ) ) ./. )"),
		parse("(S (NP (NP The/DT dog/NN ) (SBAR (WHNP that/WDT ) (S (VP *barked/VBD/bark ) ) ) ) (VP *chased/VBD/chase (NP a/DT red/JJ ball/NN ) ) ./. )"),
		parse("(S (NP We/PRP ) (VP *gave/VBD/give (NP the/DT students/NNS/student ) (NP a/DT map/NN ) ) ./. )"),
	}, 0)
}

type awkwardCase struct {
	name     string
	sentence srl.Sentence
}

// awkward returns what real corpora hold, and a first version forgets.
func awkward() []awkwardCase {
	return []awkwardCase{
		{"a sentence with no predicate", parse("(FRAG (NP Best/JJS wishes/NNS/wish ) )")},
		{"a sentence that is only its predicate", parse("(S (VP *Stop/VB ) )")},
		{"a sentence that ends with its predicate", parse("(S (NP It/PRP ) (VP *works/VBZ/work ) )")},
		{"a sentence with symbols", parse(`(S #/# -/HYPH "/'' (NP 50%/CD ) (VP *is/VBZ/be -LRB-/-LRB- \/SYM <b>/SYM ) )`)},
		{"a sentence that is not ASCII", parse("(S (NP 🙂/SYM cafés/NNS/café ) (VP *opened/VBD/open (PP in/IN (NP 東京/NNP ) ) ) )")},
		{"a sentence of 160 tokens", parse("(S " + strings.Repeat("(S (NP the/DT big/JJ wheel/NN ) (VP *turned/VBD/turn (NP the/DT small/JJ one/NN ) ) ) ,/, ", 20) + ")")},
	}
}

func phrase(kind string, start, end int) srl.Phrase {
	return srl.Phrase{Type: kind, Span: srl.Span{Start: start, End: end}}
}

// parse reads a tree of word/TAG/lemma, where a star marks a target, and
// derives the other layers from it.
func parse(tree string, entities ...srl.Phrase) srl.Sentence {
	s := srl.Sentence{Frames: []srl.Frame{}, TargetsOnly: true, Chunks: []srl.Phrase{}, Clauses: []srl.Phrase{}, Entities: append([]srl.Phrase{}, entities...)}
	var open []int
	chunked := -1 // the node whose own words make the latest chunk
	for item := range strings.FieldsSeq(tree) {
		top := len(open) - 1
		switch {
		case item == ")":
			s.Tree[open[top]].End, open = s.Length, open[:top]
		case item[0] == '(':
			open, s.Tree = append(open, len(s.Tree)), append(s.Tree, phrase(item[1:], s.Length, 0))
		default:
			if kind := s.Tree[open[top]].Type; open[top] == chunked {
				s.Chunks[len(s.Chunks)-1].End++
			} else if kind != "S" {
				chunked, s.Chunks = open[top], append(s.Chunks, phrase(strings.TrimPrefix(kind, "WH"), s.Length, s.Length+1))
			}
			addToken(&s, item)
		}
	}
	for _, node := range s.Tree {
		if node.Type[0] == 'S' {
			s.Clauses = append(s.Clauses, phrase("S", node.Start, node.End))
		}
	}
	s.Text, s.Offsets = s.Characters()
	s.ID = []byte(strconv.Quote(s.Words[0] + " " + s.Words[s.Length/2]))
	return s
}

func addToken(s *srl.Sentence, item string) {
	item, target := strings.CutPrefix(item, "*")
	parts := strings.Split(item, "/")
	lemma := append(parts, strings.ToLower(parts[0]))[2]
	if target {
		s.Frames = append(s.Frames, srl.Frame{Predicate: s.Length, Lemma: lemma})
	}
	s.Words, s.Tags, s.Lemmas = append(s.Words, parts[0]), append(s.Tags, parts[1]), append(s.Lemmas, lemma)
	s.Length++
}
