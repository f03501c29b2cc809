package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/table"
	"github.com/rolecall-srl/rolecall/sdk/score"
)

// scriptFlags accepts srl-eval.pl's flags as its users type them.
func scriptFlags(args []string) []string {
	spellings := map[string]string{"-latex": "--latex", "--C": "-C", "-noW": "--quiet", "--noW": "--quiet"}
	for i, arg := range args {
		if flag, ok := spellings[arg]; ok && slices.Contains(args[:i], "score") {
			args[i] = flag
		}
	}
	return args
}

// A scoreReport is one file's score, as --json prints it.
type scoreReport struct {
	File         string `json:"file"`
	Sentences    int    `json:"sentences"`
	Propositions int    `json:"propositions"`
	score.Measures
	PProps         float64        `json:"pprops"`
	Interval       score.Interval `json:"f1_interval"`
	Identification score.Measures `json:"identification"`
	Accuracy       float64        `json:"classification_accuracy"`
	Core           score.Measures `json:"core"`
	Labels         []score.Row    `json:"labels"`
	Confusion      *score.Matrix  `json:"confusion,omitempty"`
}

func newScoreReport(file string, r *experiment.Result, seed uint64, withMatrix bool) scoreReport {
	matrix := r.Matrix()
	spans, accuracy := matrix.Identification()
	report := scoreReport{
		file, r.Sentences, r.Propositions, r.Overall.Measures(), r.PerfectPercent(), r.Series.F1(seed),
		spans.Measures(), accuracy, r.Core().Measures(), r.Rows(), nil,
	}
	if withMatrix {
		report.Confusion = &matrix
	}
	return report
}

func (r scoreReport) measures() *table.Table {
	t := table.New("", "measure", "precision", "recall", "F1 or %")
	t.Add("all arguments", r.Precision, r.Recall, r.F1)
	t.Add("core arguments", r.Core.Precision, r.Core.Recall, r.Core.F1)
	t.Add("identification", r.Identification.Precision, r.Identification.Recall, r.Identification.F1)
	t.Add("classification accuracy", nil, nil, r.Accuracy)
	t.Add("whole frames", nil, nil, r.PProps)
	return t
}

type scoreFlags struct {
	host.Scoring
	latex, matrix, measures, json bool
	seed                          uint64
}

func (a *app) scoreCommand() *cobra.Command {
	var s scoreFlags
	command := &cobra.Command{
		Use:   "score GOLD PRED [OTHER]",
		Short: "Score an output against gold, as srl-eval.pl does",
		Long:  "Score an output against gold. With two outputs, also test the difference between them by the paired bootstrap.",
		Example: `  rolecall score test.jsonl outputs/careful.test.props
  rolecall score --measures test.jsonl outputs/careful.test.props outputs/eager.test.props`,
		Args: cobra.RangeArgs(2, 3),
		RunE: func(command *cobra.Command, files []string) error {
			if err := checkReading(s.Reading); err != nil {
				return err
			}
			s.Gold, s.Predicted, s.Confusion = files[0], files[1:], s.matrix || s.measures || s.json
			results, err := a.Score(command.Context(), s.Scoring)
			if err != nil {
				return err
			}
			if s.json {
				return a.printJSON(a.stdout, s.report(results))
			}
			return a.print(a.stdout, s.text(results))
		},
	}
	flags := command.Flags()
	flags.BoolVar(&s.Strict, "strict", false, "lemmas and the spelling of labels must match, as in srl-eval.pl")
	flags.BoolVar(&s.EndToEnd, "end-to-end", false, "count the arguments of predicates that gold lacks as excess")
	flags.BoolVar(&s.latex, "latex", false, "print the table in LaTeX")
	flags.BoolVarP(&s.matrix, "confusion", "C", false, "add a confusion matrix")
	flags.BoolVar(&s.measures, "measures", false, "add identification, classification accuracy, core arguments and whole frames")
	flags.BoolVar(&s.json, "json", false, "print every measure as JSON")
	flags.Uint64Var(&s.seed, "seed", 0, "the `seed` of the bootstrap")
	readingFlags(command, &s.Reading)
	return command
}

func (s *scoreFlags) report(results []experiment.Result) any {
	first := newScoreReport(s.Predicted[0], &results[0], s.seed, s.matrix)
	if len(results) == 1 {
		return first
	}
	return map[string]any{
		"outputs":    []scoreReport{first, newScoreReport(s.Predicted[1], &results[1], s.seed, s.matrix)},
		"difference": score.Compare(&results[0].Series, &results[1].Series, s.seed),
	}
}

func (s *scoreFlags) text(results []experiment.Result) string {
	var out strings.Builder
	for i := range results {
		if len(results) > 1 {
			fmt.Fprintf(&out, "%s\n\n", table.Printable(s.Predicted[i]))
		}
		if s.latex {
			out.WriteString(results[i].LaTeX())
		} else {
			out.WriteString(results[i].Table())
		}
		if s.matrix {
			out.WriteString(results[i].Matrix().String())
		}
		if s.measures {
			fmt.Fprintf(&out, "\n%s", newScoreReport("", &results[i], s.seed, false).measures())
		}
		if len(results) > 1 {
			out.WriteString("\n")
		}
	}
	if len(results) > 1 {
		fmt.Fprintf(&out, "The first against the second: %s\n", score.Compare(&results[0].Series, &results[1].Series, s.seed))
	}
	return out.String()
}
