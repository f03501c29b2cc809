package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/rolecall-srl/rolecall/host/align"
	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/gather"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Labeler labels new text with a running ensemble. It is safe for concurrent use.
type Labeler struct {
	team     *gather.Team
	spelling srl.Spelling
	deciders sync.Pool
}

// An Answer is what became of one input.
type Answer struct {
	Input     *srl.Sentence
	Sentences []srl.Sentence  // a text may hold any number
	Members   [][][]srl.Frame // by sentence, then member
	Err       error           // this input could not be labelled
}

// ShippedProject is the ensemble that is embedded in the binary, given its combiner.
func ShippedProject(combiner *combine.Model) *project.Project {
	p := &project.Project{}
	for _, name := range combiner.Members {
		p.Systems = append(p.Systems, project.System{Name: name, Builtin: name})
	}
	return p
}

// NewLabeler starts a job's systems. It never trains: without a Model, they vote or sum their probabilities.
func (h *Host) NewLabeler(ctx context.Context, job Job) (*Labeler, error) {
	p := withSyntax(job.Project)
	job.Project = p
	if job.Model != nil {
		if err := job.fitModel(); err != nil {
			return nil, err
		}
	}
	if len(p.Systems) == 0 {
		return nil, p.Errorf("", "there are no systems to label with; add one with: rolecall system add")
	}
	if i := slices.IndexFunc(p.Systems, func(s project.System) bool { return s.Replay != "" }); i >= 0 {
		return nil, fmt.Errorf("%s is a saved output, so it cannot label new text; leave it out with --without", p.Systems[i].Name)
	}
	uncached := *h // new text is seldom seen twice, and may be private
	uncached.CacheDir = ""
	team, err := uncached.Start(ctx, p)
	if err != nil {
		return nil, err
	}
	l := &Labeler{team: team}
	model, err := l.probe(ctx, h, &job)
	if err != nil {
		l.Close()
		return nil, err
	}
	l.deciders.New = func() any { return model.NewDecider(team.Names(), h.NewSolver()) }
	return l, nil
}

// probe labels one fixed sentence. That loads every model, all at once, and shows how the
// members spell and whether they give probabilities, so that no answer depends on what came first.
func (l *Labeler) probe(ctx context.Context, h *Host, job *Job) (*combine.Model, error) {
	sentence := []srl.Sentence{{
		Length: 3, Words: []string{"Dogs", "chase", "cats"}, Tags: []string{"NNS", "VBP", "NNS"}, Lemmas: []string{"dog", "chase", "cat"},
		Frames: []srl.Frame{{Predicate: 1, Lemma: "chase"}}, TargetsOnly: true,
	}}
	for _, node := range []struct {
		name       string
		start, end int
	}{{"TOP", 0, 3}, {"S", 0, 3}, {"NP", 0, 1}, {"VP", 1, 3}, {"NP", 2, 3}} {
		sentence[0].Tree = append(sentence[0].Tree, srl.Phrase{Type: node.name, Span: srl.Span{Start: node.start, End: node.end}})
	}
	if err := l.team.Complete(ctx, sentence); err != nil {
		return nil, err
	}
	var loading sync.WaitGroup
	var syntaxErr error
	loading.Go(func() { _, syntaxErr = l.team.Annotate(ctx, []srl.Sentence{sentence[0].Only(srl.Words)}, srl.Tags) })
	rows, err := l.team.Ask(ctx, sentence)
	if loading.Wait(); cmp.Or(err, syntaxErr) != nil {
		return nil, cmp.Or(err, syntaxErr)
	}
	if l.spelling = SpellingOf(rows); job.Model != nil {
		return job.Model, h.checkInput(job.Model, rows, l.team.Names())
	}
	model, err := combine.Untrained(l.team.Names(), rows, job.Settings)
	if err == nil && len(model.Members) > 1 {
		h.Notef("method %s, since there is no trained combiner; give one with --model", model.Settings.Method)
	}
	return model, err
}

// Members names the systems, in the order of Answer.Members.
func (l *Labeler) Members() []string { return l.team.Names() }

