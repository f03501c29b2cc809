package cli

import (
	"io"

	"github.com/spf13/cobra"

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
