//go:build unix

package scaffold

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/testenv"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/plugintest"
)

func run(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir = dir
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", args, err, printed)
	}
	return string(printed)
}

func expectNoFindings(t *testing.T, args []string) {
	t.Helper()
	if report := plugintest.Test(t, plugin.Command{Args: args}, nil); strings.Contains(report.String(), string(plugintest.Warning)) {
		t.Error(report)
	}
}

func TestGoBuildsOutsideTheCheckout(t *testing.T) {
	t.Chdir(t.TempDir())
	result, err := New("go", "Kim's $system")
	if err != nil {
		t.Fatal(err)
	}
	run(t, ".", "sh", "-c", result.Steps[0])
	expectNoFindings(t, result.Command)
	if printed := run(t, "Kim's $system", "go", "test", "-v", "-vet=off", "-run", "Agent"); !strings.Contains(printed, "PASS: TestAgent") {
		t.Error(printed)
	}
}

func TestPythonUsesItsOwnCopy(t *testing.T) {
	python := testenv.Python(t, "grpc", "google.protobuf")
	dir := t.TempDir()
	result, err := New("python", dir)
	if err != nil {
		t.Fatal(err)
	}
	expectNoFindings(t, append([]string{python}, result.Command[1:]...))
	if printed := run(t, dir, python, "-m", "unittest"); !strings.Contains(printed, "Ran 1 test") {
		t.Error(printed)
	}
	if found := run(t, dir, python, "-c", "import os, rolecall; print(os.path.relpath(rolecall.__file__))"); found != "rolecall/__init__.py\n" {
		t.Errorf("it imports %s", found)
	}
}

func TestRefusals(t *testing.T) {
	dir := t.TempDir()
	mine := filepath.Join(dir, "main.go")
	if err := os.WriteFile(mine, []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, test := range [][3]string{{"go", dir, "not empty"}, {"go", mine, "name a new folder"}, {"rust", filepath.Join(dir, "new"), "choose go or python"}} {
		if _, err := New(test[0], test[1]); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("%q: got %v", test, err)
		}
	}
	content, _ := os.ReadFile(mine)
	if entries, _ := os.ReadDir(dir); len(entries) != 1 || string(content) != "mine" {
		t.Errorf("the folder now has %v, and main.go %q", entries, content)
	}
}
