package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/rolecall-srl/rolecall/host/align"
	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/gather"
	"github.com/rolecall-srl/rolecall/host/member"
	"github.com/rolecall-srl/rolecall/host/outfile"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A SystemTrainer trains one system on one split, through the plugin protocol.
type SystemTrainer struct {
	host     *Host
	project  *project.Project
	system   project.System
	training plugin.Training
	all      []srl.Sentence // the split, with or without gold
}

// NewSystemTrainer reads a split to learn from. The project's training split, if it is another, is held out for tuning.
func (h *Host) NewSystemTrainer(ctx context.Context, p *project.Project, name, split string, seed uint64) (*SystemTrainer, error) {
	system, err := p.System(name)
	if err != nil {
		return nil, err
	}
	if split, err = p.SplitName(split); err != nil {
		return nil, err
	}
	system.Model = "" // it may be the file that is about to be written
	t := &SystemTrainer{host: h, project: p, system: system, training: plugin.Training{Seed: seed}}
	single := &project.Project{Path: p.Path, Rolesets: p.Rolesets, Systems: []project.System{system}}
	if slices.Contains(p.Names(), name) {
		single.Syntax = p.Syntax
	}
	team, err := gather.Start(ctx, single, h.memberOptions(p))
	if err != nil {
		return nil, err
	}
	defer team.Close()
	if !team.Members[0].Trains {
		return nil, fmt.Errorf("system %s cannot be trained: it does not implement Train; see docs/plugins.md", name)
	}
	if t.all, err = t.read(ctx, team, split); err != nil {
		return nil, err
	}
	if t.training.Train = annotated(t.all); len(t.training.Train) == 0 {
		return nil, fmt.Errorf("the split %s has no annotated sentences to learn from; give it a corpus with frames", split)
	}
	if p.Train != "" && !p.SameGold(p.Train, split) {
		heldOut, err := t.read(ctx, team, p.Train)
		t.training.HeldOut = annotated(heldOut)
		return t, err
	}
	return t, nil
}

func annotated(sentences []srl.Sentence) []srl.Sentence {
	return slices.DeleteFunc(slices.Clone(sentences), func(s srl.Sentence) bool { return !s.Annotated() })
}

func (t *SystemTrainer) read(ctx context.Context, team *gather.Team, split string) (all []srl.Sentence, err error) {
	corpus, err := gather.OpenCorpus(t.project.Splits[split])
	if corpus == nil {
		return nil, err
	}
	defer corpus.Close()
	for {
		t.host.Step("reading "+split, len(all), 0)
		batch, err := corpus.ReadBatch()
		if err != nil || len(batch) == 0 {
			return all, err
		}
		if err := team.Complete(ctx, batch); err != nil {
			return nil, err
		}
		all = append(all, batch...)
	}
}

// with lends a fresh process of the system, with a model if one is named.
func (t *SystemTrainer) with(ctx context.Context, model string, call func(*plugin.Client) error) error {
	system := t.system
	system.Model = model
	command, err := member.Command(system, t.host.memberOptions(t.project))
	if err != nil {
		return err
	}
	client, err := plugin.Launch(ctx, command)
	if err != nil {
		return err
	}
	defer client.Close()
	return call(client)
}

// Train learns from the whole split, and writes the model.
func (t *SystemTrainer) Train(ctx context.Context, model io.Writer) error {
	return t.train(ctx, t.training, "", model)
}

func (t *SystemTrainer) train(ctx context.Context, training plugin.Training, prefix string, model io.Writer) error {
	training.Progress = func(stage string, done, total int) { t.host.Step(prefix+stage, done, total) }
	return t.with(ctx, "", func(client *plugin.Client) error { return client.Train(ctx, training, model) })
}

// Jackknife writes the split as labelled, block by block, by models trained on
// the other blocks (section 8.1). A syntax plugin writes the corpus with its own syntax.
func (t *SystemTrainer) Jackknife(ctx context.Context, folds int, writer *format.Writer) error {
	if folds < 2 || folds > len(t.all) {
		return fmt.Errorf("--jackknife must be from 2 to the %d sentences", len(t.all))
	}
	dir, err := os.MkdirTemp("", "rolecall-jackknife")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	model := filepath.Join(dir, "fold.model")
	for fold := range folds {
		first, end := combine.Block(len(t.all), fold, folds)
		training := t.training
		training.Train = annotated(slices.Concat(t.all[:first], t.all[end:]))
		err := outfile.Write(model, func(w io.Writer) error { return t.train(ctx, training, fmt.Sprintf("fold %d: ", fold+1), w) })
		if err == nil {
			err = t.with(ctx, model, func(client *plugin.Client) error { return answerAll(ctx, client, t.all[first:end], writer) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func answerAll(ctx context.Context, client *plugin.Client, sentences []srl.Sentence, writer *format.Writer) error {
	for batch := range gather.Batches(sentences) {
		answers := make([]srl.Sentence, len(batch))
		for i := range batch {
			answers[i] = batch[i].Only(srl.AllLayers &^ srl.Syntax)
		}
		if err := answer(ctx, client, batch, answers); err != nil {
			return err
		}
		for i := range answers {
			if err := writer.Write(&answers[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// answer gives the bare sentences what the system says of the full ones.
func answer(ctx context.Context, client *plugin.Client, full, bare []srl.Sentence) error {
	if !client.Labels {
		parsed, err := client.Annotate(ctx, bare, client.Provides&srl.Syntax)
		for i := range min(len(parsed), len(bare)) {
			bare[i].Take(&parsed[i], srl.Syntax)
		}
		return err
	}
	reply, err := client.Label(ctx, plugin.Request{First: full[0].Index, Count: len(full), Sentences: full})
	if err == nil && len(reply.Sentences) < len(full) {
		err = errors.New("the system ended its answers early")
	}
	for i := 0; i < len(full) && err == nil; i++ {
		bare[i].TargetsOnly = false
		bare[i].Frames, _, err = align.Onto(&full[i], &reply.Sentences[i])
	}
	return err
}
