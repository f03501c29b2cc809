package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rolecall-srl/rolecall/host/outfile"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/sdk/format"
)

// outputFlags say where a command's result goes.
type outputFlags struct{ path, format string }

func (o *outputFlags) addPath(command *cobra.Command, what string) {
	command.Flags().StringVarP(&o.path, "output", "o", "", "write "+what+" to this `file`")
}

func (o *outputFlags) add(command *cobra.Command, formatFlag, fallback string) {
	o.addPath(command, "the sentences")
	var names []string
	for _, f := range format.Formats {
		if f.Writable() {
			names = append(names, f.Name)
		}
	}
	choiceFlag(command, &o.format, formatFlag, "the output `format`, by default from the extension of -o, else "+fallback, names...)
}

// choiceFlag adds a flag whose choices show in its help and in shell completion.
func choiceFlag(command *cobra.Command, value *string, name, usage string, choices ...string) {
	command.Flags().StringVar(value, name, "", usage+": "+strings.Join(choices, ", "))
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// chosenFormat is the format that was named, else that of the path, else fallback.
func (o *outputFlags) chosenFormat(fallback *format.Format) (*format.Format, error) {
	if o.format == "" {
		return cmp.Or(format.ForPath(o.path), fallback), nil
	}
	f, err := format.Named(o.format)
	if err == nil && !f.Writable() {
		err = fmt.Errorf("the %s format can be read but not written", f.Name)
	}
	return f, asUsage(err)
}

func (o *outputFlags) toStdout() bool { return o.path == "" || o.path == "-" }

// write has fill write the result. A file appears only if that succeeds, and never over an input.
func (a *app) write(o outputFlags, inputs []string, fill func(io.Writer) error) error {
	if o.toStdout() {
		if isTerminal(a.stdout) {
			return fill(screen{a.stdout, a.console})
		}
		buffered := bufio.NewWriterSize(a.stdout, 1<<16)
		if err := fill(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	}
	_, missing := os.Stat(o.path)
	for _, input := range inputs {
		// A release folder's files are two levels down.
		if project.SameFile(input, o.path) || missing == nil && project.SameFile(input, filepath.Join(o.path, "..", "..")) {
			return fmt.Errorf("the output %s is also an input; write to another file", o.path)
		}
	}
	return outfile.Write(o.path, fill)
}

// readingFlags say how to read files whose content does not tell.
func readingFlags(command *cobra.Command, options *format.Options) {
	var names []string
	for _, f := range format.Formats {
		names = append(names, f.Name)
	}
	choiceFlag(command, &options.Format, "from", "the input `format`, by default recognised by content", names...)
	command.Flags().StringSliceVar(&options.Columns, "columns", nil, "what each pasted column holds, such as word,pos,tree,target")
}

func checkReading(options format.Options) error {
	if options.Format == "" {
		return nil
	}
	_, err := format.Named(options.Format)
	return asUsage(err)
}
