package model4

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/learn/neural"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// pieces returns a frame's arguments as the network marks them. The predicate's
// token is given, so V is what else belongs to the verb, such as a particle.
func pieces(frame *srl.Frame) (marked []srl.Argument) {
	for _, a := range frame.Arguments {
		if role := a.Label.Role(); role == srl.VerbRole || role.Continues == srl.VerbRole {
			a.Label = srl.Verb
		}
		if !a.Has(frame.Predicate) {
			marked = append(marked, a)
		} else if a.Label == srl.Verb {
			marked = append(marked,
				srl.Argument{Label: srl.Verb, Span: srl.Span{Start: a.Start, End: frame.Predicate}},
				srl.Argument{Label: srl.Verb, Span: srl.Span{Start: frame.Predicate + 1, End: a.End}})
		}
	}
	srl.SortArguments(marked)
	end := 0
	return slices.DeleteFunc(marked, func(a srl.Argument) bool {
		if a.Len() == 0 || a.Start < end {
			return true
		}
		end = a.End
		return false
	})
}

// commonRoles lists as many labels as the network has columns for, the commonest first.
func commonRoles(sentences []*srl.Sentence) []srl.Label {
	counts, spelling := map[*srl.Role]int{}, srl.Spelling(0)
	for _, s := range sentences {
		spelling = cmp.Or(spelling, srl.SpellingOf(s.Frames))
		for i := range s.Frames {
			for _, a := range pieces(&s.Frames[i]) {
				counts[a.Label.Role()]++
			}
		}
	}
	var labels []srl.Label
	for _, role := range slices.SortedFunc(maps.Keys(counts), func(a, b *srl.Role) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.Name, b.Name))
	}) {
		labels = append(labels, spelling.Of(role))
	}
	return labels[:min(len(labels), roleColumns-1)]
}

func (m *model) segments(frame *srl.Frame) (segments []neural.Segment) {
	for _, a := range pieces(frame) {
		if i := slices.IndexFunc(m.Roles, func(l srl.Label) bool { return l.Role() == a.Label.Role() }); i >= 0 {
			segments = append(segments, neural.Segment{Start: a.Start, End: a.End, Label: i + 1})
		}
	}
	return segments
}

// choose takes segments from the likeliest down, but no two that overlap or fill one core role.
func (m *model) choose(likely []neural.Segment) []srl.Argument {
	slices.SortStableFunc(likely, func(a, b neural.Segment) int { return cmp.Compare(b.Prob, a.Prob) })
	chosen := make([]srl.Argument, 0, len(likely)+1)
	for _, s := range likely {
		if s.Label > len(m.Roles) {
			continue
		}
		prob := s.Prob
		a := srl.Argument{Label: m.Roles[s.Label-1], Span: srl.Span{Start: s.Start, End: s.End}, Prob: &prob}
		if !slices.ContainsFunc(chosen, func(b srl.Argument) bool {
			return a.Overlaps(b.Span) || a.Label == b.Label && a.Label.Role().Core
		}) {
			chosen = append(chosen, a)
		}
	}
	return chosen
}

// assemble puts pieces in order around the predicate. The pieces of one
// argument share the least of their probabilities, since it needs them all.
func assemble(predicate int, pieces []srl.Argument) []srl.Argument {
	pieces = append(pieces, srl.Argument{Label: srl.Verb, Span: srl.Span{Start: predicate, End: predicate + 1}})
	srl.SortArguments(pieces)
	kept, verb := pieces[:0], -1
	for _, a := range pieces {
		role := a.Label.Role()
		switch {
		case role == srl.VerbRole:
			a.Prob = nil
			if verb >= 0 && kept[verb].End == a.Start {
				kept[verb].End = a.End
				continue
			}
			if verb >= 0 {
				a.Label = "C-" + srl.Verb
			}
			verb = len(kept)
		case role.Continues != nil:
			base := latest(kept, role.Continues)
			if base == nil {
				continue
			}
			*base.Prob = min(*base.Prob, *a.Prob)
			a.Prob = base.Prob
		}
		kept = append(kept, a)
	}
	return kept
}

func latest(arguments []srl.Argument, role *srl.Role) *srl.Argument {
	for i, a := range slices.Backward(arguments) {
		if a.Label.Role() == role {
			return &arguments[i]
		}
	}
	return nil
}
