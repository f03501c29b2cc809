package host_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/internal/shareddata"
	"github.com/rolecall-srl/rolecall/sdk/score"
)

func TestScoreEqualsTheOfficialTables(t *testing.T) {
	dir := shareddata.Path(t, "conll05")
	tables, _ := filepath.Glob(filepath.Join(dir, "scores", "*.txt"))
	if len(tables) == 0 {
		t.Fatal("no tables")
	}
	for _, path := range tables {
		name, variant := strings.TrimSuffix(filepath.Base(path), ".txt"), ""
		for _, suffix := range []string{".confusion", ".latex", ".by-position"} {
			if cut, ok := strings.CutSuffix(name, suffix); ok {
				name, variant = cut, suffix
			}
		}
		_, split, _ := strings.Cut(name, ".")
		gold, _ := filepath.Glob(filepath.Join(dir, split, "props", "*"))
		results, err := new(host.Host).Score(t.Context(), host.Scoring{
			Gold: gold[0], Predicted: []string{filepath.Join(dir, "outputs", name+".props.gz")},
			Options: score.Options{Strict: variant != ".by-position", Confusion: true},
		})
		if err != nil {
			t.Fatal(err)
		}
		got := results[0].Table()
		switch variant {
		case ".confusion":
			got += results[0].Matrix().String()
		case ".latex":
			got = results[0].LaTeX()
		}
		if want, _ := os.ReadFile(path); got != string(want) {
			t.Errorf("%s:\n%s\nwant:\n%s", path, got, want)
		}
	}
}
