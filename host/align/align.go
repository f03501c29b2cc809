// Package align maps a system's frames onto the tokens of a corpus, when the
// system has tokens of its own or answers with characters or bare text.
package align

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Needed reports whether the answer's tokens differ from the reference's.
func Needed(reference, answer *srl.Sentence) bool {
	switch {
	case reference.Length != answer.Length:
		return true
	case reference.Words != nil && answer.Words != nil:
		return !slices.Equal(reference.Words, answer.Words)
	case reference.Offsets != nil && answer.Offsets != nil:
		return reference.Text != answer.Text || !slices.Equal(reference.Offsets, answer.Offsets)
	}
	return false
}

// Onto returns the answer's frames on the reference's tokens, and how many
// predicates and arguments it dropped for having no place there. Both sentences
// must pass Check, and neither is changed. Where there is nothing to map, the
// result is answer.Frames itself.
func Onto(reference, answer *srl.Sentence) (frames []srl.Frame, unplaced int, err error) {
	retokenized := Needed(reference, answer)
	if !retokenized && !quoted(answer.Frames) {
		return answer.Frames, 0, nil
	}
	p, err := newPlacer(reference, answer, retokenized)
	if err != nil || answer.Frames == nil {
		return nil, 0, err
	}
	frames = make([]srl.Frame, 0, len(answer.Frames))
	// Bare text goes last, so that it takes only the tokens that nothing else has claimed.
	for _, bare := range []bool{false, true} {
		for i := range answer.Frames {
			if frame := &answer.Frames[i]; isBare(frame.Quote) == bare {
				frames = p.appendFrame(frames, frame)
			}
		}
	}
	slices.SortFunc(frames, func(a, b srl.Frame) int { return cmp.Compare(a.Predicate, b.Predicate) })
	return frames, p.unplaced, nil
}

func quoted(frames []srl.Frame) bool {
	for i := range frames {
		if frames[i].Quote != nil {
			return true
		}
		for j := range frames[i].Arguments {
			if frames[i].Arguments[j].Quote != nil {
				return true
			}
		}
	}
	return false
}

func isBare(quote *srl.Quote) bool { return quote != nil && quote.Chars.Len() < 1 }

func newPlacer(reference, answer *srl.Sentence, retokenized bool) (*placer, error) {
	p := &placer{
		reference: newText(reference), answer: newText(answer), retokenized: retokenized,
		targets: make([]bool, reference.Length), taken: make([]bool, reference.Length),
		found: map[string][]claim{},
	}
	for _, frame := range reference.Frames {
		if frame.Quote == nil {
			p.targets[frame.Predicate] = true
		}
	}
	counts := answer.Length > 0 || answer.Words != nil
	switch {
	case retokenized && counts && (p.reference.tokens == nil || p.answer.tokens == nil):
		return nil, fmt.Errorf("it has %d tokens where %d are expected, and without the words of both they cannot be aligned; check that the two cover the same text", answer.Length, reference.Length)
	case p.reference.tokens == nil && p.answer.tokens != nil:
		p.reference = p.answer // the tokens are the same, and only the answer spells them out
	case p.reference.tokens == nil && len(answer.Frames) > 0:
		return nil, fmt.Errorf("it quotes text, but the %d tokens that it must be placed on have no words; give a corpus with words", reference.Length)
	case p.reference.tokens == nil:
		return p, nil
	case p.answer.tokens == nil && answer.Text == "":
		p.answer = p.reference
	}
	var err error
	p.mapping, err = match(p.answer, p.reference)
	return p, err
}
