package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/report"
	"github.com/rolecall-srl/rolecall/host/study"
	"github.com/rolecall-srl/rolecall/host/table"
)

func (j *jobFlags) addStudy(a *app, command *cobra.Command) {
	j.addMembers(a, command)
	j.addSettings(a, command)
	j.addFolds(command)
}

func (a *app) scaleCommand() *cobra.Command {
	var job jobFlags
	var out outputFlags
	var splits, methods []string
	var sizes []int
	var markdown, latex, csv, asJSON bool
	command := &cobra.Command{
		Use:     "scale [FILE...]",
		Short:   "Combine the best 2, 4, ... systems by every method",
		Example: "  rolecall scale -c rolecall.toml --split test\n  rolecall scale --split test --k 2,3 --methods vote,svm --markdown",
		RunE: func(command *cobra.Command, files []string) error {
			for _, method := range methods {
				if err := combine.OneOf("methods", method, combine.MethodNames()...); err != nil {
					return asUsage(err)
				}
			}
			if err := job.load(a, command, files); err != nil {
				return err
			}
			return a.write(out, job.inputs, func(w io.Writer) error {
				s, err := study.Open(command.Context(), &a.Host, job.Job, splits...)
				if err != nil {
					return err
				}
				scale, err := s.Scale(command.Context(), sizes, methods)
				switch {
				case err != nil:
					return err
				case asJSON:
					return a.printJSON(w, scale)
				case csv:
					return a.print(w, scale.Flat().CSV())
				case markdown:
					return a.print(w, join(scale.Tables(), (*table.Table).Markdown)+"`"+scale.Signature+"`\n")
				case latex:
					return a.print(w, join(scale.Tables(), (*table.Table).LaTeX)+"% "+scale.Signature+"\n")
				}
				return a.print(w, join(scale.Tables(), (*table.Table).String)+scale.Signature+"\n")
			})
		},
	}
	job.addStudy(a, command)
	out.addPath(command, "the tables")
	flags := command.Flags()
	flags.StringArrayVar(&splits, "split", nil, "a `split` to score on; repeat it for more")
	flags.IntSliceVar(&sizes, "k", nil, "the `sizes` of the pools (default 2,4,... and all)")
	flags.StringSliceVar(&methods, "methods", nil, "the `combiners` (default all)")
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName { // --method, as in the other commands
		if name == "method" {
			name = "methods"
		}
		return pflag.NormalizedName(name)
	})
	flags.BoolVar(&markdown, "markdown", false, "print Markdown")
	flags.BoolVar(&latex, "latex", false, "print LaTeX")
	flags.BoolVar(&csv, "csv", false, "print CSV")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	command.MarkFlagsMutuallyExclusive("markdown", "latex", "csv", "json")
	return command
}

func join(tables []*table.Table, layout func(*table.Table) string) string {
	var out strings.Builder
	for _, t := range tables {
		fmt.Fprintln(&out, layout(t))
	}
	return out.String()
}

func (a *app) reportCommand() *cobra.Command {
	var job jobFlags
	var out outputFlags
	var asJSON bool
	command := &cobra.Command{
		Use:     "report [FILE...] -o FILE.html",
		Short:   "Write a page that says what to combine, with all the paper's analyses",
		Example: "  rolecall report -c rolecall.toml --split test -o report.html",
		RunE: func(command *cobra.Command, files []string) error {
			if asJSON = asJSON || strings.HasSuffix(out.path, ".json"); out.path == "" && !asJSON {
				return usagef("name the page with -o FILE.html, or ask for --json")
			}
			if err := job.load(a, command, files); err != nil {
				return err
			}
			return a.write(out, job.inputs, func(w io.Writer) error {
				s, err := study.Open(command.Context(), &a.Host, job.Job)
				if err != nil {
					return err
				}
				r, err := report.New(command.Context(), s, job.inputFlags(files, s.Split), a.Step)
				if err != nil {
					return err
				}
				if a.Notef("%s", r.Answer); asJSON {
					return json.NewEncoder(w).Encode(r)
				}
				return r.WriteHTML(w)
			})
		},
	}
	job.addStudy(a, command)
	out.addPath(command, "the report")
	command.Flags().StringVar(&job.Split, "split", "", "the `split` to score on")
	command.Flags().BoolVar(&asJSON, "json", false, "write the same content as JSON")
	return command
}

// inputFlags are the arguments that give combine the same systems and sentences.
func (j *jobFlags) inputFlags(files []string, split string) []string {
	args := slices.Clone(files)
	if len(files) == 0 {
		args = []string{"-c", j.Project.Path, "--split", split}
	}
	for _, flag := range [][2]string{
		{"--gold", j.gold}, {"--from", j.reading.Format}, {"--columns", strings.Join(j.reading.Columns, ",")},
		{"--systems", strings.Join(j.only, ",")}, {"--without", strings.Join(j.without, ",")}, {"--on-error", j.onError},
	} {
		if flag[1] != "" {
			args = append(args, flag[:]...)
		}
	}
	return args
}

func (a *app) gainCommand() *cobra.Command {
	var job jobFlags
	var asJSON bool
	command := &cobra.Command{
		Use:     "gain NAME",
		Short:   "Say whether a system earns its place in the ensemble",
		Long:    "Compare the ensemble with and without a system. By default this cross-validates on the training split, so that the choice leaves the test split unseen.",
		Example: "  rolecall system gain hasty --method vote",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := job.load(a, command, nil); err != nil {
				return err
			}
			if _, err := job.Project.System(args[0]); err != nil {
				return err
			}
			s, err := study.Open(command.Context(), &a.Host, job.Job, cmp.Or(job.Split, job.Project.Train))
			if err != nil {
				return err
			}
			a.Step("training", 0, 0)
			with, err := s.Try(command.Context(), s.Splits[0], experiment.Choice{}, s.Settings)
			if err != nil {
				return err
			}
			gain, err := s.Gain(command.Context(), s.Splits[0], with, args[0], s.Settings)
			if err != nil {
				return err
			} else if asJSON {
				return a.printJSON(a.stdout, gain)
			}
			return a.print(a.stdout, gain)
		},
	}
	job.addStudy(a, command)
	choiceFlag(command, &job.Method, "method", "the `combiner` (default stack)", combine.MethodNames()...)
	command.Flags().StringVar(&job.Split, "split", "", "the `split` to score on (default the training split)")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}
