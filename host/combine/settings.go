// Package combine holds the combiners. Each gives every candidate of a pool a
// score, and exact inference then chooses the best consistent set.
package combine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/host/features"
	"github.com/rolecall-srl/rolecall/internal/infer"
)

// Settings say how to combine. Each is the flag of the same name, and its zero value is the default.
type Settings struct {
	Method      string             `json:"method,omitempty"`
	Preset      string             `json:"preset,omitempty"`      // "paper"
	Constraints string             `json:"constraints,omitempty"` // such as "1,2,5"
	Inference   string             `json:"inference,omitempty"`   // "sentence" or "predicate"
	Features    string             `json:"features,omitempty"`    // such as "1-3"
	Feedback    string             `json:"feedback,omitempty"`    // the perceptron's: "global" or "local"
	Baseline    string             `json:"baseline,omitempty"`    // greedy's: "recall" or "precision"
	Bias        *float64           `json:"bias,omitempty"`        // the score that a candidate must exceed
	Gamma       float64            `json:"gamma,omitempty"`
	Weights     map[string]float64 `json:"weights,omitempty"` // by member
	Seed        uint64             `json:"seed,omitempty"`
}

// Auto is the method that stands for the best that the data allows.
const Auto = "auto"

// Check reports the first setting that is not valid.
func (s *Settings) Check() error {
	_, constraintsErr := infer.ParseSet(s.Constraints, 6)
	_, featuresErr := infer.ParseSet(s.Features, len(features.Table))
	err := cmp.Or(
		OneOf("method", s.Method, append(MethodNames(), Auto)...), OneOf("preset", s.Preset, "paper"),
		OneOf("inference", s.Inference, "sentence", "predicate"), OneOf("feedback", s.Feedback, "global", "local"),
		OneOf("baseline", s.Baseline, "recall", "precision"), flagError("constraints", constraintsErr), flagError("features", featuresErr),
	)
	finite := func(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
	switch {
	case err != nil:
		return err
	case s.Bias != nil && !finite(*s.Bias):
		return errors.New("--bias must be a finite number")
	case s.Gamma < 0 || !finite(s.Gamma):
		return errors.New("--gamma must be a positive number")
	case slices.ContainsFunc(slices.Collect(maps.Values(s.Weights)), func(w float64) bool { return w < 0 || !finite(w) }):
		return errors.New("--weights must be 0 or more")
	}
	return nil
}

// OneOf checks that a flag's value, if it has one, is among the choices.
func OneOf(flag, value string, choices ...string) error {
	if value != "" && !slices.Contains(choices, value) {
		return fmt.Errorf("unknown --%s %q; choose from %s", flag, value, strings.Join(choices, ", "))
	}
	return nil
}

func flagError(flag string, err error) error {
	if err != nil {
		return fmt.Errorf("--%s: %w", flag, err)
	}
	return nil
}

func (s *Settings) paper() bool { return s.Preset == "paper" }

// ConstraintSet is the constraints that inference enforces.
func (s *Settings) ConstraintSet() infer.Constraints {
	set, _ := infer.ParseSet(s.Constraints, 6)
	constraints := infer.Constraints(set)
	if s.Constraints == "" {
		constraints = infer.Default
	}
	// The paper's local classifiers infer each predicate on its own (section 8.4).
	if s.Inference == "predicate" || s.Inference == "" && s.Constraints == "" && s.paper() && s.Method == "svm" {
		constraints &= infer.PerPredicate
	}
	return constraints
}

func (s *Settings) featureSets() features.Sets {
	switch set, _ := infer.ParseSet(s.Features, len(features.Table)); {
	case s.Features != "":
		return features.Sets(set)
	case s.paper():
		return features.Paper
	}
	return features.All
}

// paperGamma is the value that the paper tuned for AdaBoost's scores (section 8.1).
const paperGamma = 0.1

// Softmax is gamma, or its default.
func (s *Settings) Softmax() float64 {
	if s.paper() {
		return cmp.Or(s.Gamma, paperGamma)
	}
	return cmp.Or(s.Gamma, 1)
}

// Flags lists the settings that are not the default, as on a command line.
func (s *Settings) Flags() []string {
	var flags, weights []string
	add := func(name string, value any, given bool) {
		if given {
			flags = append(flags, fmt.Sprintf("--%s=%v", name, value))
		}
	}
	for _, flag := range [][2]string{
		{"method", s.Method}, {"preset", s.Preset}, {"constraints", s.Constraints}, {"inference", s.Inference},
		{"features", s.Features}, {"feedback", s.Feedback}, {"baseline", s.Baseline},
	} {
		add(flag[0], flag[1], flag[1] != "")
	}
	if s.Bias != nil {
		add("bias", *s.Bias, true)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Weights)) {
		weights = append(weights, fmt.Sprint(name, "=", s.Weights[name]))
	}
	add("gamma", s.Gamma, s.Gamma != 0)
	add("weights", strings.Join(weights, ","), weights != nil)
	add("seed", s.Seed, s.Seed != 0)
	return flags
}
