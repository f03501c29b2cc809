package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/gather"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/internal/infer"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// An Output says where combined sentences go, in order. Every field is optional.
type Output struct {
	Writer  io.Writer
	Format  *format.Format            // of Writer; props by default
	Each    func(*srl.Sentence) error // is given each sentence
	Explain int                       // a sentence, from 1, whose pool the summary shows
}

// Combine runs a job's systems on its split and combines their frames. It
// streams, unless it cross-validates.
func (h *Host) Combine(ctx context.Context, job Job, output Output) (*Summary, error) {
	if err := job.Resolve(); err != nil {
		return nil, err
	}
	source, err := job.plan()
	if err != nil {
		return nil, err
	}
	output.Format = cmp.Or(output.Format, format.Props)
	if output.Writer != nil && output.Format != format.JSONL && !job.separatesArguments() {
		return nil, fmt.Errorf("without constraint 1, arguments can overlap, which %s cannot show; write JSON Lines, with -o FILE.jsonl", output.Format.Name)
	}
	team, err := h.Start(ctx, job.Project, slices.DeleteFunc([]string{source.Split, job.Split}, func(s string) bool { return s == "" })...)
	if err != nil {
		return nil, err
	}
	defer team.Close()
	run := &run{host: h, job: &job, output: output, source: source}
	produce := func(ctx context.Context, send func([]pool.Row) error) error { return team.Stream(ctx, job.Split, send) }
	if job.Model != nil {
		run.fitted = &experiment.Fitted{Models: []*combine.Model{job.Model}}
	} else if source.Split != "" {
		var rows []pool.Row
		if run.fitted, rows, err = h.fit(ctx, team, source, &job); err != nil {
			return nil, err
		}
		if source.Folds > 0 {
			produce = inBatches(rows)
		} else {
			team.Keep(run.fitted.Members())
		}
	}
	run.systems = team.Names()
	return run.label(ctx, produce)
}

// plan narrows the job's systems where that takes no gold, and finds the gold that the rest takes.
func (j *Job) plan() (source Source, err error) {
	narrowed := *j.Project
	j.Project = &narrowed
	if j.Model != nil {
		return source, j.fitModel()
	}
	ranks := j.Learns(len(narrowed.Systems))
	if !ranks {
		narrowed.Systems = narrowed.Systems[:len(j.First(narrowed.Names()))]
	}
	method := combine.MethodNamed(j.Method)
	learns := method != nil && method.Learns
	if method != nil && !learns && !ranks && j.Bias != nil && j.Folds == 0 && narrowed.Train == "" {
		return source, nil // nothing is left to tune
	}
	switch source, err = j.Source(); {
	case err != nil || source.Split != "":
	case ranks:
		err = errors.New("ranking the systems takes gold, and there is none; give --gold, set train in the project file, or use --rank listed")
	case learns:
		err = fmt.Errorf("--method %s: %w", j.Method, combine.ErrNoGold)
	}
	return source, err
}

func (j *Job) separatesArguments() bool {
	settings := j.Settings
	if j.Model != nil {
		settings = j.Model.Settings
	}
	return settings.ConstraintSet()&infer.NoOverlap != 0
}

// fitModel applies the job's settings to its model, and keeps just the model's members of a project.
func (j *Job) fitModel() (err error) {
	if j.Model, err = j.Model.With(j.Settings); err != nil {
		return err
	}
	if j.Top > 0 && j.Top != len(j.Model.Members) {
		return fmt.Errorf("--top %d cannot change a model, which has %d members", j.Top, len(j.Model.Members))
	}
	// Only a model trained on a chosen few may find other systems beside them.
	j.Project.Systems = slices.DeleteFunc(slices.Clone(j.Project.Systems), func(s project.System) bool {
		return slices.Contains(j.Model.PassedOver, s.Name)
	})
	return j.Model.CheckMembers(j.Project.Names())
}

func inBatches(rows []pool.Row) func(context.Context, func([]pool.Row) error) error {
	return func(_ context.Context, send func([]pool.Row) error) error {
		for batch := range slices.Chunk(rows, gather.BatchSize) {
			if err := send(batch); err != nil {
				return err
			}
		}
		return nil
	}
}
