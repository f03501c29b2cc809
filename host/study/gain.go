package study

import (
	"context"
	"fmt"
	"slices"

	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/table"
	"github.com/rolecall-srl/rolecall/sdk/score"
)

// A Gain is what one system adds to the ensemble of the others.
type Gain struct {
	System  string           `json:"system"`
	With    float64          `json:"f1_with"`
	Without float64          `json:"f1_without"`
	Gain    score.Difference `json:"gain"`
}

// Gain compares an ensemble's outcome with that of the same members but one.
func (s *Study) Gain(ctx context.Context, split *Split, with *Outcome, name string, settings combine.Settings) (Gain, error) {
	others := slices.DeleteFunc(with.Fitted.Members(), func(member string) bool { return member == name })
	without, err := s.Try(ctx, split, experiment.Choice{Among: others}, settings)
	if err != nil {
		return Gain{}, err
	}
	return Gain{name, with.Overall.F1(), without.Overall.F1(), score.Compare(&with.Series, &without.Series, s.Seed)}, nil
}

// Verdict says whether the system earns its place.
func (g Gain) Verdict() string {
	switch {
	case g.Gain.Low > 0:
		return "earns its place"
	case g.Gain.High < 0:
		return "does harm"
	}
	return "makes no clear difference"
}

func (g Gain) String() string {
	return fmt.Sprintf("%s %s: F1 %.2f with it, %.2f without.\nGain: %s\n", table.Printable(g.System), g.Verdict(), g.With, g.Without, g.Gain)
}
