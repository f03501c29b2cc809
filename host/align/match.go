package align

import (
	"fmt"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// MaxDiffering is the most characters, in either of two texts, from their first
// difference to their last. Comparing them takes quadratic time at worst.
const MaxDiffering = 10_000

const (
	// Unrelated sentences share stray letters, so only runs this long count as likeness.
	minRun = 4
	// Two texts are one sentence if at least this share of their letters is in such runs.
	minLikeness = 0.6
)

// A mapping gives, for each byte of one text's letters, its place in another.
// It is nil where the letters are the same.
type mapping []srl.Span

func (m mapping) apply(place srl.Span) srl.Span {
	if m == nil || place.Len() < 1 {
		return place
	}
	return srl.Span{Start: m[place.Start].Start, End: m[place.End-1].End}
}

// spread maps the next n bytes evenly onto a place.
func (m mapping) spread(n int, onto srl.Span) mapping {
	for i := range n {
		m = append(m, srl.Span{Start: onto.Start + i*onto.Len()/n, End: onto.Start + ((i+1)*onto.Len()+n-1)/n})
	}
	return m
}

func match(from, to *text) (mapping, error) {
	if from.letters == to.letters {
		return nil, nil
	}
	edits, err := diff(from.words(), to.words())
	if err != nil {
		return nil, err
	}
	m := make(mapping, 0, len(from.letters))
	var inserted srl.Span
	deleted, alike := 0, 0
	for i, edit := range edits {
		n := len(edit.Text) - strings.Count(edit.Text, " ")
		switch edit.Type {
		case diffmatchpatch.DiffDelete:
			deleted += n
		case diffmatchpatch.DiffInsert:
			inserted.End += n
		case diffmatchpatch.DiffEqual:
			kept := srl.Span{Start: inserted.End, End: inserted.End + n}
			m = m.spread(deleted, inserted).spread(n, kept)
			deleted, inserted = 0, srl.Span{Start: kept.End, End: kept.End}
			if len(edit.Text) >= minRun || i == 0 || i == len(edits)-1 {
				alike += n
			}
		}
	}
	if float64(2*alike) < minLikeness*float64(len(from.letters)+len(to.letters)) {
		return nil, fmt.Errorf("it is a different sentence: %.60q where %.60q is expected; check that no sentence is missing, added or split before it", from.raw, to.raw)
	}
	return m.spread(deleted, inserted), nil
}

// words returns the letters with their spaces, which let a diff keep to word edges.
func (t *text) words() []rune {
	words := make([]rune, 0, 2*len(t.letters)+1)
	for at, r := range t.letters {
		if t.spaced[at] {
			words = append(words, ' ')
		}
		words = append(words, r)
	}
	return append(words, ' ')
}

func diff(a, b []rune) ([]diffmatchpatch.Diff, error) {
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // a deadline would make the result depend on the machine
	left, right := string(a), string(b)
	same := differ.DiffCommonPrefix(left, right) + differ.DiffCommonSuffix(left, right)
	if differing := max(len(a), len(b)) - min(same, len(a), len(b)); differing > MaxDiffering {
		return nil, fmt.Errorf("its text differs from the expected one over %d characters, past the limit of %d; split the sentence", differing, MaxDiffering)
	}
	return differ.DiffCleanupSemanticLossless(differ.DiffMainRunes(a, b, false)), nil
}
