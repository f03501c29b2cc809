package example_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/testenv"
)

func TestOutputEqualsASingleRun(t *testing.T) {
	testenv.UsePython(t, "pyspark")
	if _, err := exec.LookPath("java"); err != nil {
		t.Skip("Spark needs Java")
	}
	rolecall, dir := testenv.Build(t), t.TempDir()
	demo, err := os.ReadFile("../demo/test.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	const odd = `{"id":"two","text":"Zoë left early. We stayed."}` + "\n" + `{"id":"bad","words":7}` + "\nnot JSON\n\n"
	input, output := filepath.Join(dir, "in.jsonl"), filepath.Join(dir, "out")
	if err := os.WriteFile(input, []byte(odd+string(demo)+odd), 0o666); err != nil {
		t.Fatal(err)
	}
	want := rolecall.Run(t, "label", "--input", "jsonl", "--on-error", "record", input)
	if failed := strings.Count(want, `"error":`); failed != 4 || !strings.Contains(want, `"label":`) {
		t.Fatalf("a single run failed on %d records, want 4:\n%s", failed, want)
	}

	t.Setenv("SPARK_LOCAL_IP", "127.0.0.1")
	if printed, err := exec.CommandContext(t.Context(), "spark-submit", "--properties-file", "local.conf", "label.py", input, output).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	parts, _ := filepath.Glob(filepath.Join(output, "part-*"))
	var got strings.Builder
	for _, part := range parts {
		content, _ := os.ReadFile(part)
		got.Write(content)
	}
	if len(parts) < 2 || got.String() != want {
		t.Errorf("%d parts hold\n%s\nwant\n%s", len(parts), &got, want)
	}
}
