package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func (a *app) labelCommand() *cobra.Command {
	var job jobFlags
	var out outputFlags
	var input string
	var files []string
	command := &cobra.Command{
		Use:   "label [TEXT | FILE...]",
		Short: "Find who did what to whom in plain text",
		Long: `Label text from the arguments, from files, or from standard input.

With --input jsonl, each line has "text" or "words", any "frames" are the targets, and
"id" passes through. A bad line gives a line with "error", and the rest go on.`,
		Example: `  rolecall label "The committee rejected the plan on Monday."
  rolecall label --input jsonl --format props test.jsonl`,
		RunE: func(command *cobra.Command, args []string) error {
			if err := combine.OneOf("input", input, "text", "jsonl"); err != nil {
				return asUsage(err)
			}
			printer := &labelPrinter{app: a, records: input == "jsonl", colour: out.toStdout() && colourful(a.stdout)}
			if err := printer.chooseFormat(out); err != nil {
				return err
			}
			if printer.records || len(args) > 0 && !slices.ContainsFunc(args, isText) {
				files, args = append(files, args...), nil
			}
			labeler, err := job.labeler(command.Context(), a, command)
			if err != nil {
				return err
			}
			defer labeler.Close()
			return a.write(out, append(job.inputs, files...), func(w io.Writer) error {
				printer.out, printer.eager = w, out.toStdout()
				if err := labeler.Stream(command.Context(), a.inputs(args, files, printer.records), printer.print); err != nil || printer.failed == 0 || a.Record {
					return err
				}
				return fmt.Errorf("%d records could not be labelled; with --on-error record, that is no failure", printer.failed)
			})
		},
	}
	job.addEnsemble(command)
	out.add(command, "format", "text to read, or jsonl for --input jsonl")
	choiceFlag(command, &input, "input", "what the `input` is (default text)", "text", "jsonl")
	command.Flags().StringArrayVarP(&files, "file", "f", nil, "read this `file`")
	return command
}

// isText tells a text to label from the name of a file.
func isText(arg string) bool {
	info, err := os.Stat(arg)
	return arg != "-" && (err != nil || info.IsDir())
}

// inputs reads the texts, then the files, or standard input if there is neither.
func (a *app) inputs(texts, files []string, records bool) host.Inputs {
	if len(texts)+len(files) == 0 {
		files = []string{"-"}
	}
	if len(texts) > 0 && !strings.Contains(strings.Join(texts, ""), " ") {
		texts = []string{strings.Join(texts, " ")} // one sentence, typed without quotes
	}
	return func(yield func(*srl.Sentence, error) bool) {
		going := true
		read := func(in io.Reader, name string) {
			inputs := host.Passages(in, name, isTerminal(in))
			if records {
				inputs = host.Records(in, name)
			}
			inputs(func(s *srl.Sentence, err error) bool {
				going = going && yield(s, err)
				return going
			})
		}
		for _, text := range texts {
			read(strings.NewReader(text), "the argument")
		}
		for _, path := range files {
			if path == "-" {
				read(a.stdin, "standard input")
			} else if file, err := os.Open(path); err != nil {
				going = going && yield(&srl.Sentence{}, err)
			} else {
				read(file, path)
				_ = file.Close() // it was only read
			}
		}
	}
}
