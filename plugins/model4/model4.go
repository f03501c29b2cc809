// Package model4 is a small neural labeler that reads words alone. It uses no
// parser, so its mistakes differ from those of the other models.
//
// A BiLSTM encodes each sentence once, and a lighter one reads it again for each
// predicate. A semi-Markov CRF over their scores gives every labelled span its
// probability, and the likeliest that fit together are the frame.
package model4

import (
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/modelfile"
	"github.com/rolecall-srl/rolecall/plugins/shipped"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

var kind = modelfile.Kind{Name: "model4", Version: 1}

const (
	needs         = srl.Words | srl.Targets
	defaultEpochs = 70
)

type system struct {
	epochs int
	model  func() (*model, error)
}

// Open makes the system. Its one option, epochs, is how often training reads the data.
func Open(config plugin.Config) (plugin.System, error) {
	options := struct {
		Epochs int `json:"epochs"`
	}{defaultEpochs}
	if err := config.Decode(&options); err != nil {
		return nil, err
	}
	if options.Epochs < 1 {
		return nil, fmt.Errorf("options: epochs is %d; give 1 or more", options.Epochs)
	}
	return &system{options.Epochs, sync.OnceValues(func() (*model, error) {
		m := &model{}
		return m, shipped.Load(config.Model, kind, m)
	})}, nil
}

func (*system) Describe() plugin.Description {
	return plugin.Description{Name: kind.Name, Version: "1", Needs: needs}
}

func (s *system) Label(ctx context.Context, request plugin.Request) (plugin.Reply, error) {
	m, err := s.model()
	if err != nil {
		return plugin.Reply{}, plugin.Fatal(err)
	}
	for i := range request.Sentences {
		if s := &request.Sentences[i]; len(s.Words) != s.Length {
			return plugin.Reply{}, fmt.Errorf("sentence %d has no words, which model4 needs", s.Index)
		}
	}
	if err := m.label(ctx, request.Sentences); err != nil {
		return plugin.Reply{}, err
	}
	return plugin.Reply{Sentences: request.Sentences}, nil
}

func (s *system) Train(ctx context.Context, training plugin.Training, out io.Writer) error {
	m, err := train(ctx, training, s.epochs)
	if err != nil {
		return err
	}
	return kind.Write(out, m)
}

type model struct {
	Vocabulary  *feature.Index // of clues
	Roles       []srl.Label    // of the network's columns, from 1
	Temperature float32        // divides the scores, to calibrate the probabilities
	Network     *network
}
