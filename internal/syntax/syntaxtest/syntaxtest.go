// Package syntaxtest writes annotated sentences briefly, for tests.
package syntaxtest

import (
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Parse reads the words, tags and tree of "(S (NP Sales/NNS) (VP rose/VBD))".
func Parse(brackets string) srl.Sentence {
	s := srl.Sentence{Tree: srl.Tree{}}
	var open []int
	for field := range strings.FieldsSeq(strings.ReplaceAll(brackets, ")", " )")) {
		switch field[0] {
		case '(':
			open = append(open, len(s.Tree))
			s.Tree = append(s.Tree, srl.Phrase{Type: field[1:], Span: srl.Span{Start: s.Length}})
		case ')':
			s.Tree[open[len(open)-1]].End, open = s.Length, open[:len(open)-1]
		default:
			word, tag, _ := strings.Cut(field, "/")
			s.Words, s.Tags, s.Length = append(s.Words, word), append(s.Tags, tag), s.Length+1
		}
	}
	return s
}

// Find returns the first span that has the given words.
func Find(s *srl.Sentence, text string) srl.Span {
	words := strings.Fields(text)
	for start := range len(s.Words) - len(words) + 1 {
		if slices.Equal(s.Words[start:start+len(words)], words) {
			return srl.Span{Start: start, End: start + len(words)}
		}
	}
	panic("the sentence lacks " + text)
}

// Text joins the words of a span.
func Text(s *srl.Sentence, span srl.Span) string {
	return strings.Join(s.Words[span.Start:span.End], " ")
}

// AddFrame adds a frame whose arguments are written "A1=the plan". The first is its V.
func AddFrame(s *srl.Sentence, lemma string, arguments ...string) {
	frame := srl.Frame{Lemma: lemma}
	for _, argument := range arguments {
		label, text, _ := strings.Cut(argument, "=")
		frame.Arguments = append(frame.Arguments, srl.Argument{Label: srl.Label(label), Span: Find(s, text)})
	}
	frame.Predicate = frame.Arguments[0].Start
	srl.SortArguments(frame.Arguments)
	s.Frames = append(s.Frames, frame)
}

// Figure3 is the example of the paper's Figures 3 and 4, with its two
// analyses, and the frames of "release" and "hope".
func Figure3() srl.Sentence {
	s := Parse(`(S (NP (NP Others/NNS) ,/, (VP (ADVP just/RB) released/VBN (PP from/IN (NP the/DT majors/NNS))) ,/,)
		(VP hope/VBP (SBAR (S (NP the/DT senior/JJ league/NN) (VP will/MD (VP be/VB
			(NP (NP their/PRP$ bridge/NN) (ADVP back/RB (PP into/IN (NP the/DT big-time/NN))))))))))`)
	for _, chunk := range []string{
		"NP=Others", "ADVP=just", "VP=released", "PP=from", "NP=the majors", "VP=hope", "NP=the senior league",
		"VP=will be", "NP=their bridge", "ADVP=back", "PP=into", "NP=the big-time",
	} {
		name, text, _ := strings.Cut(chunk, "=")
		s.Chunks = append(s.Chunks, srl.Phrase{Type: name, Span: Find(&s, text)})
	}
	const hoped = "the senior league will be their bridge back into the big-time"
	s.Clauses = []srl.Phrase{{Type: "S", Span: srl.Span{End: s.Length}}, {Type: "S", Span: Find(&s, hoped)}}
	AddFrame(&s, "release", "V=released", "A1=Others", "AM-TMP=just", "A2=from the majors")
	AddFrame(&s, "hope", "V=hope", "A0=Others , just released from the majors ,", "A1="+hoped)
	return s
}
