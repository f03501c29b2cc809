package gather

import (
	"context"
	"slices"
	"sync"

	"github.com/rolecall-srl/rolecall/host/member"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// inFlight is how many batches the systems may be ahead of the rest of the run.
const inFlight = 3

// A batch is one request and the members' replies to it.
type batch struct {
	plugin.Request
	corpus  []srl.Sentence // with gold, which the request leaves out; nil if there is no corpus
	err     error          // in place of all the rest
	replies []plugin.Reply
	errs    []error
	done    sync.WaitGroup
}

func (t *Team) newBatch(split string, first, count int, corpus []srl.Sentence) *batch {
	b := &batch{
		Request: plugin.Request{Split: split, First: first, Count: count}, corpus: corpus,
		replies: make([]plugin.Reply, len(t.Members)), errs: make([]error, len(t.Members)),
	}
	for i := range corpus {
		b.Sentences = append(slices.Grow(b.Sentences, count-i), corpus[i].Only(srl.AllLayers&^srl.Roles))
	}
	return b
}

// Ask has every member label sentences that are complete and numbered in a row.
func (t *Team) Ask(ctx context.Context, sentences []srl.Sentence) ([]pool.Row, error) {
	b := t.newBatch("", sentences[0].Index, len(sentences), sentences)
	for i, m := range t.Members {
		b.done.Go(func() { b.replies[i], b.errs[i] = m.Label(ctx, b.Request) })
	}
	b.done.Wait()
	return t.newMerger("", "the input").rows(b)
}

// Stream sends the rows of a split, in order and in batches. Each member works
// through the batches at its own pace.
func (t *Team) Stream(ctx context.Context, split string, send func([]pool.Row) error) error {
	corpus, err := OpenCorpus(t.Project.Splits[split])
	if err != nil {
		return err
	}
	merger := t.newMerger(split, "")
	if corpus != nil {
		defer corpus.Close()
		merger.corpusPath = corpus.Path
	} else if slices.ContainsFunc(t.Members, func(m *member.Member) bool { return m.Needs != 0 }) {
		return t.needsError(0, "the split "+split)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel(nil)
	queues := make([]chan *batch, len(t.Members)+1) // the last is this goroutine's
	for i := range queues {
		queues[i] = make(chan *batch, inFlight)
	}
	for i, m := range t.Members {
		running.Go(func() {
			for b := range queues[i] {
				if b.replies[i], b.errs[i] = m.Label(ctx, b.Request); b.errs[i] != nil {
					cancel(b.errs[i]) // nobody need wait for the slower members
				}
				b.done.Done()
			}
		})
	}
	running.Go(func() { t.dispatch(ctx, split, corpus, queues) })
	for b := range queues[len(t.Members)] {
		if b.done.Wait(); b.err != nil {
			return b.err
		}
		rows, err := merger.rows(b)
		if err == nil && len(rows) > 0 {
			err = send(rows)
		}
		if err != nil {
			return err
		}
		if len(rows) < b.Count {
			merger.report()
			return nil
		}
	}
	return context.Cause(ctx)
}

// dispatch queues batches until the data ends. Its last batch is one that comes back short.
func (t *Team) dispatch(ctx context.Context, split string, corpus *Corpus, queues []chan *batch) {
	for _, queue := range queues {
		defer close(queue)
	}
	members, own := queues[:len(t.Members)], queues[len(t.Members)]
	for first, count, more := 0, openingBatch, true; more; {
		b := t.newBatch(split, first, count, nil)
		if corpus != nil {
			sentences, err := corpus.ReadBatch()
			if err == nil {
				err = t.Complete(ctx, sentences)
			}
			b, more = t.newBatch(split, first, max(len(sentences), 1), sentences), err == nil && len(sentences) > 0
			b.err = err
		}
		for i, m := range t.Members {
			// Past the corpus's end, only a replayed file could have more.
			if b.err == nil && (more || m.Replays()) {
				b.done.Add(1)
				members[i] <- b
			}
		}
		select {
		case own <- b:
			first += b.Count
		case <-ctx.Done():
			return
		}
		if corpus == nil && b.First == 0 {
			b.done.Wait()
			count, more = fittingCount(b.replies), len(b.replies[0].Sentences) == count
		}
	}
}

// With no corpus, the first replies show how long the sentences are.
const openingBatch = 128

func fittingCount(replies []plugin.Reply) int {
	const usualMembers = 10
	bytes := 1
	for _, reply := range replies {
		for i := range reply.Sentences {
			bytes += Size(&reply.Sentences[i])
		}
	}
	return max(1, min(BatchSize, usualMembers*batchBytes/2*openingBatch/bytes))
}

// Load returns all the rows of a split.
func (t *Team) Load(ctx context.Context, split string, progress func(done int)) (all []pool.Row, err error) {
	err = t.Stream(ctx, split, func(rows []pool.Row) error {
		all = append(all, rows...)
		progress(len(all))
		return nil
	})
	return all, err
}
