package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/builtin"
)

// addEnsemble adds the flags that choose the ensemble for new text.
func (j *jobFlags) addEnsemble(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&j.projectPath, "config", "c", "", "use the systems of this project `file` (default the shipped ensemble)")
	flags.StringVar(&j.modelPath, "model", "", "use this trained combiner `file`")
	flags.BoolVar(&j.neural, "neural", false, "add the shipped neural model: more accurate, and slower")
	command.MarkFlagsMutuallyExclusive("neural", "config")
	command.MarkFlagsMutuallyExclusive("neural", "model")
	flags.StringSliceVar(&j.without, "without", nil, "with -c, leave out these `systems`")
	flags.StringSliceVar(&j.only, "systems", nil, "with -c, use only these `systems`")
	flags.StringSliceVar(&j.weights, "weights", nil, "with -c and no model, how far to trust systems: `name=2,other=0.5`")
	flags.StringVar(&j.Constraints, "constraints", "", "the paper's constraints to enforce, as a `list` (default 1,2,5)")
	flags.Float64Var(&j.bias, "bias", 0, "the `score` that a candidate must exceed; higher is more precise")
	choiceFlag(command, &j.onError, "on-error", "on a bad record or a failing system, `do` this (default fail)", "fail", "record")
}

func (j *jobFlags) labeler(ctx context.Context, a *app, command *cobra.Command) (_ *host.Labeler, err error) {
	if err := a.supervise(j.onError); err != nil {
		return nil, err
	}
	switch {
	case j.projectPath != "":
		j.Project, err = loadProject(j.projectPath)
	case j.modelPath != "":
		j.Model, err = host.LoadModel(j.modelPath)
	case j.neural:
		j.Model, err = builtin.NeuralCombiner()
	default:
		j.Model, err = builtin.Combiner()
	}
	if err != nil {
		return nil, err
	}
	if j.Project == nil {
		j.Project = host.ShippedProject(j.Model)
	}
	if err := j.apply(command); err != nil {
		return nil, err
	}
	return a.NewLabeler(ctx, j.Job)
}
