package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/sdk/format"
)

// systemFlags are those of the commands that act on one system of a project.
type systemFlags struct{ path, split string }

func (s *systemFlags) command(command *cobra.Command, split string, run func(p *project.Project, name string) error) *cobra.Command {
	command.Args = cobra.ExactArgs(1)
	command.RunE = func(_ *cobra.Command, args []string) error {
		p, err := loadProject(s.path)
		if err != nil {
			return err
		}
		return run(p, args[0])
	}
	projectFlag(command, &s.path)
	command.Flags().StringVar(&s.split, "split", "", "the `split` "+split)
	return command
}

func (a *app) checkCommand() *cobra.Command {
	var flags systemFlags
	command := &cobra.Command{Use: "check NAME", Short: "Test that a system keeps to the protocol, and time it", Example: "  rolecall system check careful"}
	return flags.command(command, "to ask a replayed system for", func(p *project.Project, name string) error {
		report, err := a.CheckSystem(command.Context(), p, name, flags.split)
		if err == nil {
			err = a.print(a.stdout, report.String())
		}
		if err == nil && !report.Passed() {
			return fmt.Errorf("system %s failed the check", name)
		}
		return err
	})
}

func (a *app) runCommand() *cobra.Command {
	var flags systemFlags
	var out outputFlags
	var onError string
	command := &cobra.Command{Use: "run NAME", Short: "Run one system on a split", Example: "  rolecall system run careful --split test -o careful.jsonl"}
	out.add(command, "format", "jsonl")
	a.supervisionFlags(command, &onError)
	return flags.command(command, "to label", func(p *project.Project, name string) error {
		f, err := out.chosenFormat(format.JSONL)
		if err == nil {
			err = a.supervise(onError)
		}
		if err != nil {
			return err
		}
		return a.write(out, p.Inputs(), func(w io.Writer) error {
			result, err := a.RunSystem(command.Context(), p, name, flags.split, f, w)
			if err == nil && result.Sentences > 0 {
				a.Notef("%s: precision %.2f, recall %.2f, F1 %.2f", name, result.Overall.Precision(), result.Overall.Recall(), result.Overall.F1())
			}
			return err
		})
	})
}

func (a *app) systemTrainCommand() *cobra.Command {
	var flags systemFlags
	var out, heldOut outputFlags
	var folds int
	var seed uint64
	command := &cobra.Command{
		Use:   "train NAME -o FILE",
		Short: "Train a system on a split",
		Long: `Train a system on a split. It tunes on the project's train split, if that is another.

With --jackknife, also write the split as labelled by models that never saw it, for
replay to serve to a combiner. If -o names such a file, no model is kept.`,
		Example: `  rolecall system add own --builtin model4 --model own.model
  rolecall system train own --split dev -o own.model --jackknife 2`,
	}
	out.addPath(command, "the model")
	_ = command.MarkFlagRequired("output") // the flag exists
	command.Flags().IntVar(&folds, "jackknife", 0, "also label the split itself, in `K` held-out blocks")
	command.Flags().StringVar(&heldOut.path, "held-out", "", "write those labels to this `file` (default NAME.SPLIT.jsonl beside the model)")
	command.Flags().Uint64Var(&seed, "seed", 1, "the `seed` of training")
	return flags.command(command, "to learn from", func(p *project.Project, name string) (err error) {
		if flags.split, err = p.SplitName(flags.split); err != nil {
			return err
		}
		trainer, err := a.NewSystemTrainer(command.Context(), p, name, flags.split, seed)
		if err != nil {
			return err
		}
		// The project may name the system's model already: that is the one to replace.
		system, _ := p.System(name)
		inputs := slices.DeleteFunc(p.Inputs(), func(path string) bool { return path == system.Model })
		if folds > 0 && format.ForPath(out.path) != nil {
			heldOut = out
		} else if err := a.write(out, inputs, func(w io.Writer) error { return trainer.Train(command.Context(), w) }); err != nil || folds == 0 {
			return err
		}
		if heldOut.path == "" {
			heldOut.path = filepath.Join(filepath.Dir(out.path), strings.Join([]string{filepath.Base(name), flags.split, "jsonl"}, "."))
		}
		f, _ := heldOut.chosenFormat(format.JSONL) // only a named format can be wrong
		return a.write(heldOut, inputs, func(w io.Writer) error {
			a.Notef("writing held-out output to %s", heldOut.path)
			return trainer.Jackknife(command.Context(), folds, f.NewWriter(w))
		})
	})
}
