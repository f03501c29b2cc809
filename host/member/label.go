package member

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

const (
	// maxFailures in a row show that the system is broken, not the sentences.
	maxFailures = 100
	// A batch that took longer than this to fail is split only under Record:
	// finding the sentence would keep the user waiting many times as long.
	maxRetryWait = 30 * time.Second
)

// Failed reports whether an answer stands for a sentence that the system failed on.
func Failed(answer *srl.Sentence) bool { return answer.Frames == nil }

// Label asks for a batch, in pieces if the system has a batch size or several workers.
func (m *Member) Label(ctx context.Context, request plugin.Request) (plugin.Reply, error) {
	size := cmp.Or(m.system.Batch, (request.Count+cap(m.idle)-1)/cap(m.idle))
	if size >= request.Count {
		return m.labelCached(ctx, request)
	}
	replies := make([]plugin.Reply, (request.Count+size-1)/size)
	errs := make([]error, len(replies))
	group, stop := errgroup.WithContext(ctx)
	group.SetLimit(cap(m.idle))
	for i := 0; i < len(replies) && stop.Err() == nil; i++ {
		group.Go(func() error {
			replies[i], errs[i] = m.labelCached(ctx, slice(request, i*size, min((i+1)*size, request.Count)))
			return errs[i]
		})
	}
	_ = group.Wait() // the earliest error is reported, not the quickest
	return join(replies...), cmp.Or(append(errs, context.Cause(ctx))...)
}

func slice(request plugin.Request, from, to int) plugin.Request {
	request.First, request.Count = request.First+from, to-from
	if request.Sentences != nil {
		request.Sentences = request.Sentences[from:to]
	}
	return request
}

func join(replies ...plugin.Reply) (joined plugin.Reply) {
	for _, reply := range replies {
		if !joined.End {
			joined = plugin.Reply{Sentences: append(joined.Sentences, reply.Sentences...), End: reply.End}
		}
	}
	return joined
}

func (m *Member) labelCached(ctx context.Context, request plugin.Request) (plugin.Reply, error) {
	if m.cache == nil {
		return m.label(ctx, request)
	}
	return m.cache.through(request, func() (plugin.Reply, error) { return m.label(ctx, request) })
}

// label halves a batch that fails, down to the sentence to blame.
func (m *Member) label(ctx context.Context, request plugin.Request) (reply plugin.Reply, err error) {
	var took time.Duration
	err = m.Retry(ctx, request.Count == 1, func(client *plugin.Client) (err error) {
		defer func(start time.Time) { took = time.Since(start) }(time.Now())
		reply, err = client.Label(ctx, request)
		return err
	})
	var failure *plugin.Error
	switch {
	case err == nil:
		m.failures.Store(0)
		for i := range reply.Sentences {
			if Failed(&reply.Sentences[i]) {
				reply.Sentences[i].Frames = []srl.Frame{}
			}
		}
		return reply, nil
	case ctx.Err() != nil || !errors.As(err, &failure) || failure.Fatal: // a cancelled call's error is another's
		return reply, err
	case request.Count == 1:
		return m.blame(request, failure)
	case !m.options.Record && (failure.Invalid || took > maxRetryWait):
		failure.Err = fmt.Errorf("on sentences %d to %d: %w", request.First+1, request.First+request.Count, failure.Err)
		return reply, failure
	}
	first, err := m.label(ctx, slice(request, 0, request.Count/2))
	if err != nil || first.End {
		return first, err
	}
	second, err := m.label(ctx, slice(request, request.Count/2, request.Count))
	if reply = join(first, second); err == nil && !anyFailed(reply) {
		m.restart.Do(func() {
			m.options.Note(fmt.Sprintf("system %s failed on a batch (%v), then answered it in smaller pieces", m.Name, failure.Err))
		})
	}
	return reply, err
}

// Retry is With, tried once more if again is set and the process crashed: it
// may have been killed while idle, through no fault of this input.
func (m *Member) Retry(ctx context.Context, again bool, call func(*plugin.Client) error) error {
	start, err := time.Now(), m.With(ctx, call)
	if failure := (*plugin.Error)(nil); again && ctx.Err() == nil && errors.As(err, &failure) && failure.Dead && !failure.Fatal && time.Since(start) < maxRetryWait {
		return m.With(ctx, call)
	}
	return err
}

func anyFailed(reply plugin.Reply) bool {
	return slices.ContainsFunc(reply.Sentences, func(s srl.Sentence) bool { return Failed(&s) })
}

// blame fails the run over one sentence or, under Record, has the system abstain on it.
func (m *Member) blame(request plugin.Request, failure *plugin.Error) (plugin.Reply, error) {
	place := fmt.Sprint("sentence ", request.First+1)
	if request.Split != "" {
		place += " of " + request.Split
	}
	switch {
	case !m.options.Record:
		failure.Err = fmt.Errorf("on %s: %w (with --on-error record, the run goes on without its answer there)", place, failure.Err)
	case m.failures.Add(1) >= maxFailures:
		failure.Err = fmt.Errorf("on %d sentences in a row, up to %s: %w", maxFailures, place, failure.Err)
	default:
		m.options.Note(fmt.Sprintf("system %s abstains on %s: %v", m.Name, place, failure.Err))
		return plugin.Reply{Sentences: []srl.Sentence{{Index: request.First}}}, nil
	}
	return plugin.Reply{}, failure
}
