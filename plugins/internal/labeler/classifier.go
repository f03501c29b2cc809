package labeler

import (
	"cmp"
	"math"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Classifier scores the sites of one target after another, on one goroutine.
type Classifier struct {
	extractor
	Classes []Class

	labels    []srl.Label
	scorer    sparse.Scorer
	core      [coreRoles][]int // the classes of A0, A1 and so on, with their C- and R- forms
	inside    []int
	arguments []srl.Argument
}

func (m *model) newClassifier(method Method) *Classifier {
	c := &Classifier{
		extractor: newExtractor(m, method), scorer: m.classifier().NewScorer(),
		Classes: []Class{{}}, labels: m.Labels,
	}
	for i, label := range m.Labels {
		role := label.Role()
		c.Classes = append(c.Classes, Class{role, m.Inside[i]})
		if number := CoreNumber(cmp.Or(role.Continues, role.RefersTo, role)); number >= 0 {
			c.core[number] = append(c.core[number], i+1)
		}
		if m.Inside[i] {
			c.inside = append(c.inside, i+1)
		}
	}
	return c
}

// Focus turns to a site, and reports whether it could be part of an argument.
func (c *Classifier) Focus(site int) bool {
	if !c.passes(site) {
		return false
	}
	c.scorer.Set(c.features(site))
	return true
}

// Probabilities returns those of the classes of the site in focus, given the
// class of the site before it and the features of its history. Roles that the
// predicate does not take get 0. The result holds until the next call.
func (c *Classifier) Probabilities(previous Class, history []feature.Key) []float32 {
	const never = -math.MaxFloat32
	scores := c.scorer.Scores(history)
	for number, classes := range c.core {
		if c.target.forbidden>>number&1 != 0 {
			for _, class := range classes {
				scores[class] = never
			}
		}
	}
	for _, class := range c.inside {
		if c.Classes[class].Role != previous.Role {
			scores[class] = never
		}
	}
	sparse.Softmax(scores)
	return scores
}

// Argument makes an argument of a class other than 0.
func (c *Classifier) Argument(class int, span srl.Span, probability float32) srl.Argument {
	rounded := math.Round(min(1, float64(probability))*1e4) / 1e4
	return srl.Argument{Label: c.labels[class-1], Span: span, Prob: &rounded}
}

func (c *Classifier) label(s *srl.Sentence) []srl.Frame {
	frames := make([]srl.Frame, 0, len(s.Frames))
	for target := range c.targets(s) {
		c.arguments = c.method.Decode(c.arguments[:0], c)
		frames = append(frames, srl.Frame{Predicate: target.Predicate, Lemma: target.Lemma, Arguments: finish(c.arguments, target.Predicate)})
	}
	return frames
}

// verbPiece is the role of the words of V other than the predicate's own: "up" in "give up".
var verbPiece = srl.Label("C-V").Role()

// learnable returns a frame's arguments in order, without the predicate's own token.
func learnable(frame *srl.Frame) []srl.Argument {
	var arguments []srl.Argument
	for _, a := range frame.Arguments {
		if a.Label.Role() != srl.VerbRole {
			arguments = append(arguments, a)
			continue
		}
		for i := a.Start; i < a.End; i++ {
			if i != frame.Predicate {
				arguments = append(arguments, srl.Argument{Label: verbPiece.Name, Span: srl.Span{Start: i, End: i + 1}})
			}
		}
	}
	srl.SortArguments(arguments)
	return arguments
}

// finish returns a sorted copy of the arguments with V added. The pieces of V
// that touch join it, and a C-X with no X before it is dropped.
func finish(arguments []srl.Argument, predicate int) []srl.Argument {
	arguments = append(arguments, srl.Argument{Label: srl.Verb, Span: srl.Span{Start: predicate, End: predicate + 1}})
	srl.SortArguments(arguments)
	done := make([]srl.Argument, 0, len(arguments))
	for _, a := range arguments {
		base := a.Label.Role().Continues
		switch last := len(done) - 1; {
		case base == srl.VerbRole && last >= 0 && done[last].Label == srl.Verb && done[last].End == a.Start:
			done[last].End = a.End
		case base == nil || slices.ContainsFunc(done, func(b srl.Argument) bool { return b.Label.Role() == base }):
			done = append(done, a)
		}
	}
	return done
}
