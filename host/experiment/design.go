// Package experiment decides what is learned from which sentences, so that a
// sentence's own gold never ranks, tunes or trains what labels it.
package experiment

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"

	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/sdk/score"
)

// DefaultFolds cross-validate a split that is the only gold there is.
const DefaultFolds = 5

// A Design holds the training sentences: one fold if they are apart from those
// to be labelled, else one for each contiguous block that is held out.
type Design struct {
	Systems  []string // in the project's order, as in Row.Answers
	Folds    int      // 0 unless it cross-validates
	Progress func(stage string, done, total int)
	folds    []fold
}

type fold struct {
	rows   []*pool.Row
	scores []score.Counts // of each system on them
	end    int            // it labels the annotated sentences before this index
}

// NewDesign learns from the annotated rows, in that many folds, or all at once if folds is 0.
func NewDesign(systems []string, rows []pool.Row, folds int) (*Design, error) {
	var annotated []*pool.Row
	for i := range rows {
		if rows[i].Gold != nil {
			annotated = append(annotated, &rows[i])
		}
	}
	if len(annotated) == 0 {
		return nil, combine.ErrNoGold
	}
	if folds > len(annotated) {
		return nil, fmt.Errorf("%d annotated sentences are too few for %d folds; lower --folds", len(annotated), folds)
	}
	counts := make([][]score.Counts, len(systems))
	parallel.For(len(systems), func(system int) {
		var tally score.Tally
		for _, row := range annotated {
			counts[system] = append(counts[system], tally.Add(row.Gold, row.Answers[system]))
		}
	})
	d := &Design{Systems: systems, Folds: folds, Progress: func(string, int, int) {}}
	without := func(first, end int) fold {
		f := fold{rows: slices.Concat(annotated[:first], annotated[end:])}
		for _, own := range counts {
			sum := score.Sum(own[:first])
			sum.Add(score.Sum(own[end:]))
			f.scores = append(f.scores, sum)
		}
		return f
	}
	for k := range folds {
		first, end := combine.Block(len(annotated), k, folds)
		d.folds = append(d.folds, without(first, end))
		d.folds[k].end = annotated[end-1].Sentence.Index + 1
	}
	if folds == 0 || len(annotated) < len(rows) {
		d.folds = append(d.folds, without(0, 0)) // for the sentences that have no gold
	}
	return d, nil
}

// Rows are the first fold's training sentences.
func (d *Design) Rows() []*pool.Row { return d.folds[0].rows }

// Ranking lists the systems by F1 on the first fold's training sentences, the best first, with their scores.
func (d *Design) Ranking() ([]string, []score.Counts) {
	names := d.folds[0].ranking(d.Systems)
	scores := make([]score.Counts, len(names))
	for i, name := range names {
		scores[i] = d.folds[0].scores[slices.Index(d.Systems, name)]
	}
	return names, scores
}

func (f *fold) ranking(systems []string) []string {
	f1 := func(name string) float64 { return f.scores[slices.Index(systems, name)].F1() }
	return slices.SortedFunc(slices.Values(systems), func(a, b string) int { return cmp.Or(cmp.Compare(f1(b), f1(a)), cmp.Compare(a, b)) })
}

// A Choice says which systems become members. The zero value takes them all.
type Choice struct {
	Top    int      `json:"top,omitempty"`    // at most this many
	Rank   string   `json:"rank,omitempty"`   // "f1", the default, or "listed"
	Select bool     `json:"select,omitempty"` // search for the best subset
	Among  []string `json:"among,omitempty"`  // only these, if any are named
}

// Learns reports whether choosing takes gold.
func (c Choice) Learns(systems int) bool {
	return c.Select || c.Top > 0 && c.Top < systems && c.Rank != "listed"
}

// First returns the chosen part of a ranking.
func (c Choice) First(ranking []string) []string {
	if c.Top > 0 && c.Top < len(ranking) {
		return ranking[:c.Top]
	}
	return ranking
}

// An Ensemble is a choice of members in each fold, with their pools, ready for any method.
type Ensemble struct {
	design  *Design
	Members [][]string // by fold, in order of rank
	data    []*combine.Data
}

// Choose picks the members in each fold and builds their pools.
func (d *Design) Choose(ctx context.Context, choice Choice, settings combine.Settings) (*Ensemble, error) {
	e := &Ensemble{design: d}
	for i := range d.folds {
		f := &d.folds[i]
		members := slices.Clone(d.Systems)
		if choice.Rank != "listed" {
			members = f.ranking(d.Systems)
		}
		members = slices.DeleteFunc(members, func(name string) bool { return choice.Among != nil && !slices.Contains(choice.Among, name) })
		var err error
		if choice.Select {
			if members, err = d.search(ctx, f, members, len(choice.First(members)), settings); err != nil {
				return nil, err
			}
		}
		data, err := combine.NewData(f.rows, d.Systems, choice.First(members), settings.Softmax())
		if err != nil {
			return nil, err
		}
		e.Members, e.data = append(e.Members, choice.First(members)), append(e.data, data)
	}
	return e, nil
}

// Fit trains a model in each fold.
func (e *Ensemble) Fit(ctx context.Context, settings combine.Settings) (*Fitted, error) {
	fitted := &Fitted{}
	for i, data := range e.data {
		model, err := combine.Train(ctx, data, settings)
		if err != nil {
			return nil, err
		}
		if fitted.Models = append(fitted.Models, model); i < e.design.Folds {
			fitted.ends = append(fitted.ends, e.design.folds[i].end)
		}
	}
	return fitted, nil
}

// Fitted are the models that label a split. Just one model is a valid Fitted.
type Fitted struct {
	Models []*combine.Model
	ends   []int
}

// For returns the model that never saw a row's gold.
func (f *Fitted) For(row *pool.Row) *combine.Model {
	if row.Gold == nil || f.ends == nil {
		return f.Models[len(f.Models)-1]
	}
	return f.Models[sort.SearchInts(f.ends, row.Sentence.Index+1)]
}

// Members lists the systems that any of the models uses, in order of name.
func (f *Fitted) Members() (members []string) {
	for _, model := range f.Models {
		members = append(members, model.Members...)
	}
	slices.Sort(members)
	return slices.Compact(members)
}
