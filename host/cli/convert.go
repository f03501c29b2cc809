package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/rolecall-srl/rolecall/host/ewt"
	"github.com/rolecall-srl/rolecall/sdk/format"
)

func (a *app) convertCommand() *cobra.Command {
	var out outputFlags
	var reading format.Options
	command := &cobra.Command{
		Use:     "convert --to FORMAT FILE",
		Short:   "Write a file in another format",
		Long:    "Write a file, a CoNLL-2005 release folder, or standard input (-) in another format, and say what that format cannot hold.",
		Example: "  rolecall convert --to props test.jsonl\n  rolecall convert test.jsonl -o test.gold_conll",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, files []string) error {
			to, err := out.chosenFormat(nil)
			if err != nil {
				return err
			} else if to == nil {
				return usagef("name the output format with --to")
			}
			if err := checkReading(reading); err != nil {
				return err
			}
			reader, err := format.NewReader(a.stdin, "standard input", reading)
			if files[0] != "-" {
				reader, err = format.Open(files[0], reading)
			}
			if err != nil {
				return err
			}
			defer reader.Close()
			return a.write(out, files, func(w io.Writer) error { return a.Convert(command.Context(), reader, to, w) })
		},
	}
	out.add(command, "to", "required")
	readingFlags(command, &reading)
	command.Flags().StringVar(&reading.Trees, "trees", "", "in a release folder, the `layer` with the parse")
	return command
}

func (a *app) dataCommand() *cobra.Command {
	var propBank, ud, out string
	const example = "  rolecall data import ewt --propbank propbank-release --ud UD_English-EWT -o data/ewt"
	command := &cobra.Command{
		Use:   "ewt [FOLDER]",
		Short: "Build the English Web Treebank's splits from its public repositories",
		Long: "Build train, dev and test from checkouts of these repositories, which are in FOLDER unless flags name them:\n" +
			"\n  " + ewt.PropBank.URL + " at " + ewt.PropBank.Commit + "\n  " + ewt.UD.URL + " at " + ewt.UD.Commit +
			"\n\nFor role sets, point rolesets in the project file at the frames folder of\n\n  " + ewt.Frames.URL + " at " + ewt.Frames.Commit,
		Example: example,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			folder := append(args, ".")[0]
			summary, err := ewt.Import(cmp.Or(propBank, filepath.Join(folder, "propbank-release")), cmp.Or(ud, filepath.Join(folder, "UD_English-EWT")), out)
			if err != nil {
				return err
			}
			return a.print(a.stdout, fmt.Sprintln(summary))
		},
	}
	command.Flags().StringVar(&propBank, "propbank", "", "the checkout of propbank-release")
	command.Flags().StringVar(&ud, "ud", "", "the checkout of UD_English-EWT")
	command.Flags().StringVarP(&out, "output", "o", "data/ewt", "the `folder` to write")
	return group("data", "Prepare corpora", example, group("import", "Build a corpus from its public sources", example, command))
}
