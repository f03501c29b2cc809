package report

import (
	"cmp"
	"context"
	"slices"

	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/sdk/score"
)

// A Chart is a set of lines. The page draws it.
type Chart struct {
	X     string `json:"x"`
	Y     string `json:"y"`
	Lines []Line `json:"lines"`
}

// A Line is a series of (x, y) points.
type Line struct {
	Name   string       `json:"name"`
	Points [][2]float64 `json:"points"`
	Strong bool         `json:"strong,omitempty"` // it is the one to look at
	Dashed bool         `json:"dashed,omitempty"` // it is a reference
}

func (a *analyst) scaling(_ context.Context, s *Section) error {
	s.Chart = &Chart{X: "systems", Y: "F1"}
	for _, method := range combine.MethodNames() {
		line := Line{Name: method, Strong: method == a.winner.Method}
		for _, p := range a.scale.Pools {
			line.Points = append(line.Points, [2]float64{float64(p.K), a.row(p.K, method).F1})
		}
		s.Chart.Lines = append(s.Chart.Lines, line)
	}
	best := 0.0
	for _, system := range a.scale.Systems {
		best = max(best, system.F1)
	}
	s.Chart.Lines = append(s.Chart.Lines, Line{Name: "best member", Points: [][2]float64{{2, best}, {float64(len(a.Systems)), best}}, Dashed: true})
	return nil
}

func (a *analyst) tradeOff(_ context.Context, s *Section) error {
	const steps = 20
	counts, bias := make([]score.Counts, steps), func(step int) float64 { return float64(step*len(a.Systems)) / steps }
	err := a.Decide(a.split, a.all.Outcome.Fitted, func(row *pool.Row, d *combine.Decider) error {
		key := d.Pool.Grade(row.Gold)
		for step := range counts {
			if err := d.Rechoose(bias(step)); err != nil {
				return err
			}
			counts[step].Add(key.Counts(d.Chosen))
		}
		return nil
	})
	lines := []Line{{Name: "precision"}, {Name: "recall"}, {Name: "F1", Strong: true}}
	for step, c := range counts {
		for i, value := range []float64{c.Precision(), c.Recall(), c.F1()} {
			if c.Correct > 0 {
				lines[i].Points = append(lines[i].Points, [2]float64{bias(step), value})
			}
		}
	}
	s.Chart = &Chart{X: "O, for ILP over all the systems", Y: "%", Lines: lines}
	return err
}

// A guess is an argument with its probability.
type guess struct {
	prob    float64
	correct bool
}

func rejectionLine(name string, guesses []guess) Line {
	slices.SortStableFunc(guesses, func(a, b guess) int { return cmp.Compare(b.prob, a.prob) })
	line := Line{Name: name}
	for rejected := 0; rejected < 100; rejected += 5 {
		kept, correct := guesses[:len(guesses)*(100-rejected)/100], 0
		for _, g := range kept {
			if g.correct {
				correct++
			}
		}
		if len(kept) > 0 {
			line.Points = append(line.Points, [2]float64{float64(rejected), score.Percent(correct, len(kept))})
		}
	}
	return line
}

func (a *analyst) rejection(_ context.Context, s *Section) error {
	var rated pool.Members
	var ensemble []guess
	guesses := make([][]guess, len(a.Systems))
	members, err := a.eachPool(func(p *pool.Pool, key pool.Key) {
		rated |= p.Rated
		for c, votes := range p.Votes {
			for member := range votes.All() {
				guesses[member] = append(guesses[member], guess{float64(p.Probs(c)[member]), key.Correct[c]})
			}
		}
	})
	err = cmp.Or(err, a.Decide(a.split, a.winner.Outcome.Fitted, func(row *pool.Row, d *combine.Decider) error {
		for c, correct := range d.Pool.Grade(row.Gold).Correct {
			if d.Chosen[c] {
				ensemble = append(ensemble, guess{d.Model.Confidence(d.Scores[c]), correct})
			}
		}
		return nil
	}))
	s.Chart = &Chart{X: "% rejected", Y: "% right", Lines: []Line{rejectionLine(ensembleName, ensemble)}}
	s.Chart.Lines[0].Strong = true
	for member := range rated.All() {
		s.Chart.Lines = append(s.Chart.Lines, rejectionLine(members[member], guesses[member]))
	}
	return err
}
