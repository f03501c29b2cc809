package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/gather"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/host/project"
)

// A Job says which systems to combine on which sentences, and how.
type Job struct {
	Project *project.Project
	Split   string // may be empty if the project has only one
	experiment.Choice
	combine.Settings
	Folds      int            // cross-validate inside the split
	Predicates string         // where the targets come from: "gold" or "vote"
	Model      *combine.Model // a trained combiner, in place of training one
}

// Check reports a setting that is not valid, whatever the project.
func (j *Job) Check() error {
	switch {
	case j.Top < 0:
		return errors.New("--top must be 1 or more")
	case j.Folds < 0 || j.Folds == 1:
		return errors.New("--folds must be 2 or more")
	case j.Model != nil && (j.Folds > 0 || j.Select):
		return errors.New("--folds and --select train, so they cannot go with --model")
	}
	return cmp.Or(j.Settings.Check(), combine.OneOf("rank", j.Rank, "f1", "listed"), combine.OneOf("predicates", j.Predicates, "gold", "vote"))
}

// Resolve checks the job against its project, and fills in the split.
func (j *Job) Resolve() (err error) {
	if err := j.Check(); err != nil {
		return err
	}
	for name := range j.Weights {
		if _, err := j.Project.System(name); err != nil {
			return fmt.Errorf("--weights: %w", err)
		}
	}
	if len(j.Project.Systems) == 0 {
		return j.Project.Errorf("", "there are no systems to combine; add one with: rolecall system add")
	}
	if j.Top > len(j.Project.Systems) {
		return fmt.Errorf("--top %d asks for more than the %d systems that there are", j.Top, len(j.Project.Systems))
	}
	if j.Split, err = j.Project.SplitName(j.Split); err == nil && j.Predicates == "gold" && j.Project.Splits[j.Split].GoldPath() == "" {
		return errors.New("--predicates gold needs a corpus or gold; give --gold, or use --predicates vote")
	}
	return err
}

// A Source says where a job's combiner learns from.
type Source struct {
	Split string // empty if there is no gold
	Folds int    // if that is the split being labelled
}

// Source finds the gold to learn from: the training split, or else the job's own, cross-validated.
func (j *Job) Source() (Source, error) {
	p := j.Project
	if p.Train != "" && j.Folds == 0 && !p.SameGold(p.Train, j.Split) {
		return Source{Split: p.Train}, nil
	}
	if err := p.CheckFiles(j.Split); err != nil {
		return Source{}, err
	}
	count, err := gather.CountGold(p.Splits[j.Split], experiment.DefaultFolds)
	switch {
	case count > 1: // one to label, and another to learn from
		return Source{j.Split, cmp.Or(j.Folds, count)}, nil
	case err == nil && j.Folds > 0:
		err = fmt.Errorf("--folds: %w", combine.ErrNoGold)
	}
	return Source{}, err
}

// Design says what to learn from the rows of a source, whose answers come from the named systems.
func (h *Host) Design(p *project.Project, systems []string, rows []pool.Row, source Source) (*experiment.Design, error) {
	for _, system := range p.Systems {
		if slices.ContainsFunc(system.TrainedOn, func(split string) bool { return p.SameGold(split, source.Split) }) {
			return nil, fmt.Errorf("%s was trained on %s, so a combiner that learned from that split would trust it too much; set train to another split, or replay its held-out output from: rolecall system train %[1]s --jackknife 5", system.Name, source.Split)
		}
	}
	design, err := experiment.NewDesign(systems, rows, source.Folds)
	if err != nil {
		return nil, fmt.Errorf("split %s: %w", source.Split, err)
	}
	design.Progress = h.Step
	const suspiciousShare = 0.5 // of the runner-up's errors
	if names, scores := design.Ranking(); len(names) > 1 && 100-scores[0].F1() < suspiciousShare*(100-scores[1].F1()) {
		h.Notef("%s has F1 %.2f on %s, where the next best has %.2f. If it was trained on that split, the combiner will trust it too much: learn from another split, and declare trained_on", names[0], scores[0].F1(), source.Split, scores[1].F1())
	}
	return design, nil
}

// Load runs the systems on a split and keeps all the rows.
func (h *Host) Load(ctx context.Context, team *gather.Team, split string) ([]pool.Row, error) {
	return team.Load(ctx, split, func(done int) { h.Step("running the systems on "+split, done, 0) })
}
