package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/builtin"
	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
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

// A labelPrinter writes answers as they come.
type labelPrinter struct {
	app                    *app
	out                    io.Writer
	format                 *format.Format // nil for text to read
	records, colour, eager bool
	done, failed           int
	buffer                 []byte
}

func (p *labelPrinter) chooseFormat(out outputFlags) (err error) {
	if out.format == "text" {
		return nil
	} else if p.records {
		p.format = format.JSONL
	}
	p.format, err = out.chosenFormat(p.format)
	return err
}

func (p *labelPrinter) print(answers []host.Answer) (err error) {
	p.buffer = p.buffer[:0]
	for i := 0; i < len(answers) && err == nil; i++ {
		p.done++
		if err = p.append(&answers[i]); err != nil && p.records && !errors.Is(err, os.ErrNotExist) {
			err = p.appendFailure(&answers[i], err)
		}
	}
	p.app.Step("labelling", p.done, 0)
	_, writeErr := p.out.Write(p.buffer)
	if buffered, ok := p.out.(interface{ Flush() error }); ok && p.eager && writeErr == nil {
		writeErr = buffered.Flush()
	}
	return cmp.Or(err, writeErr)
}

func (p *labelPrinter) append(answer *host.Answer) (err error) {
	if answer.Err != nil {
		return answer.Err
	}
	if answer.Sentences == nil && p.records && p.format == format.JSONL { // the record's id must not vanish
		answer.Sentences = []srl.Sentence{{ID: answer.Input.ID, Words: []string{}, Frames: []srl.Frame{}}}
	}
	for i := 0; i < len(answer.Sentences) && err == nil; i++ {
		if p.format == nil {
			p.buffer = appendReadable(p.buffer, &answer.Sentences[i], p.colour)
		} else {
			p.buffer, err = host.AppendSentence(p.buffer, p.format, &answer.Sentences[i])
		}
	}
	return err
}

// appendFailure stands in for a bad record. Its place goes to standard error
// only, so that the output is the same however the input is partitioned.
func (p *labelPrinter) appendFailure(answer *host.Answer, cause error) error {
	p.failed++
	if p.app.Notef("record %d: %v", p.done, cause); p.format != format.JSONL {
		return nil
	}
	if placed := (*format.Error)(nil); errors.As(cause, &placed) {
		cause = placed.Err
	}
	line, err := json.Marshal(struct {
		ID    json.RawMessage `json:"id,omitempty"`
		Error string          `json:"error"`
	}{answer.Input.ID, cause.Error()})
	p.buffer = append(append(p.buffer, line...), '\n')
	return err
}
