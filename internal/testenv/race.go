package testenv

import (
	"testing"
	"time"
)

// Time returns how long a job takes: the best of up to five runs, or fewer if it is slow.
func Time(job func()) time.Duration {
	const runs, enough = 5, 4 * time.Second
	var best, spent time.Duration
	for run := 0; run < runs && spent < enough; run++ {
		start := time.Now()
		job()
		took := time.Since(start)
		if spent += took; run == 0 || took < best {
			best = took
		}
	}
	return best
}

// Report gives a benchmark's result: our time, the peer's, and their ratio.
func Report(b *testing.B, ours, peer time.Duration) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.Seconds(), "s")
	b.ReportMetric(peer.Seconds(), "peer-s")
	b.ReportMetric(peer.Seconds()/ours.Seconds(), "x-faster")
}
