package host

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/gather"
	"github.com/rolecall-srl/rolecall/host/pool"
)

// Train learns a combiner from all the gold of the job's split, by default the project's training split.
func (h *Host) Train(ctx context.Context, job Job) (*combine.Model, error) {
	job.Split = cmp.Or(job.Split, job.Project.Train)
	if err := job.Resolve(); err != nil {
		return nil, err
	}
	team, err := h.Start(ctx, job.Project, job.Split)
	if err != nil {
		return nil, err
	}
	defer team.Close()
	fitted, _, err := h.fit(ctx, team, Source{Split: job.Split}, &job)
	if err != nil {
		return nil, err
	}
	return fitted.Models[0], nil
}

// fit runs the systems on a source, and chooses members and trains in each of its folds.
func (h *Host) fit(ctx context.Context, team *gather.Team, source Source, job *Job) (*experiment.Fitted, []pool.Row, error) {
	rows, err := h.Load(ctx, team, source.Split)
	if err != nil {
		return nil, nil, err
	}
	design, err := h.Design(job.Project, team.Names(), rows, source)
	if err != nil {
		return nil, nil, err
	}
	ensemble, err := design.Choose(ctx, job.Choice, job.Settings)
	if err != nil {
		return nil, nil, err
	}
	h.Step("training", 0, 0)
	fitted, err := ensemble.Fit(ctx, job.Settings)
	if err == nil {
		h.noteChoices(job, ensemble, fitted.Models[0])
	}
	return fitted, rows, err
}

// noteChoices tells the user what training decided for them.
func (h *Host) noteChoices(job *Job, ensemble *experiment.Ensemble, model *combine.Model) {
	if job.Top > 0 || job.Select {
		h.Notef("members: %s", strings.Join(ensemble.Members[0], ", "))
	}
	for fold, members := range ensemble.Members {
		if !slices.Equal(slices.Sorted(slices.Values(members)), model.Members) {
			h.Notef("members in fold %d: %s", fold+1, strings.Join(members, ", "))
		}
	}
	if model.Settings.Method != job.Method {
		h.Notef("method %s, since there is gold to learn from", model.Settings.Method)
	}
	if job.Weights != nil && combine.MethodNamed(model.Settings.Method).Learns {
		h.Notef("%s learns how far to trust each system, so it does not use --weights", model.Settings.Method)
	}
	if dropped := model.Dropped(); dropped != "" {
		h.Notef("left out for lack of input: %s", dropped)
	}
}

// LoadModel reads a combiner that Train made and its Write stored.
func LoadModel(path string) (*combine.Model, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	model, err := combine.Read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}
