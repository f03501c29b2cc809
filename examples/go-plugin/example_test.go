package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/testenv"
)

func TestTrainingImprovesIt(t *testing.T) {
	rolecall, dir := testenv.Build(t), t.TempDir()
	rolecall.Run(t, "system", "check", "openers")
	before := rolecall.Correct(t, "openers")

	rolecall.Run(t, "system", "train", "openers", "--split", "dev", "-o", filepath.Join(dir, "openers.model"))
	project := filepath.Join(dir, "rolecall.toml")
	const trained = "splits.test.corpus = %q\n[[systems]]\nname = 'openers'\nplugin = ['go', 'run', '.']\ndir = %q\nmodel = 'openers.model'\n"
	if err := os.WriteFile(project, fmt.Appendf(nil, trained, testenv.Path("examples/demo/test.jsonl"), testenv.Path("examples/go-plugin")), 0o666); err != nil {
		t.Fatal(err)
	}
	if after := rolecall.Correct(t, "openers", "-c", project); before == 0 || after <= before {
		t.Errorf("%d arguments were right before training, and %d after", before, after)
	}
}
