// Package study runs many ensembles over the same answers: section 8 of the
// paper, for any systems. Each system runs once for the whole study.
package study

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Study holds the systems' answers on some splits, and on the gold that each learns from.
type Study struct {
	host.Job
	Systems []string
	Splits  []*Split
	host    *host.Host
}

// A Split is one to score on.
type Split struct {
	Name   string
	Source host.Source
	Design *experiment.Design // shared by the splits that learn from the same gold
	Rows   []pool.Row         // those that have gold
}

// Open runs the job's systems on the named splits, or on the job's own if none are named.
func Open(ctx context.Context, h *host.Host, job host.Job, names ...string) (*Study, error) {
	if len(names) == 0 {
		names = []string{job.Split}
	}
	s := &Study{Job: job, Systems: job.Project.Names(), host: h}
	if len(s.Systems) < 2 {
		return nil, errors.New("a study needs at least two systems; add another with: rolecall system add")
	}
	var read []string
	for _, name := range names {
		s.Split = name
		if err := s.Resolve(); err != nil {
			return nil, err
		}
		source, err := s.Source()
		if err != nil {
			return nil, err
		} else if source.Split == "" {
			return nil, errNoGold(s.Split)
		}
		s.Splits, read = append(s.Splits, &Split{Name: s.Split, Source: source}), append(read, source.Split, s.Split)
	}
	team, err := h.Start(ctx, job.Project, read...)
	if err != nil {
		return nil, err
	}
	defer team.Close()
	loaded, designs := map[string][]pool.Row{}, map[host.Source]*experiment.Design{}
	for _, name := range read {
		if loaded[name] == nil {
			if loaded[name], err = h.Load(ctx, team, name); err != nil {
				return nil, err
			}
		}
	}
	for _, split := range s.Splits {
		annotated := func(name string) []pool.Row {
			return slices.DeleteFunc(slices.Clone(loaded[name]), func(row pool.Row) bool { return row.Gold == nil })
		}
		if split.Rows = annotated(split.Name); len(split.Rows) == 0 {
			return nil, errNoGold(split.Name)
		}
		if designs[split.Source] == nil {
			if designs[split.Source], err = h.Design(job.Project, s.Systems, annotated(split.Source.Split), split.Source); err != nil {
				return nil, err
			}
		}
		split.Design = designs[split.Source]
	}
	return s, nil
}

func errNoGold(split string) error {
	return fmt.Errorf("a study scores against gold, and the split %s has none; give --gold, or in the project file a corpus with frames or a gold file", split)
}

// An Outcome is an ensemble's output on a split, with its score.
type Outcome struct {
	experiment.Result
	Frames [][]srl.Frame // by row
	Fitted *experiment.Fitted
}

// Fit chooses members and trains them for a split.
func (split *Split) Fit(ctx context.Context, choice experiment.Choice, settings combine.Settings) (*experiment.Fitted, error) {
	ensemble, err := split.Design.Choose(ctx, choice, settings)
	if err != nil {
		return nil, err
	}
	return ensemble.Fit(ctx, settings)
}

// Decide shows visit the decision on each row of a split.
func (s *Study) Decide(split *Split, fitted *experiment.Fitted, visit func(*pool.Row, *combine.Decider) error) error {
	deciders := fitted.Deciders(s.Systems, s.host.NewSolver())
	for i := range split.Rows {
		decider, err := deciders.Decide(&split.Rows[i])
		if err == nil {
			err = visit(&split.Rows[i], decider)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Apply labels a split and scores it.
func (s *Study) Apply(split *Split, fitted *experiment.Fitted) (*Outcome, error) {
	outcome, renderer := &Outcome{Fitted: fitted}, pool.Renderer{Spelling: host.SpellingOf(split.Rows)}
	return outcome, s.Decide(split, fitted, func(row *pool.Row, d *combine.Decider) error {
		frames := renderer.Frames(d.Pool, d.Chosen)
		outcome.Frames = append(outcome.Frames, frames)
		outcome.Add(row, frames)
		return nil
	})
}

// Try is Fit, then Apply.
func (s *Study) Try(ctx context.Context, split *Split, choice experiment.Choice, settings combine.Settings) (*Outcome, error) {
	fitted, err := split.Fit(ctx, choice, settings)
	if err != nil {
		return nil, err
	}
	return s.Apply(split, fitted)
}

// Signature names the study's settings and data.
func (s *Study) Signature() (string, error) {
	digest := feature.Key(0)
	for _, split := range s.Splits {
		for _, rows := range [][]*pool.Row{split.Design.Rows(), pointers(split.Rows)} {
			data, err := combine.NewData(rows, s.Systems, s.Systems, s.Softmax())
			if err != nil {
				return "", err
			}
			digest = digest.With(feature.Key(data.Digest()))
		}
	}
	return s.Job.Signature(digest), nil
}

func pointers(rows []pool.Row) []*pool.Row {
	each := make([]*pool.Row, len(rows))
	for i := range rows {
		each[i] = &rows[i]
	}
	return each
}
