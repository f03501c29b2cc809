package format

import (
	"slices"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// details is a set of the things in a sentence that are finer than its layers.
type details uint8

const (
	senses details = 1 << iota
	probabilities
	scores
	systems
	spaces
	unannotated

	allDetails = unannotated<<1 - 1
)

var detailNames = []string{
	"senses", "probabilities", "scores", "system names",
	"white space inside words and labels", "which sentences are not annotated",
}

// Loses names what writing s in this format would drop.
func (f *Format) Loses(s *srl.Sentence) []string {
	lost := (s.Layers() &^ f.Holds).Names()
	dropped := f.detailsOf(s) &^ f.keeps
	for i, name := range detailNames {
		if dropped&(1<<i) != 0 {
			lost = append(lost, name)
		}
	}
	return lost
}

func (f *Format) detailsOf(s *srl.Sentence) details {
	var found details
	note := func(detail details, present bool) {
		if present {
			found |= detail
		}
	}
	spaced := func(text string) bool { return asCell(text) != text }
	note(unannotated, !s.Annotated())
	note(spaces, f.Holds.Has(srl.Words) && slices.ContainsFunc(s.Words, spaced))
	for _, frame := range s.Frames {
		note(senses, frame.Sense != "")
		note(spaces, frame.Lemma != "" && spaced(frame.Lemma))
		for _, argument := range frame.Arguments {
			note(probabilities, argument.Prob != nil)
			note(scores, len(argument.Scores) > 0)
			note(systems, len(argument.Systems) > 0)
			note(spaces, spaced(string(argument.Label)))
		}
	}
	return found
}
