package testenv

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// UsePython is [Python], and has the name python3 mean it for the rest of the test.
func UsePython(tb testing.TB, modules ...string) {
	tb.Helper()
	if python := Python(tb, modules...); filepath.IsAbs(python) {
		putOnPath(tb, filepath.Dir(python))
	}
}

func putOnPath(tb testing.TB, dir string) {
	tb.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// A Rolecall is the path of the program.
type Rolecall string

// Build builds the program, and puts it on the PATH.
func Build(tb testing.TB) Rolecall {
	tb.Helper()
	dir := tb.TempDir()
	if printed, err := exec.CommandContext(tb.Context(), "go", "build", "-o", dir, Path("host/cmd/rolecall")).CombinedOutput(); err != nil {
		tb.Fatalf("%v: %s", err, printed)
	}
	putOnPath(tb, dir)
	return Rolecall(filepath.Join(dir, "rolecall"))
}

// Run returns the standard output of a command that must succeed.
func (r Rolecall) Run(tb testing.TB, args ...string) string {
	tb.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(tb.Context(), string(r), args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		tb.Fatalf("rolecall %s: %v\n%s%s", strings.Join(args, " "), err, stdout, &stderr)
	}
	return string(stdout)
}

// Correct runs a system on the test split of examples/demo, and counts the arguments that it gets right.
func (r Rolecall) Correct(tb testing.TB, system string, flags ...string) (correct int) {
	tb.Helper()
	out := filepath.Join(tb.TempDir(), "out.jsonl")
	r.Run(tb, append([]string{"system", "run", system, "--split", "test", "-o", out}, flags...)...)
	answers, err := format.ReadFile(out, format.Options{})
	gold, goldErr := format.ReadFile(Path("examples/demo/test.jsonl"), format.Options{})
	if err != nil || goldErr != nil || len(answers) != len(gold) {
		tb.Fatalf("%d answers for %d sentences: %v, %v", len(answers), len(gold), err, goldErr)
	}
	for i := range gold {
		for _, frame := range gold[i].Frames {
			if answer := answers[i].Frame(frame.Predicate); answer != nil {
				correct += shared(frame.Arguments, answer.Arguments)
			}
		}
	}
	return correct
}

func shared(these, those []srl.Argument) (count int) {
	for _, a := range these {
		for _, b := range those {
			if role := a.Label.Role(); a.Span == b.Span && role == b.Label.Role() && role != srl.VerbRole {
				count++
			}
		}
	}
	return count
}
