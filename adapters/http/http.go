// Package http makes a system of a web service: one that takes and returns
// rolecall's JSON, or AllenNLP's /predict.
package http

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/rolecall-srl/rolecall/adapters/internal/exchange"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Options are the system's options in the project file. In URL and Headers,
// ${NAME} stands for an environment variable, whose value no message shows.
type Options struct {
	URL            string            `json:"url"`
	Format         string            `json:"format"`          // of its answers; by default recognised by content
	Input          string            `json:"input"`           // as for a command; "allennlp" if Format is, else "jsonl"
	Needs          []string          `json:"needs"`           // layers that it cannot do without, beside words
	Headers        map[string]string `json:"headers"`         // sent with each request
	TokenEnv       string            `json:"token_env"`       // the variable that holds a bearer token
	Sentences      int               `json:"sentences"`       // in one request; 1 by default
	Concurrency    int               `json:"concurrency"`     // requests at once; 4 by default
	Retries        int               `json:"retries"`         // after the first attempt; 3 by default
	RequestTimeout string            `json:"request_timeout"` // for one attempt; "2m" by default
}

type system struct {
	Options
	description plugin.Description
	input       exchange.Input
	service     *service
}

// Open checks the options. It makes no request.
func Open(config plugin.Config) (plugin.System, error) {
	s := &system{Options: Options{Sentences: 1, Concurrency: 4, Retries: 3, RequestTimeout: "2m"}}
	if err := config.Decode(&s.Options); err != nil {
		return nil, err
	}
	if s.Input == "" {
		if s.Input = "jsonl"; s.Format == "allennlp" {
			s.Input = "allennlp"
		}
	}
	switch {
	case s.Sentences < 1 || s.Concurrency < 1 || s.Retries < 0:
		return nil, errors.New("sentences and concurrency must be at least 1, and retries at least 0")
	case s.Sentences > 1 && s.Input == "allennlp":
		return nil, errors.New("AllenNLP's /predict takes one sentence a request; raise concurrency instead of sentences")
	}
	var formatErr, inputErr, needsErr, serviceErr error
	if s.Format != "" {
		_, formatErr = format.Named(s.Format)
	}
	s.input, inputErr = exchange.NamedInput(s.Input)
	s.description, needsErr = exchange.Describe("http", s.Needs)
	s.service, serviceErr = newService(s.Options)
	return s, errors.Join(formatErr, inputErr, needsErr, serviceErr)
}

func (s *system) Describe() plugin.Description { return s.description }

func (s *system) Label(ctx context.Context, request plugin.Request) (plugin.Reply, error) {
	answers := make([]srl.Sentence, len(request.Sentences))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.Concurrency)
	rest := answers
	for sentences := range slices.Chunk(request.Sentences, s.Sentences) {
		place := rest[:len(sentences)]
		rest = rest[len(sentences):]
		group.Go(func() error { return s.ask(ctx, sentences, place) })
	}
	if err := group.Wait(); err != nil {
		return plugin.Reply{}, fmt.Errorf("%s: %w", s.service.name, err)
	}
	return plugin.Reply{Sentences: answers}, nil
}

func (s *system) ask(ctx context.Context, sentences, place []srl.Sentence) error {
	input, err := s.input.All(sentences)
	if err != nil {
		return err
	}
	body, err := s.service.post(ctx, input)
	if err != nil {
		return err
	}
	answers, err := s.parse(body, sentences)
	if err != nil {
		// The parser quotes bits of the body, which may be bits of a secret.
		if _, err = s.parse([]byte(s.service.hide(string(body))), sentences); err == nil {
			err = errors.New("its answer is invalid where it repeats a secret")
		}
		return err
	}
	copy(place, answers)
	return nil
}

func (s *system) parse(body []byte, sentences []srl.Sentence) ([]srl.Sentence, error) {
	reader, err := format.NewReader(bytes.NewReader(body), "its answer", format.Options{Format: s.Format})
	var answers []srl.Sentence
	for err == nil && len(answers) <= len(sentences) {
		var answer srl.Sentence
		if answer, err = reader.Read(); err == nil {
			answers = append(answers, answer)
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return answers, exchange.Match(answers, sentences)
}
