// Package bench times rolecall beside its peers, on real data. It holds only
// benchmarks and tests; docs/speed.md says how to run them.
package bench
