// Package command makes a system of any program that reads sentences on
// standard input and writes their frames on standard output.
package command

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/rolecall-srl/rolecall/adapters/internal/exchange"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
)

// Options are the system's options in the project file.
type Options struct {
	Command []string `json:"command"` // the program and its arguments; no shell reads them
	Format  string   `json:"format"`  // of its output; by default recognised by content
	Input   string   `json:"input"`   // "jsonl" (the default), "text", "allennlp" or another format
	Needs   []string `json:"needs"`   // layers that it cannot do without, beside words
	// Streams says whether it answers before its input ends, and so can be kept
	// running. By default the adapter finds out.
	Streams *bool `json:"streams"`
}

// A silent program may be slow, or waiting for the end of its input. Ending the
// input is always safe, and costs a new start. So the adapter waits a while,
// then longer than any batch has taken, and after that stops waiting.
const (
	firstPatience = time.Second
	maxStalls     = 2
)

type system struct {
	Options
	description plugin.Description
	input       exchange.Input

	running *program
	slowest time.Duration // the longest that a batch has taken
	stalls  int           // batches in a row whose input had to be ended
}

// Open checks the options. The program starts with the first batch.
func Open(config plugin.Config) (plugin.System, error) {
	s := &system{Options: Options{Input: "jsonl"}}
	if err := config.Decode(&s.Options); err != nil {
		return nil, err
	}
	if len(s.Command) == 0 {
		return nil, errors.New(`give its program, as in command = ["python3", "mine.py"]`)
	}
	if _, err := exec.LookPath(s.Command[0]); err != nil {
		return nil, fmt.Errorf("%w; no shell reads the command, so list the program and each argument apart", err)
	}
	var formatErr, inputErr, needsErr error
	if s.Format != "" {
		_, formatErr = format.Named(s.Format)
	}
	s.input, inputErr = exchange.NamedInput(s.Input)
	s.description, needsErr = exchange.Describe("command", s.Needs)
	return s, errors.Join(formatErr, inputErr, needsErr)
}

func (s *system) Describe() plugin.Description { return s.description }

func (s *system) Label(ctx context.Context, request plugin.Request) (plugin.Reply, error) {
	input, err := s.input.All(request.Sentences)
	if err != nil || len(request.Sentences) == 0 {
		return plugin.Reply{}, err
	}
	if err := s.ensureRunning(); err != nil {
		return plugin.Reply{}, plugin.Fatal(err)
	}
	began, p := time.Now(), s.running
	answers, err := p.ask(ctx, input, len(request.Sentences), s.patience(ctx))
	if err == nil {
		err = exchange.Match(answers, request.Sentences)
	}
	if err != nil {
		p.kill()
		s.running = nil
		return plugin.Reply{}, fmt.Errorf("%s: %w", s.Command[0], err)
	}
	s.slowest = max(s.slowest, time.Since(began))
	if p.ended {
		s.running, s.stalls, s.Format = nil, s.stalls+1, p.format
	} else {
		s.stalls = 0
	}
	return plugin.Reply{Sentences: answers}, nil
}

func (s *system) ensureRunning() (err error) {
	if s.running != nil {
		select {
		case _, more := <-s.running.answers:
			s.running.kill()
			if s.running = nil; more {
				return fmt.Errorf("%s: it wrote more answers than it was given sentences; answer each once", s.Command[0])
			}
		default:
			return nil
		}
	}
	s.running, err = start(s.Command, s.Format)
	return err
}

// patience is how long the program may be silent before its input is ended.
func (s *system) patience(ctx context.Context) time.Duration {
	const forever = 1<<63 - 1
	switch {
	case s.Streams != nil && *s.Streams:
		return forever
	case s.Streams != nil || s.stalls >= maxStalls:
		return 0
	}
	patience := max(firstPatience, s.slowest*3/2)
	if deadline, ok := ctx.Deadline(); ok {
		return min(patience, (time.Until(deadline)-s.slowest)/2) // leave it time to work
	}
	return patience
}
