package experiment

import (
	"cmp"
	"context"
	"slices"

	"github.com/rolecall-srl/rolecall/host/combine"
)

const (
	// At each step, ILP screens every system, and the real method tries this many.
	shortlist = 3
	// The search ends after this many steps without a gain.
	patience = 3
)

// search grows a set of members from the best system, each time adding the one
// that most raises the cross-validated F1, and returns the best set that it met.
func (d *Design) search(ctx context.Context, f *fold, ranking []string, most int, settings combine.Settings) ([]string, error) {
	members, rest := ranking[:1:1], slices.Clone(ranking[1:])
	best, bestF1 := members, f.scores[slices.Index(d.Systems, members[0])].F1()
	// sortByF1 orders additions by the F1 that each gives, and returns the highest.
	sortByF1 := func(additions []string, settings combine.Settings) (float64, error) {
		f1 := map[string]float64{}
		for _, name := range additions {
			data, err := combine.NewData(f.rows, d.Systems, append(slices.Clip(members), name), settings.Softmax())
			if err != nil {
				return 0, err
			}
			model, err := combine.Train(ctx, data, settings)
			if err != nil {
				return 0, err
			}
			f1[name] = model.HeldOutF1
		}
		slices.SortStableFunc(additions, func(a, b string) int { return cmp.Compare(f1[b], f1[a]) })
		return f1[additions[0]], context.Cause(ctx)
	}
	for len(members) < most && len(members) < len(best)+patience {
		d.Progress("selecting members", len(members), most)
		if len(rest) > shortlist {
			if _, err := sortByF1(rest, combine.Settings{Method: "ilp", Gamma: settings.Softmax()}); err != nil {
				return nil, err
			}
		}
		f1, err := sortByF1(rest[:min(len(rest), shortlist)], settings)
		if err != nil {
			return nil, err
		}
		if members, rest = append(slices.Clip(members), rest[0]), rest[1:]; f1 > bestF1 {
			best, bestF1 = members, f1
		}
	}
	return best, nil
}
