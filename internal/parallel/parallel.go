// Package parallel spreads independent work over the cores. Results never
// depend on how many there are, provided that job i writes only to place i.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls job for each i in [0, n).
func For(n int, job func(i int)) {
	With(n, func() func(int) { return job })
}

// With is For with scratch space: each goroutine calls worker once for its own job function.
func With(n int, worker func() func(i int)) {
	var next atomic.Int64
	work := func() {
		job := worker()
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			job(i)
		}
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}

// Try is For with errors. It returns that of the lowest i that failed.
func Try(n int, job func(i int) error) error {
	errs := make([]error, n)
	For(n, func(i int) { errs[i] = job(i) })
	return cmp.Or(errs...)
}

// Ordered runs a pipeline: produce sends inputs, workers turn them into
// outputs, and consume takes those in the inputs' order. Few are in flight at
// a time. The first error in that order ends it.
func Ordered[In, Out any](
	ctx context.Context,
	produce func(ctx context.Context, send func(In) error) error,
	worker func() func(In) (Out, error),
	consume func(Out) error,
) error {
	type job struct {
		in   In
		out  Out
		err  error
		done chan struct{}
	}
	ctx, cancel := context.WithCancel(ctx)
	workers := runtime.GOMAXPROCS(0)
	todo, pending := make(chan *job, workers+2), make(chan *job, workers)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	for range workers {
		running.Go(func() {
			work := worker()
			for j := range todo {
				j.out, j.err = work(j.in)
				close(j.done)
			}
		})
	}
	var produceErr error
	running.Go(func() {
		defer close(pending)
		defer close(todo)
		produceErr = produce(ctx, func(in In) error {
			j := &job{in: in, done: make(chan struct{})}
			select {
			case pending <- j:
				todo <- j
				return nil
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		})
	})
	for j := range pending {
		if <-j.done; j.err != nil {
			return j.err
		}
		if err := consume(j.out); err != nil {
			return err
		}
	}
	return produceErr
}
