package tagger

import (
	"cmp"
	"slices"

	"github.com/rolecall-srl/rolecall/plugins/internal/labeler"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// The Viterbi search follows at most viterbiBeam paths, each at least
// 1/viterbiMargin as likely as the best.
const viterbiBeam, viterbiMargin = 4, 6

// A step is the end of a path: one token's tag, and the step before it.
type step struct {
	state
	class, before int
	path          float64 // the path's probability, relative to the best
	local         float32 // the tag's, given the path before it
	stop          float32 // that the next token does not continue this one
}

func (t *tagger) Decode(dst []srl.Argument, c *labeler.Classifier) []srl.Argument {
	t.steps = append(t.steps[:0], step{path: 1})
	from := 0
	for i := range t.sites {
		to, open := len(t.steps), c.Focus(i)
		for before := from; before < to; before++ {
			t.steps[before].stop = 1
			if open {
				t.branch(c, i, before, to)
			} else {
				t.offer(step{state: t.after(t.steps[before].state, i, labeler.Class{}), before: before, path: t.steps[before].path}, to)
			}
		}
		t.prune(to)
		from = to
	}
	t.steps[from].stop = 1
	return t.backtrack(dst, c, from)
}

// branch extends one path by each likely tag of token i.
func (t *tagger) branch(c *labeler.Classifier, i, before, column int) {
	const negligible = 1e-3
	s := t.steps[before]
	t.history = t.stateFeatures(t.history[:0], i, s.state)
	for class, p := range c.Probabilities(s.previous, t.history) {
		if p < negligible {
			continue
		}
		if c.Classes[class].Inside {
			t.steps[before].stop -= p
		}
		t.offer(step{state: t.after(s.state, i, c.Classes[class]), class: class, before: before, path: s.path * float64(p), local: p}, column)
	}
}

// offer keeps the best way into each state of the column that is being filled.
func (t *tagger) offer(next step, column int) {
	for i := column; i < len(t.steps); i++ {
		if rival := &t.steps[i]; rival.state == next.state {
			if next.path > rival.path {
				*rival = next
			}
			return
		}
	}
	t.steps = append(t.steps, next)
}

// prune puts the best of a column first, and drops the unlikely.
func (t *tagger) prune(column int) {
	steps := t.steps[column:]
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(b.path, a.path) })
	best, kept := steps[0].path, 0
	for ; kept < min(len(steps), t.beam) && steps[kept].path*viterbiMargin >= best; kept++ {
		steps[kept].path /= best
	}
	t.steps = t.steps[:column+kept]
}

// backtrack reads the arguments off a path. Each has the probability of its
// own tags, and of its ending where it does.
func (t *tagger) backtrack(dst []srl.Argument, c *labeler.Classifier, at int) []srl.Argument {
	end, probability := 0, float32(0)
	for i := len(t.sites) - 1; i >= 0; i, at = i-1, t.steps[at].before {
		s := &t.steps[at]
		if s.class == 0 {
			continue
		}
		if end == 0 {
			end, probability = t.sites[i].End, max(0, s.stop)
		}
		if probability *= s.local; !c.Classes[s.class].Inside {
			dst = append(dst, c.Argument(s.class, srl.Span{Start: t.sites[i].Start, End: end}, probability))
			end = 0
		}
	}
	return dst
}
