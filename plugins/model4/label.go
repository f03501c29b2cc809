package model4

import (
	"context"
	"slices"
	"sync"

	"github.com/rolecall-srl/rolecall/internal/dense/tape"
	"github.com/rolecall-srl/rolecall/internal/learn/neural"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

const (
	// threshold is the least probability of an argument that is kept.
	threshold = 0.34
	// labelTokens fill a batch whose results stay in cache.
	labelTokens = 200
	// maxPassage bounds the memory that one sentence takes.
	maxPassage = 4 * reach
)

var readings = sync.Pool{New: func() any { return &reading{lower: new(tape.Tape), upper: new(tape.Tape)} }}

// A job is a passage, with where it starts in its sentence and the frames that await it.
type job struct {
	passage
	offset int
	frames []*srl.Frame
}

// label replaces the targets of sentences by frames.
func (m *model) label(ctx context.Context, sentences []srl.Sentence) error {
	split := make([][]job, len(sentences))
	parallel.For(len(sentences), func(i int) { split[i] = m.jobs(&sentences[i]) })
	jobs := slices.Concat(split...)
	// Passages of like length keep every step of a batch full.
	slices.SortStableFunc(jobs, func(a, b job) int { return b.length() - a.length() })
	runs := group(len(jobs), labelTokens, func(i int) int { return jobs[i].length() })
	return parallel.Try(len(runs), func(i int) error {
		if ctx.Err() == nil {
			m.run(jobs[runs[i].Start:runs[i].End])
		}
		return ctx.Err()
	})
}

// jobs gives a sentence frames of its own to fill, and cuts it into overlapping passages if it is very long.
func (m *model) jobs(s *srl.Sentence) []job {
	s.Frames, s.TargetsOnly = append([]srl.Frame{}, s.Frames...), false
	if len(s.Frames) == 0 {
		return nil
	}
	const stride = maxPassage - 2*reach
	whole := newPassage(s, m.Vocabulary)
	jobs := make([]job, 1+max(0, whole.length()-maxPassage+stride-1)/stride)
	for i, predicate := range whole.predicates {
		at := min(max(0, predicate-reach)/stride, len(jobs)-1)
		j := &jobs[at]
		j.offset = at * stride
		j.clues = whole.clues[j.offset:min(whole.length(), j.offset+maxPassage)]
		j.predicates, j.frames = append(j.predicates, predicate-j.offset), append(j.frames, &s.Frames[i])
	}
	return slices.DeleteFunc(jobs, func(j job) bool { return j.frames == nil })
}

func (m *model) run(jobs []job) {
	passages := make([]passage, len(jobs))
	for i := range jobs {
		passages[i] = jobs[i].passage
	}
	r, b := readings.Get().(*reading), newBatch(passages)
	defer readings.Put(r)
	r.forward(m.Network, b, m.Temperature)
	var likely []neural.Segment
	for i := range b.windows {
		w := &b.windows[i]
		j := &jobs[w.passage]
		likely = likely[:0]
		for _, side := range w.sides() {
			from := len(likely)
			likely = r.arguments.Likely(likely, b.stretch(w, side), threshold)
			for k := from; k < len(likely); k++ {
				likely[k].Start += j.offset + side.Start
				likely[k].End += j.offset + side.Start
			}
		}
		frame := j.frames[w.frame]
		frame.Arguments = assemble(frame.Predicate, m.choose(likely))
	}
}
