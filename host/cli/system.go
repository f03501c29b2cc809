package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/host/scaffold"
	"github.com/rolecall-srl/rolecall/host/table"
)

func (a *app) initCommand() *cobra.Command {
	var path string
	command := &cobra.Command{
		Use:   "init DIR",
		Short: "Write a project file for a folder of outputs",
		Long: `Write a project file for the outputs in DIR or DIR/outputs, which are named SYSTEM.SPLIT.EXT.
A split's corpus is a file or folder named SPLIT or gold.SPLIT, there or in the folder above.`,
		Example: "  rolecall init outputs -c mine.toml",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			path = cmp.Or(path, project.DefaultPath)
			p, err := project.Init(path, append(args, ".")[0])
			if err != nil {
				return err
			}
			splits := slices.Sorted(maps.Keys(p.Splits))
			for _, split := range splits {
				if lacking := p.Lacking(split); lacking != nil {
					a.Notef("%s has no output of %s; leave them out of it with --without", split, strings.Join(lacking, ", "))
				}
				if p.Splits[split].Corpus == "" {
					a.Notef("found no corpus for the split %s; to score or train on it, set its corpus in %s", split, path)
				}
			}
			return a.print(a.stdout, fmt.Sprintf("Wrote %s\n  systems: %s\n  splits:  %s\n", path, strings.Join(p.Names(), ", "), strings.Join(splits, ", ")))
		},
	}
	projectFlag(command, &path)
	return command
}

func (a *app) systemCommand() *cobra.Command {
	return group("system", "Register, check, run and train systems", "  rolecall system list",
		a.addCommand(), a.listCommand(), a.removeCommand(), a.newCommand(), a.checkCommand(), a.runCommand(), a.systemTrainCommand(), a.gainCommand())
}

func (a *app) addCommand() *cobra.Command {
	var path, timeout string
	var system project.System
	var plain bool
	var options, env []string
	command := &cobra.Command{
		Use:   "add NAME [-- COMMAND...]",
		Short: "Add a system to the project file",
		Long:  "Add a system to the project file, which keeps its comments and order. COMMAND is a plugin, unless --command says that it is a plain program.",
		Example: `  rolecall system add shipped --builtin model3
  rolecall system add mine --depends mine.py -- python3 mine.py
  rolecall system add theirs --replay 'elsewhere/theirs.{split}.props'`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if system.Name = args[0]; plain {
				system.Command = args[1:]
			} else if len(args) > 1 {
				system.Plugin = args[1:]
			}
			if kind, _ := system.Source(); kind == "" {
				return usagef("give exactly one of -- COMMAND, --replay, --http and --builtin")
			}
			if timeout != "" {
				system.Timeout = timeout
			}
			var optionsErr, envErr error
			system.Options, optionsErr = pairs("option", options, optionValue)
			system.Env, envErr = pairs("env", env, table.Verbatim)
			if err := cmp.Or(optionsErr, envErr); err != nil {
				return err
			}
			path = cmp.Or(path, project.DefaultPath)
			if err := project.Add(path, system); err != nil {
				return err
			}
			return a.print(a.stdout, fmt.Sprintf("Added %s to %s\n", system.Name, path))
		},
	}
	projectFlag(command, &path)
	flags := command.Flags()
	flags.BoolVar(&plain, "command", false, "COMMAND reads sentences and writes frames, and knows nothing of plugins")
	flags.StringVar(&system.Replay, "replay", "", "serve this saved output `file`; {split} stands for the split")
	flags.StringVar(&system.HTTP, "http", "", "call this `URL`")
	flags.StringVar(&system.Builtin, "builtin", "", "run this built-in `model`")
	flags.StringVar(&system.Model, "model", "", "its model `file`")
	flags.StringVar(&system.Format, "format", "", "the `format` of its output")
	flags.StringArrayVar(&options, "option", nil, "an option for it, as `key=value`; the value may be JSON")
	flags.StringArrayVar(&env, "env", nil, "an environment variable for it, as `KEY=value`")
	flags.StringSliceVar(&system.Depends, "depends", nil, "cache its answers until these `files` change")
	flags.StringSliceVar(&system.TrainedOn, "trained-on", nil, "the `splits` that it was trained on")
	flags.StringVar(&timeout, "timeout", "", "the `time` that it may take over a batch (default 5m)")
	flags.StringVar(&system.Dir, "dir", "", "its working `folder`")
	flags.IntVar(&system.Batch, "batch", 0, "the most `sentences` to send it at once (default 256)")
	flags.IntVar(&system.Workers, "workers", 0, "how many `processes` of it to run (default 1)")
	return command
}

func pairs[T any](flag string, items []string, parse func(string) T) (map[string]T, error) {
	parsed := map[string]T{}
	for _, item := range items {
		key, value, ok := strings.Cut(item, "=")
		if !ok || key == "" {
			return nil, usagef("write --%s as key=value", flag)
		}
		parsed[key] = parse(value)
	}
	return parsed, nil
}

// optionValue reads JSON where it can, so that 4 is a number and ["a"] a list.
func optionValue(text string) any {
	var whole int64
	var value any
	if json.Unmarshal([]byte(text), &value) != nil || value == nil {
		return text
	} else if json.Unmarshal([]byte(text), &whole) == nil {
		return whole
	}
	return value
}

func (a *app) listCommand() *cobra.Command {
	var path string
	command := &cobra.Command{
		Use: "list", Short: "List the project's systems", Example: "  rolecall system list", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			p, err := loadProject(path)
			if err != nil {
				return err
			}
			t := table.New("", "system", "kind", "source")
			for _, system := range p.Systems {
				kind, source := system.Source()
				if kind == "http" {
					source = withoutSecrets(source)
				}
				t.Add(system.Name, kind, source)
			}
			return a.print(a.stdout, t)
		},
	}
	projectFlag(command, &path)
	return command
}

// withoutSecrets drops the parts of a URL where people put keys.
func withoutSecrets(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return "(not a URL)"
	}
	parsed.User, parsed.RawQuery = nil, ""
	return parsed.String()
}

func (a *app) removeCommand() *cobra.Command {
	var path string
	command := &cobra.Command{
		Use: "remove NAME", Short: "Remove a system from the project file", Example: "  rolecall system remove hasty", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			return project.Remove(cmp.Or(path, project.DefaultPath), args[0])
		},
	}
	projectFlag(command, &path)
	return command
}

func (a *app) newCommand() *cobra.Command {
	var lang string
	command := &cobra.Command{
		Use: "new --lang go|python DIR", Short: "Write a small working system to start from",
		Example: "  rolecall system new --lang python mine", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := combine.OneOf("lang", lang, "go", "python"); err != nil {
				return asUsage(err)
			}
			result, err := scaffold.New(lang, args[0])
			if err != nil {
				return err
			}
			return a.print(a.stdout, fmt.Sprintf("Wrote %s. Next:\n\n  %s\n", result.Source, strings.Join(result.Steps, "\n  ")))
		},
	}
	choiceFlag(command, &lang, "lang", "the `language`", "go", "python")
	_ = command.MarkFlagRequired("lang") // the flag exists
	return command
}
