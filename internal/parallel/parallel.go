// Package parallel spreads independent work over the cores. Results never
// depend on how many there are, provided that job i writes only to place i.
package parallel

import (
	"cmp"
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
