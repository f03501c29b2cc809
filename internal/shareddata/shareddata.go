// Package shareddata finds the real corpora that some tests and benchmarks read.
// They are other people's work, so they live beside the checkout, not in it.
package shareddata

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns a file under ../shared/data, and skips the test if it is absent.
func Path(tb testing.TB, elements ...string) string {
	tb.Helper()
	_, source, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(source), "../../../shared/data", filepath.Join(elements...))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("this test reads real data, which is not here: %v", err)
	}
	return path
}
