package host

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"

	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/member"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/plugintest"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// alone returns the project with one system. The syntax plugin alone is a project with none.
func alone(p *project.Project, name string) (*project.Project, error) {
	system, err := p.System(name)
	single := *p
	if single.Systems = nil; slices.Contains(p.Names(), name) {
		single.Systems = []project.System{system}
	}
	return &single, err
}

// RunSystem writes one system's answers for a split, and scores them where there is gold.
func (h *Host) RunSystem(ctx context.Context, p *project.Project, name, split string, to *format.Format, w io.Writer) (*experiment.Result, error) {
	p, err := alone(p, name)
	if err != nil {
		return nil, err
	}
	if split, err = p.SplitName(split); err != nil {
		return nil, err
	}
	team, err := h.Start(ctx, p, split)
	if err != nil {
		return nil, err
	}
	defer team.Close()
	result, writer := &experiment.Result{}, to.NewWriter(w)
	return result, team.Stream(ctx, split, func(rows []pool.Row) error {
		h.Step("running "+name, rows[0].Sentence.Index, 0)
		for i := range rows {
			s := rows[i].Sentence
			if len(p.Systems) == 0 { // the syntax plugin's answer is the corpus with its layers
				s.Take(&srl.Sentence{Frames: rows[i].Gold}, srl.Roles)
			} else {
				s = s.Only(srl.Words | srl.Text | srl.Offsets | srl.ID)
				s.Frames = rows[i].Answers[0]
				result.Add(&rows[i], s.Frames)
			}
			if err := writer.Write(&s); err != nil {
				return err
			}
		}
		return nil
	})
}

// CheckSystem runs the conformance suite on a system. A replayed one is asked for the split.
func (h *Host) CheckSystem(ctx context.Context, p *project.Project, name, split string) (plugintest.Report, error) {
	system, err := p.System(name)
	if err != nil {
		return plugintest.Report{}, err
	}
	command, err := member.Command(system, h.memberOptions(p))
	if err != nil {
		return plugintest.Report{}, err
	}
	split = cmp.Or(append([]string{split, p.Train}, slices.Sorted(maps.Keys(p.Splits))...)...)
	return plugintest.CheckSplit(ctx, command, split, nil), nil
}
