package cli

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/sdk/format"
)

// jobFlags are the flags of every command that combines systems.
type jobFlags struct {
	host.Job
	projectPath, gold, modelPath string
	reading                      format.Options
	only, without, weights       []string
	bias                         float64
	neural                       bool
	onError                      string
	inputs                       []string // every file that the job reads
}

func projectFlag(command *cobra.Command, path *string) {
	command.Flags().StringVarP(path, "config", "c", "", "the project `file` (default "+project.DefaultPath+")")
}

func loadProject(path string) (*project.Project, error) {
	return project.Load(cmp.Or(path, project.DefaultPath))
}

// supervisionFlags say how to run systems.
func (a *app) supervisionFlags(command *cobra.Command, onError *string) {
	choiceFlag(command, onError, "on-error", "when a system fails on a sentence, `do` this (default fail)", "fail", "record")
	command.Flags().BoolVar(&a.Refresh, "refresh", false, "run cached systems again")
}

func (a *app) supervise(onError string) error {
	a.Record = onError == "record"
	return asUsage(combine.OneOf("on-error", onError, "fail", "record"))
}

// addMembers adds the flags that say which systems there are.
func (j *jobFlags) addMembers(a *app, command *cobra.Command) {
	flags := command.Flags()
	projectFlag(command, &j.projectPath)
	flags.StringVar(&j.gold, "gold", "", "the gold `file`, when the systems are files on the command line")
	readingFlags(command, &j.reading)
	flags.StringSliceVar(&j.only, "systems", nil, "use only these `systems`")
	flags.StringSliceVar(&j.without, "without", nil, "leave out these `systems`")
	choiceFlag(command, &j.Rank, "rank", "the `order` of the systems: by F1 on the training split, or as listed", "f1", "listed")
	a.supervisionFlags(command, &j.onError)
}

// addChoice adds the flags that pick one ensemble.
func (j *jobFlags) addChoice(command *cobra.Command) {
	choiceFlag(command, &j.Method, "method", "the `combiner` (default auto)", append(combine.MethodNames(), combine.Auto)...)
	command.Flags().IntVar(&j.Top, "top", 0, "keep the `K` best systems")
	command.Flags().BoolVar(&j.Select, "select", false, "search for the best subset of systems by cross-validation")
}

// addSettings adds the flags that say how a combiner learns and infers.
func (j *jobFlags) addSettings(a *app, command *cobra.Command) {
	flags := command.Flags()
	choiceFlag(command, &j.Preset, "preset", "fixed `settings`, untuned", "paper")
	flags.StringVar(&j.Constraints, "constraints", "", "the paper's constraints to enforce, as a `list` (default 1,2,5)")
	choiceFlag(command, &j.Inference, "inference", "the `unit` that is solved at once (default sentence)", "sentence", "predicate")
	flags.StringVar(&j.Features, "features", "", "the feature sets to learn from, as a `list` (default 1-7)")
	choiceFlag(command, &j.Feedback, "feedback", "the perceptron's `feedback` (default global)", "global", "local")
	choiceFlag(command, &j.Baseline, "baseline", "which greedy `baseline` (default recall)", "recall", "precision")
	flags.Float64Var(&j.bias, "bias", 0, "the `score` that a candidate must exceed; higher is more precise (default tuned)")
	flags.Float64Var(&j.Gamma, "gamma", 0, "the softmax's `factor` for raw scores (default 1, or tuned by ilp)")
	flags.StringSliceVar(&j.weights, "weights", nil, "how far to trust systems in vote, greedy and ilp: `name=2,other=0.5`, or a number for each")
	flags.Uint64Var(&j.Seed, "seed", 0, "the `seed` of training and of the bootstrap")
	choiceFlag(command, &a.Solver, "solver", "the exact `solver` (default native)", "native", "lpsolve")
}

func (j *jobFlags) addFolds(command *cobra.Command) {
	command.Flags().IntVar(&j.Folds, "folds", 0, "cross-validate inside the split, in `K` blocks")
}

// load makes the job of a command line: from the files named on it, or else from the project file.
func (j *jobFlags) load(a *app, command *cobra.Command, files []string) (err error) {
	if err := cmp.Or(a.supervise(j.onError), checkReading(j.reading), asUsage(j.Check())); err != nil {
		return err
	}
	switch {
	case len(files) > 0 && j.projectPath != "":
		return usagef("give either files or a project with -c, not both")
	case len(files) > 0:
		j.Project = project.FromFiles(files, j.gold, j.reading)
	case j.gold != "":
		return usagef("--gold goes with files; in a project, set gold under [splits.NAME]")
	default:
		if j.Project, err = loadProject(j.projectPath); err != nil {
			return err
		}
	}
	return j.apply(command)
}

// apply takes the project's defaults for the flags that were not given, and narrows its systems.
func (j *jobFlags) apply(command *cobra.Command) (err error) {
	if err := useDefaults(command, j.Project); err != nil {
		return err
	}
	if command.Flags().Changed("bias") {
		j.Bias = &j.bias
	}
	j.inputs = append(j.Project.Inputs(), j.modelPath)
	if err := j.Project.Keep(j.only, j.without); err != nil {
		return err
	}
	if j.Weights, err = parseWeights(j.weights, j.Project.Names()); err != nil {
		return err
	}
	if j.modelPath != "" {
		if j.Model, err = host.LoadModel(j.modelPath); err != nil {
			return err
		}
	}
	return asUsage(j.Check())
}

func parseWeights(items, systems []string) (weights map[string]float64, err error) {
	for i, item := range items {
		name, number := "", item
		if at := strings.LastIndexByte(item, '='); at >= 0 {
			name, number = item[:at], item[at+1:]
		} else if len(items) == len(systems) {
			name = systems[i]
		}
		if weights == nil {
			weights = map[string]float64{}
		}
		if weights[name], err = strconv.ParseFloat(number, 64); err != nil || name == "" {
			return nil, usagef("--weights: write %q as name=number, or give a number for each of the %d systems", item, len(systems))
		}
	}
	return weights, nil
}
