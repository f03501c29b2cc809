package pool

import (
	"slices"

	"github.com/rolecall-srl/rolecall/sdk/score"
)

// Counts scores a choice of candidates. Choosing just the correct ones is the
// combination oracle of section 8.2.
func (k Key) Counts(chosen []bool) score.Counts {
	counts := score.Counts{Missed: k.Gold}
	for c, correct := range k.Correct {
		if chosen[c] && correct {
			counts.Correct, counts.Missed = counts.Correct+1, counts.Missed-1
		} else if chosen[c] {
			counts.Excess++
		}
	}
	return counts
}

// DistinctFrames returns, for each distinct frame that a target was given, the members that gave it.
func (p *Pool) DistinctFrames(target *Target) []Members {
	if target.Present == 0 {
		return nil
	}
	groups := []Members{target.Present}
	for _, votes := range p.Votes[target.First:target.End] {
		for i, group := range groups {
			if group&votes != 0 && group&^votes != 0 {
				groups = append(groups, group&^votes)
				groups[i] = group & votes
			}
		}
	}
	return groups
}

// ChooseFrames marks, for each target, the whole frame of one member: the one
// whose candidates, given as indexes, have the highest worth.
func (p *Pool) ChooseFrames(chosen []bool, worth func(target *Target, frame []int) float64) {
	clear(chosen)
	var frame, best []int
	for i := range p.Targets {
		target, most := &p.Targets[i], 0.0
		for g, group := range p.DistinctFrames(target) {
			frame = frame[:0]
			for c := target.First; c < target.End; c++ {
				if p.Votes[c]&group != 0 {
					frame = append(frame, c)
				}
			}
			if value := worth(target, frame); g == 0 || value > most {
				best, most = slices.Clone(frame), value
			}
		}
		for _, c := range best {
			chosen[c] = true
		}
	}
}
