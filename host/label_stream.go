package host

import (
	"context"

	"github.com/rolecall-srl/rolecall/host/gather"
	"github.com/rolecall-srl/rolecall/internal/parallel"
)

// Stream labels inputs and emits their answers in order, in flat memory. It
// never waits to fill a batch, so a program can write a line and read its answer.
func (l *Labeler) Stream(ctx context.Context, inputs Inputs, emit func([]Answer) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	ready := make(chan Answer, gather.BatchSize)
	go func() { // not waited for: it may be blocked on a terminal
		defer close(ready)
		for input, err := range inputs {
			select {
			case ready <- Answer{Input: input, Err: err}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return parallel.Ordered(ctx, func(ctx context.Context, send func([]Answer) error) error {
		for {
			batch := whatIsReady(ctx, ready)
			if batch == nil {
				return context.Cause(ctx)
			}
			if err := send(batch); err != nil {
				return err
			}
		}
	}, func() func([]Answer) ([]Answer, error) {
		return func(batch []Answer) ([]Answer, error) { return batch, l.Label(ctx, batch) }
	}, emit)
}

// whatIsReady waits for one input, and takes any more that are there already.
func whatIsReady(ctx context.Context, ready chan Answer) (batch []Answer) {
	const enoughBytes = 128 << 10
	for bytes := 0; batch == nil || len(ready) > 0 && len(batch) < gather.BatchSize && bytes < enoughBytes; {
		select {
		case answer, open := <-ready:
			if !open {
				return batch
			}
			batch, bytes = append(batch, answer), bytes+gather.Size(answer.Input)
		case <-ctx.Done():
			return nil
		}
	}
	return batch
}
