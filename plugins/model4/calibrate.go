package model4

import (
	"context"

	"github.com/rolecall-srl/rolecall/sdk/score"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// calibrate finds by bisection the temperature at which the probabilities of
// the arguments found in held-out sentences sum to the number that are right.
func (m *model) calibrate(ctx context.Context, heldOut []srl.Sentence) error {
	var gold []*srl.Sentence
	for _, s := range usable(heldOut) {
		if len(s.Frames) > 0 {
			gold = append(gold, s)
		}
	}
	if gold == nil {
		return nil
	}
	low, high := float32(1), float32(2) // training errs only towards overconfidence
	for range 6 {
		m.Temperature = (low + high) / 2
		excess, err := m.overconfidence(ctx, gold)
		if err != nil {
			return err
		}
		if excess > 0 {
			low = m.Temperature
		} else {
			high = m.Temperature
		}
	}
	return nil
}

func (m *model) overconfidence(ctx context.Context, gold []*srl.Sentence) (float64, error) {
	labelled := make([]srl.Sentence, len(gold))
	for i, s := range gold {
		labelled[i] = s.Only(needs)
	}
	if err := m.label(ctx, labelled); err != nil {
		return 0, err
	}
	var tally score.Tally
	expected := 0.0
	for i, s := range labelled {
		tally.Add(gold[i].Frames, s.Frames)
		expected += expectedCorrect(s.Frames)
	}
	return expected - float64(tally.Overall.Correct), nil
}

func expectedCorrect(frames []srl.Frame) (sum float64) {
	for _, frame := range frames {
		for _, whole := range frame.Wholes(nil) {
			if whole.Role != srl.VerbRole {
				sum += *whole.First.Prob
			}
		}
	}
	return sum
}
