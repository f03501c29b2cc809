package srl

import (
	"errors"
	"fmt"
	"math"
	"unicode"
)

// Limits on one sentence, far above real text.
const (
	MaxTokens    = 10_000
	MaxFrames    = 1_000
	MaxArguments = 1_000 // in one frame
	MaxTreeDepth = 1_000
	MaxLabel     = 100 // bytes
)

// Check reports the first thing that makes s unusable. It accepts what real
// systems produce: repeated roles, overlaps, and pieces with no base.
func (s *Sentence) Check() error {
	switch {
	case s.Length < 0:
		return fmt.Errorf("the length is %d", s.Length)
	case s.Length > MaxTokens:
		return fmt.Errorf("%d tokens is over the limit of %d in a sentence; split it", s.Length, MaxTokens)
	case len(s.Frames) > MaxFrames:
		return fmt.Errorf("%d predicates is over the limit of %d in a sentence; split it", len(s.Frames), MaxFrames)
	}
	if err := s.checkSyntax(); err != nil {
		return err
	}
	last := -1
	for i := range s.Frames {
		frame := &s.Frames[i]
		if frame.Quote == nil {
			if frame.Predicate < 0 || frame.Predicate >= s.Length {
				return fmt.Errorf("predicate %d is outside the %d tokens, which count from 0", frame.Predicate, s.Length)
			}
			if frame.Predicate <= last && repeats(s.Frames[:i], frame.Predicate) {
				return fmt.Errorf("predicate %d has two frames; merge them or drop one", frame.Predicate)
			}
			last = max(last, frame.Predicate)
		}
		if len(frame.Arguments) > MaxArguments {
			return fmt.Errorf("predicate %d has %d arguments, over the limit of %d", frame.Predicate, len(frame.Arguments), MaxArguments)
		}
		for j := range frame.Arguments {
			if err := frame.Arguments[j].check(s.Length); err != nil {
				return fmt.Errorf("predicate %d, argument %.*q: %w", frame.Predicate, MaxLabel, frame.Arguments[j].Label, err)
			}
		}
	}
	return nil
}

func repeats(frames []Frame, predicate int) bool {
	for i := range frames {
		if frames[i].Quote == nil && frames[i].Predicate == predicate {
			return true
		}
	}
	return false
}

func (s *Sentence) checkSyntax() error {
	if s.Layers()&(Words|Offsets|Syntax) == 0 {
		return nil
	}
	for _, err := range [...]error{
		checkTokens("words", s.Words, s.Length), checkTokens("tags", s.Tags, s.Length),
		checkTokens("lemmas", s.Lemmas, s.Length), checkTokens("offsets", s.Offsets, s.Length),
		checkPhrases("chunk", s.Chunks, s.Length), checkPhrases("clause", s.Clauses, s.Length),
		checkPhrases("entity", s.Entities, s.Length), checkPhrases("tree node", s.Tree, s.Length),
		checkOffsets(s.Offsets, s.Text), checkTree(s.Tree),
	} {
		if err != nil {
			return err
		}
	}
	return nil
}

func checkTokens[T any](name string, layer []T, length int) error {
	if layer != nil && len(layer) != length {
		return fmt.Errorf("%d %s for %d tokens; give one for each token", len(layer), name, length)
	}
	return nil
}

func checkPhrases(kind string, phrases []Phrase, length int) error {
	for _, phrase := range phrases {
		if err := phrase.check(length); err != nil {
			return fmt.Errorf("%s %q: %w", kind, phrase.Type, err)
		}
	}
	return nil
}

func checkOffsets(offsets []Span, text string) error {
	if offsets == nil {
		return nil
	}
	characters, previous := len([]rune(text)), 0
	for i, offset := range offsets {
		if offset.Start < previous || offset.End < offset.Start || offset.End > characters {
			return fmt.Errorf("token %d is at characters %d to %d, out of order or outside the text of %d", i, offset.Start, offset.End, characters)
		}
		previous = offset.Start
	}
	return nil
}

func checkTree(tree Tree) error {
	var open []Span
	for i, node := range tree {
		for len(open) > 0 && open[len(open)-1].End <= node.Start {
			open = open[:len(open)-1]
		}
		if i > 0 && node.Start < tree[i-1].Start || len(open) > 0 && !open[len(open)-1].Contains(node.Span) {
			return fmt.Errorf("tree node %q at %d to %d does not nest; list each phrase before the phrases inside it", node.Type, node.Start, node.End)
		}
		if open = append(open, node.Span); len(open) > MaxTreeDepth {
			return fmt.Errorf("the tree is deeper than the limit of %d", MaxTreeDepth)
		}
	}
	return nil
}

func (s Span) check(length int) error {
	if s.Start < 0 || s.End <= s.Start || s.End > length {
		return fmt.Errorf("start %d, end %d is not a span of the %d tokens; they count from 0 and the end is exclusive", s.Start, s.End, length)
	}
	return nil
}

func (a *Argument) check(length int) error {
	if a.Label == "" || len(a.Label) > MaxLabel || hasControl(string(a.Label)) {
		return fmt.Errorf("a label is 1 to %d bytes of printable text", MaxLabel)
	}
	if a.Prob != nil && !(*a.Prob >= 0 && *a.Prob <= 1+probSlack) {
		return fmt.Errorf("probability %v is not between 0 and 1; give raw activations as scores", *a.Prob)
	}
	if a.Scores != nil {
		if err := a.checkScores(); err != nil {
			return err
		}
	}
	if a.Quote != nil {
		return nil
	}
	return a.Span.check(length)
}

func hasControl(text string) bool {
	for _, r := range text {
		if (r < ' ' || r > '~') && unicode.IsControl(r) {
			return true
		}
	}
	return false
}

// probSlack allows for a probability that was rounded up in single precision.
const probSlack = 1e-4

func (a *Argument) checkScores() error {
	for _, score := range a.Scores {
		if math.IsNaN(score) || math.IsInf(score, 0) {
			return errors.New("a score is NaN or infinite")
		}
	}
	if _, ok := a.OwnScore(); !ok && len(a.Scores) > 0 {
		return errors.New("its scores lack its own label")
	}
	return nil
}

// OwnScore returns the raw score of the argument's label, in any spelling.
func (a *Argument) OwnScore() (float64, bool) {
	role := a.Label.Role()
	for _, role := range []*Role{role, role.Continues} {
		best, found := math.Inf(-1), false
		for label, score := range a.Scores {
			if label.Role() == role {
				best, found = max(best, score), true
			}
		}
		if found {
			return best, true
		}
	}
	return 0, false
}
