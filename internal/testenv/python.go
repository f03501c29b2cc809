// Package testenv finds the programs that some tests run.
package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Path returns a file of the checkout.
func Path(elements ...string) string {
	_, source, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(source), "../..", filepath.Join(elements...))
}

// Python returns $PYTHON, or python3, and skips the test unless that can import
// the modules. A relative path counts from the root of the checkout.
func Python(tb testing.TB, modules ...string) string {
	tb.Helper()
	python := cmp.Or(os.Getenv("PYTHON"), "python3")
	if !filepath.IsAbs(python) && filepath.Base(python) != python {
		python = Path(python)
	}
	const find = "import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))"
	if err := exec.CommandContext(tb.Context(), python, append([]string{"-c", find}, modules...)...).Run(); err != nil {
		tb.Skipf("this test needs $PYTHON to be a Python that imports [%s]; %s: %v", strings.Join(modules, " "), python, err)
	}
	return python
}
