package report

import (
	"context"
	"fmt"
	"slices"

	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/host/table"
	"github.com/rolecall-srl/rolecall/sdk/score"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// The analyses here describe outputs that exist already.

const ensembleName = "the ensemble"

// An output is a system's frames, or the chosen ensemble's.
type output struct {
	name   string
	tally  *score.Tally
	frames func(row int) []srl.Frame
}

// outputs are the ensemble, then the systems by rank.
func (a *analyst) outputs() []output {
	outputs := []output{{ensembleName, &a.winner.Outcome.Tally, func(row int) []srl.Frame { return a.winner.Outcome.Frames[row] }}}
	for _, system := range a.scale.Systems {
		at := slices.Index(a.Systems, system.Name)
		outputs = append(outputs, output{system.Name, &system.Result.Tally, func(row int) []srl.Frame { return a.split.Rows[row].Answers[at] }})
	}
	return outputs
}

func (a *analyst) members(_ context.Context, s *Section) error {
	s.Table = figuresTable("system")
	for _, system := range a.scale.Systems {
		addFigures(s.Table, system.Name, system.Figures)
	}
	addFigures(s.Table, ensembleName, a.winner.Figures)
	return nil
}

// commonLabels are the commonest labels of gold, in order of name.
func (a *analyst) commonLabels(most int) (labels []srl.Label) {
	inGold := func(r score.Row) int { return r.Correct + r.Missed }
	rows := slices.DeleteFunc(a.winner.Outcome.Rows(), func(r score.Row) bool { return r.Label == srl.Verb || inGold(r) == 0 })
	slices.SortStableFunc(rows, func(x, y score.Row) int { return inGold(y) - inGold(x) })
	for _, row := range rows[:min(len(rows), most)] {
		labels = append(labels, row.Label)
	}
	slices.Sort(labels)
	return labels
}

func labelTable(corner string, labels []srl.Label) *table.Table {
	t := table.New("", corner)
	for _, label := range labels {
		t.Columns = append(t.Columns, string(label))
	}
	return t
}

func (a *analyst) labels(_ context.Context, s *Section) error {
	labels := a.commonLabels(10)
	s.Table = labelTable("system", labels)
	for _, output := range a.outputs() {
		cells := []any{output.name}
		for _, row := range output.tally.Rows() {
			if slices.Contains(labels, row.Label) {
				cells = append(cells, row.F1)
			}
		}
		s.Table.Add(cells...)
	}
	return nil
}

func (a *analyst) confusion(_ context.Context, s *Section) error {
	tally := score.Tally{Options: score.Options{Confusion: true}}
	for i, frames := range a.winner.Outcome.Frames {
		tally.Add(a.split.Rows[i].Gold, frames)
	}
	matrix, labels := tally.Matrix(), append(a.commonLabels(11), score.None)
	s.Table = labelTable("gold", labels)
	for _, gold := range labels {
		cells := []any{string(gold)}
		for _, predicted := range labels {
			cells = append(cells, matrix.Cells[slices.Index(matrix.Labels, gold)][slices.Index(matrix.Labels, predicted)])
		}
		s.Table.Add(cells...)
	}
	return nil
}

// eachPool visits the pool of all the systems for each sentence. Members are in order of name.
func (a *analyst) eachPool(visit func(p *pool.Pool, key pool.Key)) (members []string, err error) {
	return a.all.Outcome.Fitted.Members(), a.Decide(a.split, a.all.Outcome.Fitted, func(row *pool.Row, d *combine.Decider) error {
		visit(d.Pool, d.Pool.Grade(row.Gold))
		return nil
	})
}

func (a *analyst) finders(_ context.Context, s *Section) error {
	labels, n := a.commonLabels(10), len(a.Systems)
	counts := map[*srl.Role][]int{} // by each member alone, then by several, by all, and in total
	members, err := a.eachPool(func(p *pool.Pool, key pool.Key) {
		for c, votes := range p.Votes {
			role, finder := p.Candidates[c].Role, n
			if counts[role] == nil {
				counts[role] = make([]int, n+3)
			}
			if votes.Len() == n {
				finder = n + 1
			} else if votes.Len() == 1 {
				finder = slices.Collect(votes.All())[0]
			}
			if key.Correct[c] {
				counts[role][finder]++
				counts[role][n+2]++
			}
		}
	})
	s.Table = labelTable("proposed by", labels)
	add := func(name string, finder int) {
		cells := []any{name}
		for _, label := range labels {
			if own := counts[label.Role()]; own != nil {
				cells = append(cells, score.Percent(own[finder], own[n+2]))
			} else {
				cells = append(cells, nil)
			}
		}
		s.Table.Add(cells...)
	}
	add("all", n+1)
	add("several", n)
	for _, system := range a.scale.Systems {
		add(system.Name+" alone", slices.Index(members, system.Name))
	}
	return err
}

func (a *analyst) agreement(_ context.Context, s *Section) error {
	n := len(a.Systems)
	both := make([]int, n*n)
	members, err := a.eachPool(func(p *pool.Pool, _ pool.Key) {
		for _, votes := range p.Votes {
			for i := range votes.All() {
				for j := range votes.All() {
					both[i*n+j]++
				}
			}
		}
	})
	s.Table = table.New("", "system")
	for _, system := range a.scale.Systems {
		s.Table.Columns = append(s.Table.Columns, fmt.Sprint(system.Rank))
	}
	for _, first := range a.scale.Systems {
		cells, i := []any{fmt.Sprint(first.Rank, ". ", first.Name)}, slices.Index(members, first.Name)
		for _, second := range a.scale.Systems {
			if j := slices.Index(members, second.Name); i == j {
				cells = append(cells, nil)
			} else {
				cells = append(cells, score.Percent(2*both[i*n+j], both[i*n+i]+both[j*n+j]))
			}
		}
		s.Table.Add(cells...)
	}
	return err
}

func (a *analyst) distance(_ context.Context, s *Section) error {
	starts := []int{0, 1, 3, 7, 15} // of the bands
	s.Table = table.New("", "system", "0", "1 to 2", "3 to 6", "7 to 14", "15 or more")
	// within keeps the arguments in one band.
	within := func(frames []srl.Frame, band int) []srl.Frame {
		kept := make([]srl.Frame, len(frames))
		for i := range frames {
			kept[i].Predicate = frames[i].Predicate
			for _, whole := range frames[i].Wholes(nil) {
				gap := max(whole.Start-frames[i].Predicate-1, frames[i].Predicate-whole.End, 0)
				if after, _ := slices.BinarySearch(starts, gap+1); after-1 == band {
					kept[i].Arguments = whole.Arguments(kept[i].Arguments, srl.Argument{Label: whole.Role.Name})
				}
			}
		}
		return kept
	}
	for _, output := range a.outputs() {
		cells := []any{output.name}
		for band := range starts {
			var tally score.Tally
			for i := range a.split.Rows {
				tally.Add(within(a.split.Rows[i].Gold, band), within(output.frames(i), band))
			}
			cells = append(cells, tally.Overall.F1())
		}
		s.Table.Add(cells...)
	}
	return nil
}
