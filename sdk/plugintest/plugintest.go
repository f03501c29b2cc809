// Package plugintest is the conformance suite behind "rolecall system check".
// It starts a plugin in any language, and uses it as a run would. An author's
// test is one line:
//
//	plugintest.Test(t, plugin.Command{Args: []string{"go", "run", "."}}, nil)
package plugintest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// TB is the part of testing.TB that Test uses.
type TB interface {
	Helper()
	Context() context.Context
	Log(args ...any)
	Error(args ...any)
}

// Test runs Check, and fails the test with the report if the plugin does not pass.
func Test(t TB, command plugin.Command, sample []srl.Sentence) Report {
	t.Helper()
	report := Check(t.Context(), command, sample)
	if report.Passed() {
		t.Log("\n" + report.String())
	} else {
		t.Error("\n" + report.String())
	}
	return report
}

// Check tries a plugin on a few sentences, or on [Sample] if there are none.
func Check(ctx context.Context, command plugin.Command, sample []srl.Sentence) Report {
	return CheckSplit(ctx, command, "sample", sample)
}

// CheckSplit is Check on the first sentences of a split. A system that asks for
// no layer, such as a replayed file, is given only the split's name.
func CheckSplit(ctx context.Context, command plugin.Command, split string, sample []srl.Sentence) Report {
	if len(sample) == 0 {
		sample = Sample()
	}
	command.Name = cmp.Or(command.Name, strings.Join(command.Args, " "))
	s := &suite{Report: Report{System: command.Name}, ctx: ctx, split: split, sample: numbered(sample, 0)}
	began := time.Now()
	client, err := plugin.Launch(ctx, command)
	if s.failed("It does not start", err) {
		return s.Report
	}
	defer client.Close()
	s.client, s.Description, s.Start = client, client.Description, time.Since(began)
	s.add(OK, "It starts in %v and speaks protocol version %d.", s.Start.Round(time.Millisecond), plugin.ProtocolVersion)
	if !client.Labels && !client.Annotates && !client.Trains {
		s.add(Failure, "It can neither label, annotate nor be trained; check the name and signature of its Label method.")
	}
	if client.Annotates {
		s.checkAnnotations()
	}
	if client.Labels && s.Passed() {
		s.checkLabels() // last, since a mere warning may have cost the process its life
	}
	return s.Report
}

type suite struct {
	Report
	ctx    context.Context
	client *plugin.Client
	split  string
	sample []srl.Sentence
}

// failed records an error, if there is one.
func (s *suite) failed(what string, err error) bool {
	if err != nil {
		s.add(Failure, "%s: %s", what, s.cause(err))
	}
	return err != nil
}

func (s *suite) cause(err error) string {
	return strings.TrimPrefix(err.Error(), "system "+s.System+": ")
}

func numbered(sentences []srl.Sentence, first int) []srl.Sentence {
	sentences = slices.Clone(sentences)
	for i := range sentences {
		sentences[i].Index = first + i
	}
	return sentences
}

func only(sentences []srl.Sentence, layers srl.Layers) []srl.Sentence {
	kept := make([]srl.Sentence, len(sentences))
	for i := range sentences {
		kept[i] = sentences[i].Only(layers)
	}
	return kept
}

func (s *suite) checkAnnotations() {
	provides := s.client.Provides
	if provides == 0 {
		s.add(Failure, "It annotates but provides no layer, so it would never be called; list them in its description.")
		return
	}
	inputs := [][]srl.Sentence{only(Sample(), srl.AllLayers&^srl.Roles&^provides|srl.Words)}
	if provides.Has(srl.Words) {
		inputs = append(inputs, only(Sample(), srl.Text))
		for i := range inputs[1] {
			inputs[1][i].Length = 0
		}
	}
	for i, sentences := range inputs {
		want := provides &^ srl.Roles
		if i == 0 {
			want &^= srl.Text | srl.Offsets // these come of splitting text
		}
		annotated, err := s.client.Annotate(s.ctx, sentences, want)
		if err == nil && len(annotated) < len(sentences) {
			err = errors.New("it returned no sentence for some of the text")
		}
		if s.failed("It cannot annotate", err) {
			return
		}
		for j := range annotated {
			if missing := want &^ annotated[j].Layers(); missing != 0 {
				s.add(Failure, "It says that it provides %v, but gave none for sentence %d.", missing, annotated[j].Index+1)
				return
			}
		}
	}
	s.add(OK, "It annotates sentences with %v.", provides)
}
