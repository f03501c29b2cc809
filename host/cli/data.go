package cli

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/rolecall-srl/rolecall/host/ewt"
)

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
