// Package cli is the command line. Commands parse flags and print; package host does the work.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/spf13/cobra"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/builtin"
)

// Exit statuses.
const (
	exitFailed = 1
	exitUsage  = 2
)

// An app is one invocation.
type app struct {
	host.Host
	stdin   io.Reader
	stdout  io.Writer
	console *console
	// running is set once the command line has been accepted. Any error before that is one of usage.
	running        bool
	quiet, verbose bool
	draining       atomic.Int64 // how long the command may go on after an interrupt
}

// A usageError is a mistake on the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func asUsage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// Main runs the process's command line, and returns its exit status.
func Main() int {
	a := &app{Host: host.Host{Launcher: builtin.Main()}, stdin: os.Stdin, stdout: os.Stdout, console: newConsole(os.Stderr)}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200) // nearly all that a run allocates dies with its batch
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// Work that is slow to notice an interrupt is cut off. Plugins and spools go with the process.
	defer context.AfterFunc(ctx, func() {
		stop() // a second interrupt ends it at once
		time.Sleep(time.Duration(a.draining.Load()) + 2*time.Second)
		os.Exit(exitFailed)
	})()
	root := a.root()
	root.SetArgs(scriptFlags(os.Args[1:]))
	command, err := root.ExecuteContextC(ctx)
	a.console.mute()
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "rolecall: interrupted")
	case !a.running || errors.As(err, &usageError{}):
		fmt.Fprintf(os.Stderr, "rolecall: %v\nSee: %s --help\n", err, command.CommandPath())
		return exitUsage
	default:
		fmt.Fprintf(os.Stderr, "rolecall: %v\n", err)
	}
	return exitFailed
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:     "rolecall",
		Short:   "Combine semantic role labelers into one that beats them all",
		Version: host.Version(),
		Example: `  rolecall label "The committee rejected the plan on Monday."
  rolecall combine outputs/careful.test.props outputs/eager.test.props outputs/hasty.test.props`,
		SilenceUsage: true, SilenceErrors: true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			if err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups()); err != nil {
				return err
			}
			a.configure()
			return nil
		},
	}
	root.PersistentFlags().BoolVarP(&a.quiet, "quiet", "q", false, "print no notes and no progress")
	root.PersistentFlags().BoolVarP(&a.verbose, "verbose", "v", false, "log what the plugins do and print")
	root.AddCommand(a.combineCommand(), a.trainCommand(), a.scoreCommand(), a.convertCommand(), a.scaleCommand(), a.reportCommand(), a.labelCommand(), a.serveCommand(), a.initCommand(), a.systemCommand(), a.dataCommand())
	return root
}

func (a *app) configure() {
	a.running = true
	if !a.quiet {
		a.Note, a.Progress = a.console.note, a.console.progress
	}
	if a.verbose {
		a.Logger = hclog.New(&hclog.LoggerOptions{Name: "rolecall", Level: hclog.Debug, Output: os.Stderr})
	}
	if a.CacheDir = os.Getenv("ROLECALL_CACHE"); a.CacheDir == "" {
		if dir, err := os.UserCacheDir(); err == nil {
			a.CacheDir = filepath.Join(dir, "rolecall")
		}
	}
}

// group returns a command that only holds others.
func group(use, short, example string, commands ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{
		Use: use, Short: short, Example: example, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return usagef("%s needs a subcommand", use) },
	}
	command.AddCommand(commands...)
	return command
}

// print writes a result.
func (a *app) print(w io.Writer, result any) error {
	a.console.mute()
	_, err := fmt.Fprint(w, result)
	return err
}

func (a *app) printJSON(w io.Writer, result any) error {
	a.console.mute()
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}
