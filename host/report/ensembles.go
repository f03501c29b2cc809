package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/features"
	"github.com/rolecall-srl/rolecall/host/study"
	"github.com/rolecall-srl/rolecall/host/table"
	"github.com/rolecall-srl/rolecall/internal/parallel"
)

// The analyses here train ensembles of their own.

func figuresTable(subject string, more ...string) *table.Table {
	return table.New("", slices.Concat([]string{subject, "PProps", "precision", "recall", "F1"}, more)...)
}

func addFigures(t *table.Table, name string, f experiment.Figures, more ...any) {
	t.Add(append([]any{name, f.PProps, f.Precision, f.Recall, f.F1}, more...)...)
}

// A variant is an ensemble that differs from the study's settings in some way.
type variant struct {
	name     string
	members  []string // nil for all
	settings combine.Settings
}

func (a *analyst) variant(name, method string, change func(*combine.Settings)) variant {
	v := variant{name: name, settings: a.Settings}
	if v.settings.Method = method; change != nil {
		change(&v.settings)
	}
	return v
}

// compare tabulates variants. If last is not nil, it gives the last column.
func (a *analyst) compare(ctx context.Context, t *table.Table, variants []variant, last func(i int, outcomes []*study.Outcome) any) error {
	outcomes := make([]*study.Outcome, len(variants))
	err := parallel.Try(len(variants), func(i int) (err error) {
		outcomes[i], err = a.Try(ctx, a.split, experiment.Choice{Among: variants[i].members}, variants[i].settings)
		return err
	})
	for i := 0; i < len(variants) && err == nil; i++ {
		if addFigures(t, variants[i].name, outcomes[i].Figures()); last != nil {
			t.Rows[i][len(t.Columns)-1] = last(i, outcomes)
		}
	}
	return err
}

func (a *analyst) ensembles(_ context.Context, s *Section) error {
	s.Table = figuresTable("ensemble", "low", "high")
	for _, row := range a.scale.Rows {
		addFigures(s.Table, fmt.Sprintf("C%d %s", row.K, row.Method), row.Figures, row.Low, row.High)
	}
	return nil
}

func (a *analyst) oracles(_ context.Context, s *Section) error {
	s.Table = table.New("", "pool", "candidates a sentence", "oracle recall", "oracle F1", "frames a sentence", "rerank oracle recall", "rerank oracle F1")
	for _, p := range a.scale.Pools {
		s.Table.Add(fmt.Sprint("C", p.K), p.Candidates, p.Oracle.Recall, p.Oracle.F1, p.Frames, p.Reranking.Recall, p.Reranking.F1)
	}
	return nil
}

func (a *analyst) worth(ctx context.Context, s *Section) error {
	members, gains := a.winner.Members, make([]study.Gain, len(a.winner.Members))
	err := parallel.Try(len(members), func(i int) (err error) {
		gains[i], err = a.Gain(ctx, a.split, a.winner.Outcome, members[i], a.variant("", a.winner.Method, nil).settings)
		return err
	})
	s.Table = table.New("", "member", "F1 without it", "its gain", "low", "high", "verdict")
	for _, g := range gains {
		s.Table.Add(g.System, g.Without, g.Gain.Value, g.Gain.Low, g.Gain.High, g.Verdict())
	}
	return err
}

func (a *analyst) baselines(ctx context.Context, s *Section) error {
	var variants []variant
	for _, baseline := range []string{"recall", "precision"} {
		variants = append(variants, a.variant(baseline, "greedy", func(s *combine.Settings) { s.Baseline, s.Bias = baseline, nil }))
	}
	s.Table = figuresTable("baseline")
	return a.compare(ctx, s.Table, variants, nil)
}

func (a *analyst) constraints(ctx context.Context, s *Section) error {
	var variants []variant
	for _, set := range []string{"1", "1,2", "1,2,3", "1,2,4", "1,2,3,4", "1,2,5", "1,2,6", "1,2,5,6"} {
		variants = append(variants, a.variant(set, "ilp", func(s *combine.Settings) { s.Constraints, s.Inference, s.Bias = set, "", nil }))
	}
	variants = append(variants, a.variant("1,2,5,6", "ilp", func(s *combine.Settings) { s.Constraints, s.Inference, s.Bias = "1,2,5,6", "", new(0.0) }))
	s.Table = figuresTable("constraints", "O")
	return a.compare(ctx, s.Table, variants, func(i int, outcomes []*study.Outcome) any { return outcomes[i].Fitted.Models[0].Bias })
}

func (a *analyst) subsets(ctx context.Context, s *Section) error {
	var variants []variant
	var bestMember []float64
	for _, ranks := range [][]int{{0, 1}, {0, 2}, {1, 2}, {0, 1, 2}} {
		if slices.Max(ranks) >= len(a.Systems) {
			continue
		}
		v, best := a.variant("", "svm", nil), 0.0
		for _, rank := range ranks {
			v.members, best = append(v.members, a.scale.Systems[rank].Name), max(best, a.scale.Systems[rank].F1)
		}
		v.name = strings.Join(v.members, " + ")
		variants, bestMember = append(variants, v), append(bestMember, best)
	}
	s.Table = figuresTable("members", "over the best of them")
	return a.compare(ctx, s.Table, variants, func(i int, outcomes []*study.Outcome) any { return outcomes[i].Overall.F1() - bestMember[i] })
}

func (a *analyst) featureSets(ctx context.Context, s *Section) error {
	var variants []variant
	available := a.row(len(a.Systems), "svm").Outcome.Fitted.Models[0].Features
	for i, set := range features.Table {
		if available>>i&1 == 1 {
			name := fmt.Sprintf("+ %d, %s", i+1, set.Name)
			variants = append(variants, a.variant(name, "svm", func(s *combine.Settings) { s.Features = fmt.Sprint("1-", i+1) }))
		}
	}
	s.Table = figuresTable("feature set")
	return a.compare(ctx, s.Table, variants, nil)
}

func (a *analyst) feedback(ctx context.Context, s *Section) error {
	var variants []variant
	for _, feedback := range []string{"local", "global"} {
		for _, inference := range []string{"predicate", "sentence"} {
			name := fmt.Sprintf("perceptron, %s feedback, by %s", feedback, inference)
			variants = append(variants, a.variant(name, "perceptron", func(s *combine.Settings) { s.Feedback, s.Inference = feedback, inference }))
		}
	}
	variants = append(variants, a.variant("SVM, by predicate", "svm", func(s *combine.Settings) { s.Inference = "predicate" }))
	s.Table = figuresTable("learner", "change in F1")
	return a.compare(ctx, s.Table, variants, func(i int, outcomes []*study.Outcome) any { return outcomes[i].Overall.F1() - outcomes[0].Overall.F1() })
}
