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
	design, _, err := h.Design(ctx, team, Source{Split: job.Split})
	if err != nil {
		return nil, err
	}
	fitted, err := h.fit(ctx, design, &job)
	if err != nil {
		return nil, err
	}
	return fitted.Models[0], nil
}

// fit chooses members and trains in each fold, and tells the user what came of it.
func (h *Host) fit(ctx context.Context, design *experiment.Design, job *Job) (*experiment.Fitted, error) {
	ensemble, err := design.Choose(ctx, job.Choice, job.Settings)
	if err != nil {
		return nil, err
	}
	for fold, members := range ensemble.Members {
		if job.Top == 0 && !job.Select {
			break
		} else if fold == 0 {
			h.Notef("members: %s", strings.Join(members, ", "))
		} else if !slices.Equal(slices.Sorted(slices.Values(members)), slices.Sorted(slices.Values(ensemble.Members[0]))) {
			h.Notef("members in fold %d: %s", fold+1, strings.Join(members, ", "))
		}
	}
	h.Step("training", 0, 0)
	fitted, err := ensemble.Fit(ctx, job.Settings)
	if err != nil {
		return nil, err
	}
	model := fitted.Models[0]
	if model.Settings.Method != job.Method {
		h.Notef("method %s, since there is gold to learn from", model.Settings.Method)
	}
	if dropped := model.Dropped(); dropped != "" {
		h.Notef("left out for lack of input: %s", dropped)
	}
	return fitted, nil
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
