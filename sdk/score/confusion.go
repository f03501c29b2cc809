package score

import (
	"slices"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Matrix counts, for each gold label, the labels predicted on the same span.
type Matrix struct {
	Labels []srl.Label `json:"labels"`
	Cells  [][]int     `json:"cells"` // by gold label, then predicted label
}

// Matrix returns the confusion matrix of a tally made with Options.Confusion.
func (t *Tally) Matrix() Matrix {
	m := Matrix{Labels: []srl.Label{None}}
	for pair := range t.confusion {
		m.Labels = append(m.Labels, t.name(pair[0]), t.name(pair[1]))
	}
	slices.Sort(m.Labels)
	m.Labels = slices.Compact(m.Labels)
	for range m.Labels {
		m.Cells = append(m.Cells, make([]int, len(m.Labels)))
	}
	for pair, count := range t.confusion {
		m.Cells[slices.Index(m.Labels, t.name(pair[0]))][slices.Index(m.Labels, t.name(pair[1]))] = count
	}
	return m
}

// Identification scores spans whatever their labels. The accuracy is the
// percentage of the right spans that have the right label too.
func (m Matrix) Identification() (spans Counts, accuracy float64) {
	sameLabel := 0
	for i, gold := range m.Labels {
		for j, predicted := range m.Labels {
			switch count := m.Cells[i][j]; {
			case gold == srl.Verb || predicted == srl.Verb:
			case gold == None:
				spans.Excess += count
			case predicted == None:
				spans.Missed += count
			default:
				if spans.Correct += count; i == j {
					sameLabel += count
				}
			}
		}
	}
	return spans, Percent(sameLabel, spans.Correct)
}