// Close ends the systems' processes.
func (l *Labeler) Close() { l.team.Close() }

// LabelText splits a text into sentences, and returns them with their frames.
func (l *Labeler) LabelText(ctx context.Context, text string) ([]srl.Sentence, error) {
	answers := []Answer{{Input: &srl.Sentence{Text: text}}}
	err := l.Label(ctx, answers)
	return answers[0].Sentences, cmp.Or(err, answers[0].Err)
}

// Label fills in the answers that have no error yet. An input is Text, or Words
// with any Frames as its targets. The error is that of a system that failed.
func (l *Labeler) Label(ctx context.Context, answers []Answer) error {
	var inputs []srl.Sentence
	for i := range answers {
		if answer := &answers[i]; answer.Err == nil {
			input, err := prepare(answer.Input)
			if input.Index, answer.Err = i, err; err == nil {
				inputs = append(inputs, input)
			}
		}
	}
	sentences, err := l.annotate(ctx, inputs, answers)
	if err != nil {
		return err
	}
	owners := make([]*Answer, len(sentences))
	for i := range sentences {
		owners[i] = &answers[sentences[i].Index]
		sentences[i].Index, sentences[i].ID = i, owners[i].Input.ID
	}
	if err := l.team.Complete(ctx, sentences); err != nil {
		return err
	}
	decider, renderer := l.deciders.Get().(*combine.Decider), &pool.Renderer{Spelling: l.spelling}
	defer l.deciders.Put(decider)
	for batch := range gather.Batches(sentences) {
		rows, err := l.team.Ask(ctx, batch)
		if err != nil {
			return err
		}
		for i := range rows {
			if owner := owners[rows[i].Sentence.Index]; owner.Err == nil {
				if owner.Err = decider.Decide(&rows[i]); owner.Err == nil {
					owner.Sentences, owner.Members = append(owner.Sentences, render(decider, renderer, true)), append(owner.Members, rows[i].Answers)
				}
			}
		}
	}
	return nil
}

// annotate splits and parses inputs. If the syntax plugin refuses some, only their answers fail.
func (l *Labeler) annotate(ctx context.Context, inputs []srl.Sentence, answers []Answer) ([]srl.Sentence, error) {
	if len(inputs) == 0 {
		return nil, nil
	}
	sentences, err := l.team.Annotate(ctx, inputs, srl.AllLayers&^srl.Roles)
	var failure *plugin.Error
	if !errors.As(err, &failure) || failure.Fatal || failure.Dead || failure.Invalid {
		return sentences, err
	}
	if len(inputs) == 1 {
		answers[inputs[0].Index].Err = failure.Err
		return nil, nil
	}
	first, firstErr := l.annotate(ctx, inputs[:len(inputs)/2], answers)
	second, secondErr := l.annotate(ctx, inputs[len(inputs)/2:], answers)
	return append(first, second...), cmp.Or(firstErr, secondErr)
}

// prepare keeps what may be sent of an input, or says why it cannot be labelled.
func prepare(input *srl.Sentence) (s srl.Sentence, err error) {
	s = *input
	switch s.Length = max(s.Length, len(s.Words)); {
	case s.Words == nil && s.Length > 0:
		return s, errors.New(`labelling needs "text" or "words"`)
	case s.Words == nil && len(s.Frames) > 0:
		return s, errors.New(`"frames" count tokens, so they need "words"; give those, or leave the frames out`)
	case !utf8.ValidString(s.Text) || !utf8.ValidString(strings.Join(s.Words, " ")):
		return s, errors.New("the text is not UTF-8; convert it first")
	case gather.Size(&s) > MaxText:
		return s, fmt.Errorf("the text is over the limit of %d MiB; split it", MaxText>>20)
	}
	if err := s.Check(); err != nil {
		return s, err
	}
	if s.Frames != nil {
		s.Frames, _, err = align.Onto(&s, &s)
	}
	return s.Only(srl.AllLayers &^ srl.Roles), err
}

// MaxText is the most bytes in one input: its syntax must fit a message.
const MaxText = 2 << 20
