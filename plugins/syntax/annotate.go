package syntax

import (
	"context"
	"fmt"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/plugins/syntax/network"
	"github.com/rolecall-srl/rolecall/plugins/syntax/segment"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A job is the work on one sentence.
type job struct {
	*srl.Sentence
	missing srl.Layers // those wanted that it lacks
	tags    []string   // its own, or found ones, which other layers need even when they are not wanted
}

func (j *job) lacks(anyOf srl.Layers) bool { return j.missing&anyOf != 0 }

func (j *job) hasUnnamedTarget() bool { return slices.ContainsFunc(j.Frames, unnamed) }

func unnamed(frame srl.Frame) bool { return frame.Lemma == "" && frame.Quote == nil }

// Annotate implements plugin.Annotator.
func (s system) Annotate(ctx context.Context, sentences []srl.Sentence, want srl.Layers) ([]srl.Sentence, error) {
	sentences, err := tokenize(sentences, want)
	if err != nil {
		return nil, err
	}
	var jobs []*job
	for i := range sentences {
		j := &job{Sentence: &sentences[i], missing: want &^ sentences[i].Layers(), tags: sentences[i].Tags}
		if j.lacks(srl.Syntax&^srl.Entities|srl.Targets) || j.hasUnnamedTarget() {
			jobs = append(jobs, j)
		}
	}
	if len(jobs) == 0 {
		return sentences, nil
	}
	m, err := s.model()
	if err != nil {
		return nil, err
	}
	if err := m.parse(ctx, jobs); err != nil {
		return nil, err
	}
	if err := m.chunk(ctx, jobs); err != nil {
		return nil, err
	}
	parallel.For(len(jobs), func(i int) { m.lemmatize(jobs[i]) })
	return sentences, nil
}

// tokenize returns copies of the sentences that have words, and the sentences of those that have only text.
func tokenize(sentences []srl.Sentence, want srl.Layers) ([]srl.Sentence, error) {
	split := make([][]srl.Sentence, len(sentences))
	err := parallel.Try(len(sentences), func(i int) error {
		s := sentences[i]
		switch {
		case s.Words == nil && s.Text == "" && s.Length > 0:
			return fmt.Errorf("sentence %d has neither words nor text, so its syntax cannot be found", s.Index+1)
		case s.Words == nil:
			split[i] = segment.Split(s.Text)
			for j := range split[i] {
				part := &split[i][j]
				part.Index, part.ID, part.Origin = s.Index, s.ID, s.Origin+part.Origin
			}
			return nil
		case s.Offsets != nil || !want.Has(srl.Offsets):
		case s.Text == "":
			s.Text, s.Offsets = s.Characters()
		default:
			s.Offsets = segment.Locate(s.Words, s.Text)
		}
		s.Length = len(s.Words)
		split[i] = []srl.Sentence{s}
		return nil
	})
	return slices.Concat(split...), err
}

func (m *model) parse(ctx context.Context, jobs []*job) error {
	jobs = slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return j.tags != nil && !j.lacks(srl.Trees|srl.Targets) })
	analyses, err := analyse(ctx, m.Parser, jobs, srl.Trees, func(j *job, piece srl.Span) network.Input {
		return spelling(j.Words[piece.Start:piece.End])
	})
	if err != nil {
		return err
	}
	for i, j := range jobs {
		found := srl.Sentence{Tags: analyses[i].Columns[tagColumn], Tree: srl.Tree{}, Frames: []srl.Frame{}}
		if j.tags == nil {
			j.tags = found.Tags
		}
		if j.lacks(srl.Trees) && j.Length > 0 {
			found.Tree = slices.Insert(analyses[i].Phrases, 0, srl.Phrase{Type: root, Span: srl.Span{End: j.Length}})
		}
		for token, class := range analyses[i].Columns[predicateColumn] {
			if class == isPredicate && j.lacks(srl.Targets) {
				found.Frames = append(found.Frames, srl.Frame{Predicate: token})
			}
		}
		if len(found.Frames) > srl.MaxFrames {
			return fmt.Errorf("sentence %d has %d predicates, over the limit of %d; split it, or give it as text", j.Index+1, len(found.Frames), srl.MaxFrames)
		}
		j.Take(&found, j.missing&(srl.Tags|srl.Trees|srl.Targets))
	}
	return nil
}

func (m *model) chunk(ctx context.Context, jobs []*job) error {
	jobs = slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return !j.lacks(srl.Chunks | srl.Clauses) })
	analyses, err := analyse(ctx, m.Chunker, jobs, srl.Clauses, func(j *job, piece srl.Span) network.Input {
		return tagged(j.Words[piece.Start:piece.End], j.tags[piece.Start:piece.End])
	})
	if err != nil {
		return err
	}
	for i, j := range jobs {
		found := srl.Sentence{Chunks: chunksOf(analyses[i].Columns[0]), Clauses: analyses[i].Phrases}
		j.Take(&found, j.missing&(srl.Chunks|srl.Clauses))
	}
	return nil
}

func (m *model) lemmatize(j *job) {
	if j.lacks(srl.Lemmas) {
		j.Lemmas = make([]string, j.Length)
		for i, word := range j.Words {
			j.Lemmas[i] = m.Lexicon.Lemma(word, j.tags[i])
		}
	}
	if j.hasUnnamedTarget() {
		j.Frames = slices.Clone(j.Frames) // they may be the caller's
		for i, frame := range j.Frames {
			if unnamed(frame) {
				j.Frames[i].Lemma = m.Lexicon.Roleset(j.Words, j.tags, frame.Predicate)
			}
		}
	}
}

// analyse runs a network on each job, and finds phrases if any job lacks their
// layer. A long sentence goes through in pieces, which keeps the time linear.
func analyse(ctx context.Context, n *network.Network, jobs []*job, phrases srl.Layers, input func(*job, srl.Span) network.Input) ([]network.Analysis, error) {
	var owners, lengths []int
	var pieces []srl.Span
	for i, j := range jobs {
		for _, piece := range segment.Pieces(j.Words) {
			owners, pieces, lengths = append(owners, i), append(pieces, piece), append(lengths, piece.Len())
		}
	}
	wanted := slices.ContainsFunc(jobs, func(j *job) bool { return j.lacks(phrases) })
	parts, err := n.Predict(ctx, lengths, func(p int) network.Input { return input(jobs[owners[p]], pieces[p]) }, wanted)
	if err != nil {
		return nil, err
	}
	analyses := make([]network.Analysis, len(jobs))
	for p, part := range parts {
		if whole := &analyses[owners[p]]; pieces[p].Start == 0 {
			*whole = part
		} else {
			whole.Extend(part)
		}
	}
	return analyses, nil
}
