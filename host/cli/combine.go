package cli

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/sdk/format"
)

func (a *app) combineCommand() *cobra.Command {
	var job jobFlags
	var out outputFlags
	var explain int
	var asJSON bool
	command := &cobra.Command{
		Use:   "combine [FILE...]",
		Short: "Combine systems' frames into one better output",
		Long: `Combine the outputs named on the command line, or the systems of a project file.

The frames go to standard output or to -o. The summary, with every member's score
beside the ensemble's, goes to standard output if that is free, else to standard error.`,
		Example: `  rolecall combine -o out.props outputs/careful.test.props outputs/eager.test.props outputs/hasty.test.props
  rolecall combine -c rolecall.toml --split test --method ilp --top 2 -o out.jsonl
  rolecall combine --split test --explain 3`,
		RunE: func(command *cobra.Command, files []string) error {
			f, err := out.chosenFormat(format.Props)
			if err != nil {
				return err
			}
			if command.Flags().Changed("explain") && explain < 1 {
				return usagef("--explain counts sentences from 1")
			}
			if err := job.load(a, command, files); err != nil {
				return err
			}
			output, report := host.Output{Format: f, Explain: explain}, a.stdout
			var summary *host.Summary
			err = a.write(out, job.inputs, func(w io.Writer) (err error) {
				if !out.toStdout() {
					output.Writer = w
				} else if explain == 0 && !asJSON {
					output.Writer, report = w, a.console.out
				}
				summary, err = a.Combine(command.Context(), job.Job, output)
				return err
			})
			switch {
			case err != nil || a.quiet && report != a.stdout:
				return err
			case asJSON:
				return a.printJSON(report, summary)
			case explain > 0:
				return a.print(report, summary.Explanation.String()+"\n"+summary.String())
			}
			return a.print(report, summary)
		},
	}
	job.addMembers(a, command)
	job.addChoice(command)
	job.addSettings(a, command)
	job.addFolds(command)
	out.add(command, "format", "props")
	flags := command.Flags()
	flags.StringVar(&job.Split, "split", "", "the `split` to label")
	flags.StringVar(&job.modelPath, "model", "", "apply this trained combiner `file`")
	choiceFlag(command, &job.Predicates, "predicates", "the `source` of the targets (default the corpus, else a vote)", "gold", "vote")
	flags.IntVar(&explain, "explain", 0, "show the pool of sentence `N`, counted from 1")
	flags.BoolVar(&asJSON, "json", false, "print the summary as JSON")
	return command
}

func (a *app) trainCommand() *cobra.Command {
	var job jobFlags
	var out outputFlags
	command := &cobra.Command{
		Use:   "train [FILE...] -o MODEL",
		Short: "Train a combiner and save it",
		Example: `  rolecall train -c rolecall.toml --method stack -o ensemble.model
  rolecall combine --split test --model ensemble.model -o out.props`,
		RunE: func(command *cobra.Command, files []string) error {
			if err := job.load(a, command, files); err != nil {
				return err
			}
			return a.write(out, job.inputs, func(w io.Writer) error {
				model, err := a.Train(command.Context(), job.Job)
				if err != nil {
					return err
				}
				a.Notef("trained %s on %s; held-out F1 %.2f", model.Settings.Method, strings.Join(model.Members, ", "), model.HeldOutF1)
				return model.Write(w)
			})
		},
	}
	job.addMembers(a, command)
	job.addChoice(command)
	job.addSettings(a, command)
	out.addPath(command, "the model")
	command.Flags().StringVar(&job.Split, "split", "", "the `split` to learn from (default the project's train)")
	_ = command.MarkFlagRequired("output") // the flag exists
	return command
}
