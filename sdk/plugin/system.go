// Package plugin connects an SRL system to rolecall. An author writes one
// function and serves it:
//
//	func main() {
//		plugin.Serve(plugin.Func(plugin.Description{Name: "mine", Needs: srl.Words | srl.Targets}, label))
//	}
//
// A host starts such a program with [Launch].
package plugin

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A System describes itself, and implements at least one of [Labeler],
// [Annotator] and [Trainer]. Its methods are called one at a time.
type System interface {
	Describe() Description
}

// An Opener makes a System. It runs after the handshake, so it may be slow. A
// system that is cached does better to load its model at the first Label.
type Opener func(Config) (System, error)

// Config is what the project file says about a system.
type Config struct {
	Model    string          // the path of a model that Train made, or ""
	Rolesets string          // the path of a folder of PropBank frame files, or ""
	Options  json.RawMessage // the system's options table
}

// Decode reads the options into a struct, and refuses any that it lacks.
func (c Config) Decode(options any) error {
	if len(c.Options) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(c.Options))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(options); err != nil {
		return fmt.Errorf("options: %w", err)
	}
	return nil
}

// A Description tells the host what a system is and what to send it.
type Description struct {
	Name, Version string
	Needs         srl.Layers // it cannot label without these
	Uses          srl.Layers // it is sent these too, where there are any
	Provides      srl.Layers // what Annotate can add
	// Fingerprint changes whenever the system's answers could. A system that
	// gives one has its answers cached.
	Fingerprint string
}

// A Labeler finds frames.
type Labeler interface {
	Label(context.Context, Request) (Reply, error)
}

// A Request asks for the frames of Count sentences of a split, from First on.
// It may be repeated, and requests may come in any order.
type Request struct {
	Split        string
	First, Count int
	// Sentences hold the layers that the system asked for, and never gold
	// arguments. There are none if it asked for no layer.
	Sentences []srl.Sentence
}

// A Reply holds the sentences asked for, in order, each with its Index, Length
// and Frames. A target with no frame is an abstention. A system with its own
// tokens gives its Words, and the host aligns them.
type Reply struct {
	Sentences []srl.Sentence
	End       bool // the system's data ends with this batch, which may be short
}

// An Annotator adds the wanted layers to sentences. It answers one that has
// words with one sentence, and keeps the layers it had. It splits one that has
// only text into any number, each with the same Index and its own Text, Origin,
// Words and Offsets.
type Annotator interface {
	Annotate(ctx context.Context, sentences []srl.Sentence, want srl.Layers) ([]srl.Sentence, error)
}

// A Trainer learns a model and writes it. The host stores the bytes, and later
// names their file in [Config].
type Trainer interface {
	Train(ctx context.Context, training Training, model io.Writer) error
}

// Training is what a Trainer learns from.
type Training struct {
	Train    []srl.Sentence
	HeldOut  []srl.Sentence // for tuning and early stopping; there may be none
	Seed     uint64
	Progress func(stage string, done, total int) // never nil in a Trainer, and safe from any goroutine
}

// Fatal marks an error that no other batch would avoid, such as a missing
// file. The host then fails at once and does not look for a sentence to blame.
func Fatal(err error) error { return fatalError{err} }

type fatalError struct{ error }

func (e fatalError) Unwrap() error { return e.error }

// Func makes a system of a function that labels one sentence. If the
// description names no layers, the function is sent words, and targets where
// there are any.
func Func(description Description, label func(srl.Sentence) ([]srl.Frame, error)) Opener {
	if description.Needs|description.Uses == 0 {
		description.Needs, description.Uses = srl.Words, srl.Targets
	}
	return func(Config) (System, error) { return funcSystem{description, label}, nil }
}

type funcSystem struct {
	description Description
	label       func(srl.Sentence) ([]srl.Frame, error)
}

func (f funcSystem) Describe() Description { return f.description }

func (f funcSystem) Label(_ context.Context, request Request) (Reply, error) {
	for i := range request.Sentences {
		s := &request.Sentences[i]
		frames, err := f.label(*s)
		if err != nil {
			return Reply{}, err
		}
		s.Frames = frames
	}
	return Reply{Sentences: request.Sentences}, nil
}
